package dev.stemcall.host.storage;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes of a cluster are alive, and which of them holds each name. One clock, the database's, judges all of it. A
 * claim lasts as long as its node's lease. Threads are as for {@link Store}. An operation that fails may
 * still have taken effect, and is safe to make again.
 */
public interface Leases {
    /** Gives a new node's id. Ids count up from 1, and none is given twice. */
    CompletableFuture<Long> join(Duration ttl);

    /** Extends the lease and gives the live nodes, ascending. If {@code node} is not among them, it is permanently dead. */
    CompletableFuture<List<Long>> renew(long node, Duration ttl);

    /** Ends the node's lease, and with it its claims, after the writes that its store has been given. */
    CompletableFuture<@Nullable Void> leave(long node);

    /** Gives the live holder's claim; failing that, a new one for {@code node}; and {@link Claim#NONE} if it is dead. */
    CompletableFuture<Claim> claim(String name, long node);

    /** Gives the live holder's claim, or {@link Claim#NONE}. */
    CompletableFuture<Claim> holder(String name);

    /** Frees the name if {@code holder} has it. */
    CompletableFuture<@Nullable Void> release(String name, long holder);

    /** Moves the name, with a higher fence, if {@code from} has it and {@code to} is alive. Gives the claim as it then is. */
    CompletableFuture<Claim> transfer(String name, long from, long to);

    /** Who holds a name. Each change of holder raises the fence. */
    record Claim(long holder, long fence) {
        public static final Claim NONE = new Claim(0, 0);

        public boolean isHeld() {
            return holder != 0;
        }
    }
}
