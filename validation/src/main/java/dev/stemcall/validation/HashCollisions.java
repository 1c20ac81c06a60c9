package dev.stemcall.validation;

import java.util.Set;

/**
 * Measures hash collisions among text keys, which a sender may have chosen on purpose. GraalJS chains the keys of a Map or an object that share a bucket, so
 * each such pair costs it a comparison, and one payload can hold billions of pairs.
 */
final class HashCollisions {
    /** Keys that nobody chose to collide meet about one other each. */
    private static final int FREE_PAIRS_PER_KEY = 8;

    private HashCollisions() {}

    /** How many more pairs of keys share a bucket than chance explains. */
    static long of(Set<String> keys) {
        if (keys.size() <= 2 * FREE_PAIRS_PER_KEY) {
            return 0;
        }
        int[] buckets = new int[Integer.highestOneBit(keys.size())];
        long pairs = 0;
        for (String key : keys) {
            int hash = key.hashCode();
            pairs += buckets[(hash ^ (hash >>> 16)) & (buckets.length - 1)]++;
        }
        return Math.max(0, pairs - (long) FREE_PAIRS_PER_KEY * keys.size());
    }
}
