package dev.stemcall.integration.kit;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for events, for long enough that a busy machine makes a test slower and not wrong. */
public final class Wait {
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Settings with time-outs that a busy machine doesn't reach. A test of one sets it again. */
    static final List<String> TIMEOUTS = List.of(
            "timeouts.script_ms=60000",
            "timeouts.load_ms=120000",
            "timeouts.async_ms=120000",
            "timeouts.request_ms=60000",
            "timeouts.login_ms=60000",
            "timeouts.idle_ms=600000",
            "timeouts.fetch_ms=60000",
            "storage.max_stall_ms=120000");

    private Wait() {}

    /** Polls until the condition holds. {@code seen} describes the state if it never does. */
    public static void until(BooleanSupplier condition, Supplier<?> seen) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Waited in vain: " + seen.get());
            }
            LockSupport.parkNanos(2_000_000);
        }
    }

    /** Polls until a check passes, and otherwise fails as it did last. The check must only observe. */
    public static void eventually(Runnable check) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError | RuntimeException notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
            }
            LockSupport.parkNanos(20_000_000);
        }
    }

    /** Gives the future's value, or throws its own exception. */
    public static <T> T of(CompletableFuture<T> future) {
        try {
            return future.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("A future never completed", e);
        }
    }

    static <T> T take(BlockingQueue<T> queue, String what) {
        try {
            T next = queue.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            if (next == null) {
                throw new AssertionError("Waited in vain for " + what);
            }
            return next;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
