package dev.stemcall.host.execution;

import dev.stemcall.host.execution.WatchdogClock.Usage;
import java.util.concurrent.TimeUnit;

/**
 * How much time one step has used, counted in the watchdog's ticks. Waiting for a CPU doesn't count, nor does a pause of the
 * whole process, nor an engine's first-time work. Belongs to the watchdog's thread.
 */
final class ScriptTime {
    /** A limit, because an endless loop may load classes too, and so may another thread. */
    private static final long MAX_WARM_UP_NANOS = TimeUnit.SECONDS.toNanos(5);

    private Usage last;
    private long usedNanos;
    private long warmUpNanos;

    ScriptTime(Usage first) {
        last = first;
    }

    void tick(Usage now, boolean blocked, long tickMillis) {
        long nanos = blocked || now.cpuNanos() < 0
                ? TimeUnit.MILLISECONDS.toNanos(tickMillis)
                : now.cpuNanos() - last.cpuNanos();
        if (now.loadedClasses() != last.loadedClasses() && warmUpNanos < MAX_WARM_UP_NANOS) {
            warmUpNanos += nanos;
        } else {
            usedNanos += nanos;
        }
        last = now;
    }

    long millis() {
        return TimeUnit.NANOSECONDS.toMillis(usedNanos);
    }
}
