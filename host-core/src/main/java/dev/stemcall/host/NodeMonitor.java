package dev.stemcall.host;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.Heap;
import dev.stemcall.host.execution.ScriptThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Notices a node that can never serve again: its thread has died, or it stays out of memory. It belongs to a thread
 * of its own, and must work when nothing can be allocated.
 */
final class NodeMonitor {
    static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long CHECK_MILLIS = 1000;
    private static final int FULL_PERCENT = 90;

    /** A node that can't allocate this much can't serve. */
    private static final int PROBE_BYTES = 1 << 20;

    // Fields, because even a literal is allocated when it is first used.
    private final String died = "a node's thread has died".intern();
    private final String outOfMemory = "a node has run out of memory".intern();

    private final Supplier<ScriptThread> node;
    private final BooleanSupplier heapIsFull;
    private final Clock clock;
    private final Runnable probe = this::answer;
    private volatile byte @Nullable [] answer;
    private boolean probing;
    private long probeNanos;

    /** {@code node} gives the current one, as a node that loses its lease is replaced. */
    NodeMonitor(Supplier<ScriptThread> node, BooleanSupplier heapIsFull, Clock clock) {
        this.node = node;
        this.heapIsFull = heapIsFull;
        this.clock = clock;
    }

    /** Watches until {@code closing} holds, or {@code onFault} has been given the reason. */
    static void start(Supplier<ScriptThread> node, BooleanSupplier closing, Consumer<String> onFault) {
        NodeMonitor monitor = new NodeMonitor(node, () -> Heap.isFullerThan(FULL_PERCENT), Clock.SYSTEM);
        Thread.ofPlatform().daemon().name("node-monitor").start(() -> monitor.watch(closing, onFault));
    }

    private void watch(BooleanSupplier closing, Consumer<String> onFault) {
        while (!closing.getAsBoolean()) {
            String fault = check();
            if (fault != null && !closing.getAsBoolean()) {
                try {
                    onFault.accept(fault);
                    return;
                } catch (OutOfMemoryError tryAgain) {
                    answer = null;
                }
            }
            clock.pause(CHECK_MILLIS);
        }
    }

    /** Why the node can't go on, or null. */
    @Nullable
    String check() {
        ScriptThread thread = node.get();
        if (thread.loop().isShuttingDown()) {
            return died;
        } else if (thread.fatalError() != null) {
            return outOfMemory;
        }
        try {
            if (answer != null || !heapIsFull.getAsBoolean()) {
                answer = null;
                probing = false;
                return null;
            }
            thread.loop().execute(probe);
        } catch (OutOfMemoryError | RejectedExecutionException unanswered) {
            answer = null;
        }
        if (!probing) {
            probing = true;
            probeNanos = clock.nanos();
        }
        return clock.nanos() - probeNanos >= PATIENCE_NANOS ? outOfMemory : null;
    }

    /** On the node's thread. */
    private void answer() {
        answer = new byte[PROBE_BYTES];
    }
}
