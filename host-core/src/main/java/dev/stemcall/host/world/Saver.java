package dev.stemcall.host.world;

import dev.stemcall.host.state.Slot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Saves what is declared {@code Persist}. It is told only of objects that are at home on this node. */
public interface Saver {
    /** What the saver keeps with an object. */
    interface Attachment {}

    /** A step is about to change a saved property. Throws if it may not. */
    void changing(WorldObject object, Slot slot);

    /** A step reads a saved property. */
    void reading(WorldObject object);

    /** A change of a saved property has been committed. */
    void changed(WorldObject object, Slot slot);

    /** An id for a new entity of a saved kind. Throws if the area has not been loaded. */
    long newId(AreaHandle area);

    /** A script has spawned or moved an entity of a saved kind. */
    void placed(EntityState entity);

    void ownerAssigned(EntityState entity, @Nullable PlayerState owner);

    void visibleToAssigned(EntityState entity, @Nullable List<PlayerState> players);

    /** A script has destroyed it. */
    void deleted(EntityState entity);

    /** An area or an entity has left this node's memory, and stays on disk. This is committed. */
    void unloaded(WorldObject object);

    void erased(AreaHandle area);

    /** A player has logged in, at any node. */
    void loggedIn(PlayerState player);
}
