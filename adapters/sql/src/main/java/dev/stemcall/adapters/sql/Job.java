package dev.stemcall.adapters.sql;

import dev.stemcall.wire.Failure;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One operation on its way through a {@link Worker}, whose thread owns it once it is queued. */
final class Job<T> {
    /** Statements that can be run again if their transaction didn't commit. One that throws a Failure has written nothing. */
    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    final CompletableFuture<T> result = new CompletableFuture<>();

    /** The locks that its transaction takes. A job with none needs no transaction. */
    final List<String> locks;

    /** Whose lease its commit depends on, if anyone's. */
    final @Nullable NodeFence writer;

    final long bytes;

    /** What must be finished on another worker before this runs. */
    CompletableFuture<?> prerequisite = CompletableFuture.completedFuture(null);

    private final Work<T> work;
    private Runnable outcome = () -> {};

    Job(List<String> locks, @Nullable NodeFence writer, long bytes, Work<T> work) {
        this.locks = locks;
        this.writer = writer;
        this.bytes = bytes;
        this.work = work;
    }

    boolean writes() {
        return !locks.isEmpty();
    }

    /** Keeps the outcome until {@link #report}, since nobody may see what isn't committed. */
    void run(Sql sql) throws SQLException {
        try {
            T value = work.run(sql);
            outcome = () -> result.complete(value);
        } catch (Failure refused) {
            outcome = () -> result.completeExceptionally(refused);
        }
    }

    void report() {
        outcome.run();
    }
}
