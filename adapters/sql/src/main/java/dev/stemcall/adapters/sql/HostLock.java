package dev.stemcall.adapters.sql;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Prevents a second host from using the database, since each would have its own copy of an account. A store that never asks for the
 * lock, such as a tool's, is not held to it. Any thread.
 */
final class HostLock implements AutoCloseable {
    /** One kind of database's way to hold a lock that ends with the process. */
    interface Mechanism extends AutoCloseable {
        /** Takes the lock, or confirms that nobody else has had it since. If that fails, it says why. */
        Optional<String> claim(Database.Connector connector, boolean heldBefore) throws SQLException;

        @Override
        default void close() {}
    }

    /** Hosts with the same id share the lock. */
    record Host(String id, String description) {
        static Host of(@Nullable String cluster) {
            String process = "process " + ProcessHandle.current().pid() + ", started at "
                    + Instant.now().truncatedTo(ChronoUnit.SECONDS) + " in "
                    + Path.of("").toAbsolutePath();
            return cluster == null
                    ? new Host(UUID.randomUUID().toString(), process)
                    : new Host("cluster " + cluster, "the cluster \"" + cluster + "\", started by " + process);
        }
    }

    /** Another host has the lock, or has had it. */
    static final class NotHeld extends SQLException {
        NotHeld(String message) {
            super(message);
        }
    }

    private enum State {
        UNUSED,
        WANTED,
        HELD,
        LOST
    }

    private static final Logger LOG = LoggerFactory.getLogger(HostLock.class);
    private static final Duration RETRY = Duration.ofMillis(100);

    private final Dialect dialect;
    private @Nullable Mechanism mechanism;
    private Consumer<String> onLost = _ -> {};
    private volatile State state = State.UNUSED;
    private volatile @Nullable String refusal;

    HostLock(Dialect dialect) {
        this.dialect = dialect;
    }

    synchronized void want(@Nullable String cluster, Consumer<String> whenLost) {
        mechanism = dialect.lock(Host.of(cluster));
        onLost = whenLost;
        state = State.WANTED;
    }

    /** The guard of the connection that writes. */
    synchronized void claim(Database.Connector connector) throws SQLException {
        if (mechanism != null && state != State.LOST) {
            String other = mechanism.claim(connector, state == State.HELD).orElse(null);
            if (other == null) {
                refusal = null;
                state = State.HELD;
            } else if (state == State.HELD) {
                String why = "this host has lost its lock on storage at " + dialect + ": " + other;
                refusal = why;
                state = State.LOST;
                LOG.error("{}", why);
                onLost.accept(why);
            } else {
                refusal = "storage at " + dialect + " is in use: " + other;
            }
        }
        require();
    }

    /** Makes attempts, each of which calls {@link #claim}, until one isn't refused. Throws a Failure when the time is up. */
    void await(Duration wait, Runnable attempt) {
        long deadline = System.nanoTime() + wait.toNanos();
        attempt.run();
        for (int retries = 0; ; retries++) {
            String why = refusal;
            if (why == null) {
                return;
            } else if (System.nanoTime() - deadline >= 0) {
                throw new Failure(Code.REFUSED, why);
            } else if (retries == 1) {
                LOG.warn("{}; waiting up to {} ms for it to stop", why, wait.toMillis());
            }
            LockSupport.parkNanos(RETRY.toNanos());
            attempt.run();
        }
    }

    /** For an attempt that has no need to know why it failed. */
    void tryClaim(Database.Connector connector) {
        try {
            claim(connector);
        } catch (SQLException failed) {
            LOG.debug("storage is not locked yet", failed);
        }
    }

    /** The guard of the connection that reads: what was read without the lock could be stale once it is taken. */
    void require() throws NotHeld {
        if (!allowsReads()) {
            throw new NotHeld(Objects.requireNonNullElse(refusal, "storage at " + dialect + " can't be reached"));
        }
    }

    boolean allowsReads() {
        return state == State.UNUSED || state == State.HELD;
    }

    /** Why the last claim was refused, if it was. */
    @Nullable
    String refusal() {
        return refusal;
    }

    @Override
    public synchronized void close() {
        if (mechanism != null) {
            mechanism.close();
        }
    }
}
