package dev.stemcall.host.execution;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** {@code limits.heap_percent}, on a heap of 1000 bytes whose collection takes 10 ms. */
class HeapTest {
    @AutoClose
    private final ManualLoop loop = new ManualLoop();

    private long live;
    private long garbage;
    private int collections;
    private final Heap heap = new Heap(1000, () -> live + garbage, this::collect, loop);

    private void collect() {
        garbage = 0;
        collections++;
        loop.advance(10);
    }

    private boolean isFullWith(long liveBytes, long garbageBytes) {
        live = liveBytes;
        garbage = garbageBytes;
        return heap.isFullerThan(loop.settings.limits().heapPercent(), live + garbage);
    }

    @Test
    void itIsFullOneBytePastTheLimit() {
        assertThat(isFullWith(850, 0)).isFalse();
        assertThat(collections).isZero();
        assertThat(isFullWith(851, 0)).isTrue();
    }

    @Test
    void garbageDoesNotCountAndCollectingItTakesAFifthOfTheTimeAtMost() {
        assertThat(isFullWith(850, 100)).isFalse();
        loop.advance(39);
        assertThat(isFullWith(851, 0)).isFalse();
        assertThat(collections).isEqualTo(1);
        loop.advance(1);
        assertThat(isFullWith(851, 0)).isTrue();
    }

    @Test
    void aHeapThatIsAboutToRunOutDoesNotWaitForThePause() {
        assertThat(isFullWith(850, 100)).isFalse();
        assertThat(isFullWith(925, 0)).isFalse();
        assertThat(isFullWith(926, 0)).isTrue();
    }
}
