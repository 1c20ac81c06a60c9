package dev.stemcall.host.execution;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.function.LongSupplier;

/** How full the heap is of things that are still in use. Any thread. */
public final class Heap {
    private static final Heap OWN =
            new Heap(Runtime.getRuntime().maxMemory(), Heap::oldPoolBytes, System::gc, Clock.SYSTEM);

    private final long maxBytes;
    private final LongSupplier oldBytes;
    private final Runnable collect;
    private final Clock clock;
    private long nextCollectionNanos;

    Heap(long maxBytes, LongSupplier oldBytes, Runnable collect, Clock clock) {
        this.maxBytes = maxBytes;
        this.oldBytes = oldBytes;
        this.collect = collect;
        this.clock = clock;
        this.nextCollectionNanos = clock.nanos();
    }

    /** Cheap while the answer is plainly no. Otherwise it collects to be sure, usually for at most a fifth of the time. */
    public static boolean isFullerThan(int percent) {
        Runtime runtime = Runtime.getRuntime();
        return OWN.isFullerThan(percent, runtime.totalMemory() - runtime.freeMemory());
    }

    /** The same, but it collects whenever the heap with its garbage is over. */
    public static boolean measuresFullerThan(int percent) {
        Runtime runtime = Runtime.getRuntime();
        long limit = OWN.maxBytes / 100 * percent;
        return runtime.totalMemory() - runtime.freeMemory() > limit && OWN.isOverAfterCollecting(limit);
    }

    boolean isFullerThan(int percent, long usedBytes) {
        long limit = maxBytes / 100 * percent;
        return usedBytes > limit && oldBytes.getAsLong() > limit && staysOver(limit);
    }

    /** The pause between collections ends once half of the room above the limit is gone: a script can fill it all sooner. */
    private synchronized boolean staysOver(long limit) {
        boolean due = clock.nanos() - nextCollectionNanos >= 0 || oldBytes.getAsLong() > (limit + maxBytes) / 2;
        return due && isOverAfterCollecting(limit);
    }

    private synchronized boolean isOverAfterCollecting(long limit) {
        long start = clock.nanos();
        collect.run();
        boolean over = oldBytes.getAsLong() > limit;
        nextCollectionNanos = over ? start : start + (clock.nanos() - start) * 5;
        return over;
    }

    /** Only the pools of long-lived objects support thresholds. */
    private static long oldPoolBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .map(MemoryPoolMXBean::getUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }
}
