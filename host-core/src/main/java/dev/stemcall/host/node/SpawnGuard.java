package dev.stemcall.host.node;

import dev.stemcall.host.execution.Heap;
import java.util.function.IntSupplier;

/** Says when to refuse new entities, so that the world alone never gets scripts stopped. Belongs to the node's thread. */
final class SpawnGuard {
    /** How far below {@code limits.heap_percent} spawning fails. */
    private static final int MARGIN_PERCENT = 10;

    private static final int MIN_GROWTH = 256;

    private final int percent;
    private final IntSupplier objects;
    private int nextMeasurement;

    SpawnGuard(int heapPercent, IntSupplier objects) {
        this.percent = heapPercent - MARGIN_PERCENT;
        this.objects = objects;
    }

    /**
     * The cheap answer lags, by the young generation and by the pause between collections, and a growing world can cross the
     * margin meanwhile. So each growth by a thirty-second is measured, while entities that only come and go cost nothing.
     */
    boolean heapIsShort() {
        if (percent <= 0) {
            return false;
        }
        int count = objects.getAsInt();
        if (count < nextMeasurement) {
            return Heap.isFullerThan(percent);
        }
        boolean full = Heap.measuresFullerThan(percent);
        nextMeasurement = full ? count : count + Math.max(MIN_GROWTH, count / 32);
        return full;
    }
}
