package dev.stemcall.host.console;

import java.util.List;
import java.util.function.Function;

/**
 * Part of a list.
 *
 * @param next where the following page starts, or empty
 */
record Page<T>(List<T> rows, String next) {
    /** Takes more rows than {@code size} if another page follows. */
    static <T> Page<T> of(List<T> found, int size, Function<T, String> key) {
        return found.size() > size
                ? new Page<>(found.subList(0, size), key.apply(found.get(size - 1)))
                : new Page<>(found, "");
    }
}
