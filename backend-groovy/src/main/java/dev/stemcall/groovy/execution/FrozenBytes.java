package dev.stemcall.groovy.execution;

import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * The byte arrays that one piece of script code has read from inside properties. An array can't be frozen, so the script
 * gets a copy, and a change to that is an error as soon as it can be seen. Any thread, since views may be read on others.
 */
final class FrozenBytes {
    private final IdentityHashMap<byte[], byte[]> copies = new IdentityHashMap<>();

    synchronized byte[] lend(byte[] held) {
        byte[] copy = copies.computeIfAbsent(held, byte[]::clone);
        if (!Arrays.equals(held, copy)) {
            copies.remove(held);
            throw changed();
        }
        return copy;
    }

    synchronized boolean anyChanged() {
        return copies.entrySet().stream().anyMatch(lent -> !Arrays.equals(lent.getKey(), lent.getValue()));
    }

    synchronized void moveTo(RetainedFrozenBytes old) {
        copies.forEach((held, copy) -> {
            if (Arrays.equals(held, copy)) {
                old.add(held, copy);
            }
        });
    }

    static UnsupportedOperationException changed() {
        return new UnsupportedOperationException(
                "a byte[] from inside a property was changed, but it is frozen; change a clone() of it, and assign that");
    }
}
