package dev.stemcall.adapters.sql;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection, made when it is needed and again after it is lost. It belongs to a {@link Worker}'s thread. */
final class Database {
    /** Gives the open connection, and makes it if there is none. */
    interface Connector {
        Sql connect() throws SQLException;
    }

    /** Runs before each batch, which fails if this throws. */
    interface Guard {
        void check(Connector connector) throws SQLException;
    }

    /** Why the last attempt failed, and how many bytes it tried to write. */
    record Problem(String text, long bytes) {}

    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final int PROBE_SECONDS = 2;
    private static final Duration BUSY_PAUSE = Duration.ofMillis(20);
    private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(10);

    private final Dialect dialect;
    private final Guard guard;
    private @Nullable Sql sql;
    private volatile @Nullable Problem problem;
    private volatile @Nullable Long giveUpAtNanos;

    Database(Dialect dialect, Guard guard) {
        this.dialect = dialect;
        this.guard = guard;
    }

    /** Null once a write has succeeded since. Any thread. */
    @Nullable
    Problem problem() {
        return problem;
    }

    /** Until now, a batch waited for as long as someone else held a lock. Any thread. */
    void startClosing() {
        giveUpAtNanos = System.nanoTime() + CLOSING_PATIENCE.toNanos();
    }

    /** Settles every job, unless the database can't be used at all: then it gives the failure for those left. */
    @Nullable
    Failure run(List<Job<?>> batch) {
        while (true) {
            try {
                return attempt(batch);
            } catch (SQLException busy) {
                Failure locked =
                        failure(batch, Code.UNAVAILABLE, "another program holds a lock (" + busy.getMessage() + ")");
                Long deadline = giveUpAtNanos;
                if (deadline != null && System.nanoTime() - deadline > 0) {
                    return locked;
                }
                LockSupport.parkNanos(BUSY_PAUSE.toNanos());
            } catch (RuntimeException | Error unforeseen) {
                // If it escaped the worker's loop, the queued jobs would wait forever.
                disconnect();
                Failure unknown = failure(batch, Code.TIMEOUT, unforeseen.toString());
                batch.forEach(job -> job.result.completeExceptionally(unknown));
                return null;
            }
        }
    }

    /** Throws only if the database is busy, and then has changed nothing. */
    private @Nullable Failure attempt(List<Job<?>> batch) throws SQLException {
        boolean reused = sql != null;
        Sql open;
        try {
            guard.check(this::connected);
            open = connected();
        } catch (HostLock.NotHeld refused) {
            disconnect();
            return new Failure(Code.UNAVAILABLE, String.valueOf(refused.getMessage()));
        } catch (SQLException | RuntimeException | LinkageError error) {
            disconnect();
            return failure(batch, Code.UNAVAILABLE, describe(error));
        }
        List<String> locks = batch.stream().flatMap(job -> job.locks.stream()).toList();
        try {
            if (!locks.isEmpty()) {
                dialect.begin(open, locks);
            }
            for (Job<?> job : batch) {
                job.run(open);
            }
            open.flush();
        } catch (SQLException | RuntimeException | OutOfMemoryError error) {
            // A connection that was lost while idle says nothing about the database as it is now.
            return !recover(open, error) && reused
                    ? run(batch)
                    : failWrites(batch, failure(batch, Code.UNAVAILABLE, describe(error)));
        }
        if (locks.isEmpty()) {
            batch.forEach(Job::report);
            return null;
        }
        return commit(open, batch);
    }

    private @Nullable Failure commit(Sql open, List<Job<?>> batch) throws SQLException {
        Set<NodeFence> writers =
                batch.stream().map(job -> job.writer).filter(Objects::nonNull).collect(Collectors.toSet());
        NodeFence dead;
        try {
            dead = dialect.commit(open, writers);
        } catch (SQLException error) {
            recover(open, error);
            Code code = dialect.rolledBack(error) ? Code.UNAVAILABLE : Code.TIMEOUT;
            return failWrites(batch, failure(batch, code, describe(error)));
        }
        if (dead != null) {
            // The nodes of a process share its commits, and must not share the fate of one that has lost its lease.
            recover(open, null);
            Failure refused =
                    new Failure(Code.UNAVAILABLE, "node " + dead.node() + " has lost its lease, and may not write");
            return failSome(batch, job -> dead.equals(job.writer), refused);
        }
        if (problem != null) {
            problem = null;
            LOG.info("storage at {} can be written again", dialect);
        }
        batch.forEach(Job::report);
        return null;
    }

    /** Reads get another try by themselves, since a full disk need not stop them. */
    private @Nullable Failure failWrites(List<Job<?>> batch, Failure failure) {
        boolean onlyReads = batch.stream().noneMatch(Job::writes);
        return failSome(batch, job -> onlyReads || job.writes(), failure);
    }

    /** Runs the other jobs again. */
    private @Nullable Failure failSome(List<Job<?>> batch, Predicate<Job<?>> failing, Failure failure) {
        batch.stream().filter(failing).forEach(job -> job.result.completeExceptionally(failure));
        List<Job<?>> others = batch.stream().filter(failing.negate()).toList();
        return others.isEmpty() ? null : run(others);
    }

    private Sql connected() throws SQLException {
        if (sql == null) {
            sql = new Sql(dialect.connect());
            Schema.prepare(sql, dialect);
        }
        return sql;
    }

    /** Ends any transaction, and tells whether the connection is still of use. */
    private boolean recover(Sql open, @Nullable Throwable cause) {
        try {
            open.reset();
            try {
                open.script("ROLLBACK");
            } catch (SQLException noTransaction) {
                LOG.debug("nothing to roll back", noTransaction);
            }
            if (!(cause instanceof SQLException failed && dialect.isDemoted(failed))
                    && open.connection.isValid(PROBE_SECONDS)) {
                return true;
            }
        } catch (SQLException lost) {
            LOG.debug("the connection is lost", lost);
        }
        disconnect();
        return false;
    }

    /** Throws the error instead if it calls for another try. */
    private String describe(Throwable error) throws SQLException {
        if (error instanceof SQLException failed && dialect.isBusy(failed)) {
            throw failed;
        }
        return String.valueOf(error instanceof SQLException ? error.getMessage() : error);
    }

    private Failure failure(List<Job<?>> batch, Code code, String cause) {
        String text = "storage at " + dialect + ": " + cause;
        Problem last = problem;
        if (last == null || !text.equals(last.text())) {
            LOG.error("{}", text);
        }
        problem = new Problem(text, batch.stream().mapToLong(job -> job.bytes).sum());
        return new Failure(code, code == Code.TIMEOUT ? text + " (the write may or may not have been made)" : text);
    }

    void disconnect() {
        try (Sql _ = sql) {
            sql = null;
        } catch (SQLException error) {
            LOG.warn("storage at {} did not close cleanly: {}", dialect, error.getMessage());
        }
    }
}
