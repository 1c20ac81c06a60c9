package dev.stemcall.client.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Runs callbacks one at a time and in order, on any executor. Adding and waking are separate, so that the order is fixed
 * under the connection's lock and the executor is never called under it. Safe for any thread.
 */
final class CallbackQueue {
    /** The estimated memory of a queued callback, without its frame. */
    private static final int OVERHEAD_BYTES = 64;

    private static final ThreadLocal<Boolean> IN_CALLBACK = ThreadLocal.withInitial(() -> false);

    private record Task(Runnable work, int bytes) {}

    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean draining = new AtomicBoolean();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final Executor executor;
    private final boolean ownsExecutor;
    private final Consumer<Throwable> errors;

    CallbackQueue(Options options) {
        Executor given = options.executor();
        this.ownsExecutor = given == null;
        this.executor = given != null
                ? given
                : new ThreadPoolExecutor(0, 1, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), options.threads());
        this.errors = options.listener()::error;
    }

    void add(Runnable work) {
        add(work, 0);
    }

    void add(Runnable work, int frameBytes) {
        waitingBytes.addAndGet(frameBytes + OVERHEAD_BYTES);
        tasks.add(new Task(work, frameBytes + OVERHEAD_BYTES));
    }

    long waitingBytes() {
        return waitingBytes.get();
    }

    void wake() {
        if (!tasks.isEmpty() && draining.compareAndSet(false, true)) {
            try {
                executor.execute(this::drain);
            } catch (RejectedExecutionException shutDown) {
                // Requests must settle even so.
                drain();
            }
        }
    }

    /** Runs one callback of several in a task, so that its error doesn't cost the others. */
    void guard(Runnable callback) {
        try {
            callback.run();
        } catch (RuntimeException | AssertionError error) {
            errors.accept(error);
        }
    }

    /**
     * Waits for the callbacks that are queued, so that a caller who has an answer also sees what came before it. It
     * doesn't where that could be waiting for itself: in a callback, or when the executor may be the caller's thread.
     */
    void catchUp(long timeoutMillis) throws InterruptedException {
        if (ownsExecutor && waitingBytes.get() > 0 && !IN_CALLBACK.get()) {
            CountDownLatch reached = new CountDownLatch(1);
            add(reached::countDown);
            wake();
            boolean unused = reached.await(timeoutMillis, TimeUnit.MILLISECONDS);
        }
    }

    private void drain() {
        boolean nested = IN_CALLBACK.get();
        IN_CALLBACK.set(true);
        try {
            // Only what is there now: a busy client must not hold a shared executor, or a game's frame, forever.
            for (long budget = waitingBytes.get(); budget > 0 && !tasks.isEmpty(); ) {
                Task task = tasks.remove();
                budget -= task.bytes();
                try {
                    guard(task.work());
                } finally {
                    waitingBytes.addAndGet(-task.bytes());
                }
            }
        } finally {
            IN_CALLBACK.set(nested);
            draining.set(false);
            wake();
        }
    }
}
