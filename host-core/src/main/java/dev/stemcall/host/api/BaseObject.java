package dev.stemcall.host.api;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Property;
import org.jspecify.annotations.Nullable;

/** What a player, an area or an entity has on both sides. One Java object stands for it as long as it lives. */
public interface BaseObject {
    @Script.Constant
    long id();

    @Script.Hidden
    Family family();

    /** The name of its kind: {@code Player} for a player. */
    @Script.Constant
    String kind();

    /** Whether this node is its home. */
    boolean isLocal();

    /**
     * A canonical value that nobody may change; but for an array (bytes too, as Integers) or a dictionary, a live List or
     * Map that checks each change. A view keeps its old contents once the property is assigned anew, and is then read-only.
     */
    @Script.Hidden
    @Nullable
    Object get(Property property);

    @Script.Hidden
    Wrappers wrappers();
}
