package dev.stemcall.adapters.sql;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a store's writes to one connection and its reads to another, so that a read waits only for unfinished writes with
 * a topic in common. A topic is a name for what is touched, such as a key or an owner; if two kinds of thing happen to
 * have the same name, that costs only a wait. Any thread.
 */
final class ConnectionScheduler implements AutoCloseable {
    /** With more unfinished topics than this, a read of a range waits without searching them. */
    private static final int MAX_SEARCHED_TOPICS = 1000;

    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(30);

    final Worker writer;
    private final Worker reader;
    private final Dialect dialect;
    private final HostLock lock;
    private final Map<String, CompletableFuture<?>> lastWrites = new ConcurrentHashMap<>();

    /** Under this object's lock. */
    private CompletableFuture<?> lastOrderedRead = CompletableFuture.completedFuture(null);

    ConnectionScheduler(Dialect dialect) {
        this.dialect = dialect;
        lock = new HostLock(dialect);
        writer = new Worker("stemcall-writes", new Database(dialect, lock::claim));
        reader = new Worker("stemcall-reads", new Database(dialect, _ -> lock.require()));
    }

    <T> CompletableFuture<T> write(Collection<String> topics, Job<T> job) {
        synchronized (this) {
            topics.forEach(topic -> lastWrites.put(topic, job.result));
            var _ = writer.submit(job);
        }
        var _ = job.result.whenComplete((_, _) -> topics.forEach(topic -> lastWrites.remove(topic, job.result)));
        return job.result;
    }

    /** A write that no earlier {@link #orderedRead} can see. */
    <T> CompletableFuture<T> orderedWrite(Collection<String> topics, Job<T> job) {
        synchronized (this) {
            job.prerequisite = lastOrderedRead;
        }
        return write(topics, job);
    }

    /** Whether a write with one of these topics is unfinished. */
    boolean isWriting(Collection<String> topics) {
        for (String topic : topics) {
            CompletableFuture<?> last = lastWrites.get(topic);
            if (last != null && !last.isDone()) {
                return true;
            }
        }
        return false;
    }

    boolean isWritingUnder(String prefix) {
        return lastWrites.size() > MAX_SEARCHED_TOPICS
                || lastWrites.entrySet().stream()
                        .anyMatch(last -> last.getKey().startsWith(prefix)
                                && !last.getValue().isDone());
    }

    /** A read that may also see later writes. */
    <T> CompletableFuture<T> read(boolean afterWrites, Job.Work<T> work) {
        return afterWrites || !lock.allowsReads() ? writer.afterQueued(() -> reader.read(work)) : reader.read(work);
    }

    <T> CompletableFuture<T> read(String topic, Job.Work<T> work) {
        return read(isWriting(List.of(topic)), work);
    }

    /** A read of several statements, which are all as of one moment. */
    <T> CompletableFuture<T> snapshot(String topic, Job.Work<T> work) {
        return read(topic, sql -> {
            dialect.beginSnapshot(sql);
            T result = work.run(sql);
            sql.script("COMMIT");
            return result;
        });
    }

    /** A read of one statement that sees no later {@link #orderedWrite}. */
    <T> CompletableFuture<T> orderedRead(boolean afterWrites, Job.Work<T> work) {
        if (afterWrites || !lock.allowsReads()) {
            return writer.read(work);
        }
        synchronized (this) {
            CompletableFuture<T> result = reader.read(work);
            lastOrderedRead = result.handle((_, _) -> true);
            return result;
        }
    }

    /** True if nothing has been written yet, so that a read need not make the database. */
    boolean isUnused() {
        return lastWrites.isEmpty() && !dialect.exists();
    }

    /** As {@link Store#lock}. */
    void lock(@Nullable String cluster, Duration wait, Consumer<String> onLost) {
        lock.want(cluster, onLost);
        lock.await(wait, this::tryLock);
        writer.every(WriteProbe.INTERVAL, new WriteProbe(dialect, writer));
    }

    /** Any other failure than a refusal shows in {@link #problem}, and each later operation tries again. */
    private void tryLock() {
        if (dialect.exists()) {
            var _ = writer.read(_ -> true)
                    .orTimeout(CONNECT_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .exceptionally(_ -> false)
                    .join();
        } else {
            // A game that stores nothing may run in a folder that can't be written.
            lock.tryClaim(() -> {
                throw new IllegalStateException("a database that doesn't exist is locked without a connection");
            });
        }
    }

    /** As {@link Store#problem}. */
    @Nullable
    String problem() {
        Database.Problem problem = writer.problem();
        String refusal = lock.refusal();
        return refusal != null || problem == null ? refusal : problem.text();
    }

    /** The writes go first, since reads wait behind them. */
    @Override
    public void close() {
        writer.close();
        reader.close();
        lock.close();
    }
}
