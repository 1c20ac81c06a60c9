package dev.stemcall.host.storage;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The database under {@code Persist}: properties, durable calls and scores, which all change through {@link #commit}.
 * Threads and failures are as for {@link Store}. A read sees every commit that this store was given before it, unless
 * that commit failed. It waits only if one of those is unfinished and touches what it reads.
 */
public interface SavedState {
    /** How long the key of a durable call is remembered, at least. */
    Duration ONCE_KEY_LIFETIME = Duration.ofDays(90);

    /**
     * Applies the writes in order, in one transaction, and completes once they are on disk. The store keeps the list.
     *
     * <p>A writer is a name that no other node has had, and numbers its commits 1, 2, 3 and so on. A commit that was
     * applied before succeeds and changes nothing, so after any failure it is safe to send the same one again. A commit
     * whose predecessor is not in the database fails with Refused. If that predecessor had succeeded, the database has
     * lost it, as in a failover to a standby that lagged, and the writer must stop.
     */
    CompletableFuture<@Nullable Void> commit(String writer, long sequence, List<Write> writes);

    /** All of an owner's rows, ordered by entity and then by property. */
    CompletableFuture<List<Row>> load(String owner);

    /** The first owners that start with {@code prefix} and follow {@code after}, ordered by their UTF-8. */
    CompletableFuture<List<String>> scan(String prefix, String after, int limit);

    /** The account's oldest durable calls, oldest first. */
    CompletableFuture<List<Call>> pendingCalls(String account, int limit);

    /** The first accounts with durable calls that follow {@code after}, ordered by their UTF-8. */
    CompletableFuture<List<String>> accountsWithCalls(String after, int limit);

    CompletableFuture<Long> countCalls(String account);

    /** Gives the first of {@code count} consecutive ids. Ids count up from 1, and none is given twice. */
    CompletableFuture<Long> reserveIds(int count);

    Leaderboards leaderboards();

    Accounts accounts();

    /** For implementations: whether to apply a commit, given the writer's last. Throws if one between is missing. */
    static boolean isNext(long sequence, long last) {
        if (sequence > last + 1) {
            throw new Failure(
                    Code.REFUSED,
                    "commit " + sequence + " can't follow commit " + last
                            + ", the last that the database has from this node");
        }
        return sequence > last;
    }

    /** One property of the owner itself (entity 0), or of one of its entities. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Row(long entity, String property, byte[] value) {}

    /** A durable call that waits. Ids rise in the order of the commits, and none is used twice. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Call(long id, byte[] payload) {}
}
