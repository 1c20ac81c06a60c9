package dev.stemcall.host.execution;

import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tasks that run in order, between steps. Belongs to its loop's thread. */
final class TaskQueue {
    private static final Logger LOG = LoggerFactory.getLogger(TaskQueue.class);

    /** How many tasks run before the sockets get a turn. */
    private static final int TASKS_PER_TURN = 256;

    private final EventExecutor loop;
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private int outsideWork;
    private boolean turnRequested;
    private boolean running;

    TaskQueue(EventExecutor loop) {
        this.loop = loop;
    }

    boolean inThread() {
        return loop.inEventLoop();
    }

    void requireThread() {
        if (!loop.inEventLoop()) {
            throw new IllegalStateException(
                    "this works only in a handler, a hook or a timer, not while scripts load or on"
                            + " another thread; move it into the start hook, or await the other thread's result");
        }
    }

    void defer(Runnable task) {
        tasks.add(task);
        if (!turnRequested && !running && !loop.isShuttingDown()) {
            turnRequested = true;
            loop.execute(this::turn);
        }
    }

    /** Any thread. */
    void submit(Runnable task) {
        if (loop.inEventLoop()) {
            defer(task);
            return;
        }
        try {
            loop.execute(() -> defer(task));
        } catch (RejectedExecutionException ended) {
            LOG.debug("A task was submitted after the script thread had ended");
        }
    }

    void nextTurn(Runnable task) {
        if (!loop.isShuttingDown()) {
            var _ = loop.schedule(() -> guarded(task), 0, TimeUnit.NANOSECONDS);
        }
    }

    void runNow() {
        if (tasks.isEmpty() || running) {
            return;
        }
        running = true;
        try {
            for (int i = 0; i < TASKS_PER_TURN && !tasks.isEmpty(); i++) {
                guarded(tasks.remove());
            }
        } finally {
            running = false;
        }
        if (!tasks.isEmpty() && !turnRequested) {
            turnRequested = true;
            nextTurn(this::turn);
        }
    }

    private void turn() {
        turnRequested = false;
        runNow();
    }

    /** Keeps the queue from being idle until another thread has done this work. */
    <T extends @Nullable Object> CompletableFuture<T> track(CompletableFuture<T> work) {
        outsideWork++;
        CompletableFuture<T> result = new CompletableFuture<>();
        // The script's resumption is queued first, so there is no moment at which neither counts.
        var _ = work.whenComplete((value, error) -> {
            var _ = error == null ? result.complete(value) : result.completeExceptionally(error);
            submit(() -> outsideWork--);
        });
        return result;
    }

    boolean isIdle() {
        return outsideWork == 0 && tasks.isEmpty();
    }

    /** An internal error in one task must not keep the next from running. */
    static void guarded(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | VirtualMachineError fault) {
            LOG.error("Internal error", fault);
        }
    }
}
