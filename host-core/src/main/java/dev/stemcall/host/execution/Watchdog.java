package dev.stemcall.host.execution;

import dev.stemcall.host.backend.ScriptInstance;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops script code that runs too long or fills the heap, from a thread of its own. The script thread pays one store to
 * enter and one compare-and-set to leave; that exchange is what keeps a late interrupt from hitting the next call.
 */
public final class Watchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long TICK_MILLIS = 20;

    /** Waking up costs an idle host CPU. A prime keeps the samples out of step with a game's timers. */
    private static final long IDLE_TICK_MILLIS = 47;

    /** Takes over after so many ticks in a row have found no script running, unless the limit is too short for it. */
    private static final long QUIET_TICK_MILLIS = 139;

    private static final int QUIET_AFTER_TICKS = 20;

    private static final long STUCK_AFTER_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long STOPPING = -1;

    private final long limitMillis;
    private final int heapPercent;
    private final Clock clock;
    private final LongConsumer onRunning;

    /** Odd while script code runs, and different for each entry. */
    private final AtomicLong entry = new AtomicLong();

    private final Object interrupting = new Object();
    private long entries;
    private boolean saving;
    private @Nullable ScriptInstance instance;
    private @Nullable Thread scriptThread;
    private volatile String reason = "";
    private volatile @Nullable String fault;
    private volatile boolean closed;

    /** {@code onRunning} is given the length of each tick that finds script code running. */
    Watchdog(long limitMillis, int heapPercent, Clock clock, LongConsumer onRunning) {
        this.clock = clock;
        this.onRunning = onRunning;
        this.limitMillis = limitMillis;
        this.heapPercent = heapPercent;
    }

    /** A load is not stopped for a heap that was full before it began, because reloading is what frees it. */
    Watchdog forLoading(long millis) {
        return new Watchdog(millis, Heap.isFullerThan(heapPercent) ? 100 : heapPercent, clock, _ -> {});
    }

    public void enter(ScriptInstance running) {
        enter(running, false);
    }

    /** With {@code saving}, the code is not stopped for a heap that was full before it began. */
    void enter(ScriptInstance running, boolean saving) {
        if (scriptThread == null && clock instanceof WatchdogClock real) {
            scriptThread = Thread.currentThread();
            Thread.ofPlatform()
                    .daemon()
                    .name(scriptThread.getName() + "-watchdog")
                    .start(() -> watch(real));
        }
        instance = running;
        this.saving = saving;
        entry.setRelease(++entries);
    }

    /** Returns why the script was stopped, or null if it wasn't. */
    public @Nullable String leave() {
        ScriptInstance left = instance;
        boolean untouched = entry.compareAndSet(entries, ++entries);
        if (!untouched) {
            synchronized (interrupting) {
                entry.set(entries);
            }
            fault = null;
            Thread.interrupted();
            Objects.requireNonNull(left).recover();
        }
        instance = null;
        return untouched ? null : reason;
    }

    boolean isStopping() {
        return entry.get() == STOPPING;
    }

    /** Set while a script that should have stopped is still running. Any thread. */
    public @Nullable String fault() {
        return fault;
    }

    private void watch(WatchdogClock real) {
        long quietMillis = limitMillis < 10 * QUIET_TICK_MILLIS ? IDLE_TICK_MILLIS : QUIET_TICK_MILLIS;
        long idleTicks = 0;
        long seen = 0;
        while (!closed) {
            try {
                if (seen == STOPPING) {
                    interruptUntilStopped(real);
                }
                if (seen % 2 == 1) {
                    idleTicks = 0;
                    seen = follow(real, seen);
                } else {
                    seen = nextTick(real, idleTicks++ < QUIET_AFTER_TICKS ? IDLE_TICK_MILLIS : quietMillis);
                }
            } catch (OutOfMemoryError full) {
                // This thread is needed most when the heap is full.
                seen = 0;
            }
        }
    }

    /** Watches one entry until it ends or is stopped, and returns what the next tick has found. */
    private long follow(WatchdogClock real, long running) {
        Thread thread = Objects.requireNonNull(scriptThread);
        boolean heapExempt = saving && Heap.isFullerThan(heapPercent);
        ScriptTime used = new ScriptTime(real.usage(thread));
        for (long ticks = 1; ; ticks++) {
            long seen = nextTick(real, TICK_MILLIS);
            if (seen != running || closed) {
                return seen;
            }
            used.tick(real.usage(thread), real.isBlocked(thread), TICK_MILLIS);
            if (used.millis() >= limitMillis) {
                stop(real, running, "it ran for " + limitMillis + " ms without yielding");
            } else if (ticks > 1 && !heapExempt && Heap.isFullerThan(heapPercent)) {
                stop(real, running, "the heap was over " + heapPercent + "% full (limits.heap_percent)");
            }
        }
    }

    private long nextTick(WatchdogClock real, long millis) {
        real.pause(millis);
        long seen = entry.get();
        if (seen % 2 == 1) {
            onRunning.accept(millis);
        }
        return seen;
    }

    private void stop(WatchdogClock real, long running, String why) {
        reason = why;
        if (entry.compareAndSet(running, STOPPING)) {
            interruptUntilStopped(real);
        }
    }

    private void interruptUntilStopped(WatchdogClock real) {
        Thread thread = Objects.requireNonNull(scriptThread);
        long since = clock.nanos();
        while (!closed) {
            synchronized (interrupting) {
                if (!isStopping()) {
                    return;
                }
                TaskQueue.guarded(() -> Objects.requireNonNull(instance).interrupt(thread));
                if (fault == null && clock.nanos() - since > STUCK_AFTER_NANOS) {
                    fault = thread.getName() + " is in a script that can't be stopped";
                    String stack = Arrays.stream(thread.getStackTrace())
                            .limit(100)
                            .map(frame -> "\n  at " + frame)
                            .collect(Collectors.joining());
                    LOG.error("{}, although {}:{}", fault, reason, stack);
                }
            }
            real.pause(2);
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
