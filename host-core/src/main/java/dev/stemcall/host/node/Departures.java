package dev.stemcall.host.node;

import dev.stemcall.host.execution.ScriptThread;
import java.util.ArrayDeque;

/**
 * Starts players' {@code disconnect} hooks a few at a time. When thousands leave at once, each hook can then finish its saves
 * before its time limit, instead of waiting behind the first halves of all the others. Belongs to the node's thread.
 */
final class Departures {
    private static final long SLICE_NANOS = 5_000_000;

    private final ScriptThread thread;
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private long sliceEndNanos;
    private boolean running;
    private int failed;

    Departures(ScriptThread thread) {
        this.thread = thread;
    }

    void add(Runnable departure) {
        waiting.add(departure);
        if (!running) {
            running = true;
            thread.defer(this::beginSlice);
        }
    }

    boolean isIdle() {
        return !running;
    }

    void countFailure() {
        failed++;
    }

    /** How many players' hooks have failed so far. */
    int failed() {
        return failed;
    }

    private void beginSlice() {
        sliceEndNanos = thread.clock().nanos() + SLICE_NANOS;
        startNext();
    }

    /** The hook is deferred too, so it has run to its first await by the next call. */
    private void startNext() {
        if (waiting.isEmpty()) {
            running = false;
        } else if (thread.clock().nanos() - sliceEndNanos > 0) {
            thread.nextTurn(this::beginSlice);
        } else {
            ScriptThread.guarded(waiting.remove());
            thread.defer(this::startNext);
        }
    }
}
