package dev.stemcall.host;

import dev.stemcall.host.execution.Heap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Detects a heap that stays full. Belongs to the loop that it is started on. */
final class HeapMonitor {
    private static final long CHECK_MILLIS = 500;

    private final int percent;
    private final Runnable relieve;

    /** How many checks in a row have found the heap full. */
    private int fullChecks;

    private HeapMonitor(int percent, Runnable relieve) {
        this.percent = percent;
        this.relieve = relieve;
    }

    /** Watches until the loop ends. {@code relieve} runs on a thread of its own. */
    static void start(ScheduledExecutorService loop, int percent, Runnable relieve) {
        var _ = loop.scheduleWithFixedDelay(
                new HeapMonitor(percent, relieve)::check, CHECK_MILLIS, CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Acts on the second check in a row, and then ever more rarely, in case it isn't the scripts that hold the memory. */
    private void check() {
        fullChecks = Heap.isFullerThan(percent) ? fullChecks + 1 : 0;
        if (fullChecks == 2 || (fullChecks >= 32 && Integer.bitCount(fullChecks) == 1)) {
            Thread.ofPlatform().daemon().name("reloader").start(relieve);
        }
    }
}
