package dev.stemcall.host.world;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The other nodes, as the world sees them. It tells them of every committed change to its objects, its own or copies, and asks
 * them for what only another home can do. The defaults are for a node that is alone.
 */
public interface Peers {
    /** Counts ids up from 1. */
    static Peers alone() {
        AtomicLong lastId = new AtomicLong();
        return lastId::incrementAndGet;
    }

    /** An id for a player or an entity, which no node has given before. */
    long nextId();

    /** Null for a node that is alone, which is the home of everything. */
    default @Nullable Homes homes() {
        return null;
    }

    /** One of this node's players has arrived, lost or regained its link, begun to leave, or left. */
    default void updated(PlayerState player) {}

    /** One of this node's areas has been destroyed, or has closed and may open again. */
    default void closed(AreaHandle area, boolean destroyed) {}

    /** The labels or the lock of one of this node's areas have changed. */
    default void relabeled(AreaHandle area) {}

    default void joined(AreaHandle area, PlayerState player) {}

    default void left(AreaHandle area, PlayerState player) {}

    /** One of this node's entities has been spawned ({@code from} is null), moved or destroyed ({@code to} is null). */
    default void moved(EntityState entity, @Nullable AreaHandle from, @Nullable AreaHandle to) {}

    default void ownerChanged(EntityState entity, AreaHandle area, @Nullable PlayerState owner) {}

    /** Runs a task once the player's node has heard everything that this one has told it. */
    default void afterToldOf(PlayerState player, Runnable task) {
        task.run();
    }

    /** Runs a task once the new members' nodes know of them, and those of all other members know where to send to them. */
    default void afterToldOf(AreaHandle area, List<PlayerState> added, Runnable task) {
        task.run();
    }

    /** Requests to other nodes. Each completes its future on this node's thread. */
    interface Homes {
        /** Lets every node find an area that this step opens, before anybody hears of it. */
        void announce(AreaHandle area);

        /** Finds or chooses the area's home, and in time settles it there. */
        void locate(AreaHandle area);

        void add(
                AreaHandle area, List<PlayerState> players, boolean spectators, CompletableFuture<@Nullable Void> done);

        void remove(AreaHandle area, PlayerState player, boolean afterHooks, CompletableFuture<@Nullable Void> done);

        void handOver(EntityState entity, AreaHandle to, CompletableFuture<@Nullable Void> done);

        void kick(PlayerState player, String reason);
    }
}
