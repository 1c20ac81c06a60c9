package dev.stemcall.host.sync;

import java.util.BitSet;

/** Hands out the lowest numbers that are free, which keeps varints and bit sets short. */
final class NumberPool {
    private final BitSet taken = new BitSet(0);
    private int lowestFree;

    int take() {
        int number = taken.nextClearBit(lowestFree);
        taken.set(number);
        lowestFree = number + 1;
        return number;
    }

    void release(int number) {
        taken.clear(number);
        lowestFree = Math.min(lowestFree, number);
    }
}
