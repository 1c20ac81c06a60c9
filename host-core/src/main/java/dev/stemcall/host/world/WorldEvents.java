package dev.stemcall.host.world;

import dev.stemcall.wire.Failure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the world tells its node, of the objects that are at home there, once it is committed. */
public interface WorldEvents {
    /** Whether anything has to happen before a new area can be used. */
    boolean needsCreation(AreaHandle area);

    /** The area's calls, entries and timers wait until {@code done} gets null. With a failure, the area doesn't open. */
    void create(AreaHandle area, Consumer<@Nullable Failure> done);

    /** The area is closing, or has been destroyed. */
    void closed(AreaHandle area, Runnable done);

    /** The player has a seat in a Primary area, and has to come to it. */
    void seated(AreaHandle area, PlayerState player);

    /** The area's members, labels, lock or state have changed. */
    void changed(AreaHandle area);

    /** One of this node's players has begun to leave, or any node's player is gone. */
    void leaving(PlayerState player);

    void entered(AreaHandle area, PlayerState player);

    void left(AreaHandle area, PlayerState player, Runnable done);

    /** The object's timers may run. */
    void started(WorldObject object);

    void stopped(WorldObject object);
}
