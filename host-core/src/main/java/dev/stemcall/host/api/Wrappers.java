package dev.stemcall.host.api;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The script objects that wrap one host object: one for each loaded backend, keyed by its {@code ScriptContext}. They die with the
 * object, or when their scripts are closed. Reading is free of locks; writing has one, because scripts load on a thread
 * of their own.
 */
public final class Wrappers {
    private static final Object[] NONE = {};

    /** Keys and wrappers in turn. Replaced, never changed. */
    private volatile Object[] pairs = NONE;

    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object get(Object key) {
        Object[] all = pairs;
        for (int i = 0; i < all.length; i += 2) {
            if (all[i] == key) {
                return all[i + 1];
            }
        }
        return null;
    }

    public synchronized void put(Object key, Object wrapper) {
        Object[] grown = Arrays.copyOf(pairs, pairs.length + 2);
        grown[grown.length - 2] = key;
        grown[grown.length - 1] = wrapper;
        pairs = grown;
    }

    @SuppressWarnings("ReferenceEquality")
    public synchronized void remove(Object key) {
        Object[] all = pairs;
        pairs = IntStream.range(0, all.length)
                .filter(i -> all[i & ~1] != key)
                .mapToObj(i -> all[i])
                .toArray();
    }
}
