package dev.stemcall.host.api;

import dev.stemcall.contract.model.Property;
import org.jspecify.annotations.Nullable;

/** A player, an area or an entity. */
public interface GameObject extends BaseObject, Audience {
    @Script.Hidden
    void set(Property property, @Nullable Object value);

    /** Sends to its home node. */
    Caller nodeCall();

    /** Sends to all the nodes and clients that hold this area or entity. */
    Caller allCall();
}
