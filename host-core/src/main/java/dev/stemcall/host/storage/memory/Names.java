package dev.stemcall.host.storage.memory;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Maps whose keys are in the order that the real databases use: that of their UTF-8. */
final class Names {
    static final Comparator<String> ORDER = Names::compare;

    private Names() {}

    static <V> NavigableMap<String, V> newMap() {
        return new TreeMap<>(ORDER);
    }

    /** The entries whose keys start with {@code prefix} and follow {@code after}. */
    static <V> Stream<Map.Entry<String, V>> page(NavigableMap<String, V> map, String prefix, String after) {
        NavigableMap<String, V> tail =
                compare(prefix, after) > 0 ? map.tailMap(prefix, true) : map.tailMap(after, false);
        return tail.entrySet().stream().takeWhile(entry -> entry.getKey().startsWith(prefix));
    }

    static List<String> keys(NavigableMap<String, ?> map, String prefix, String after, int limit) {
        return page(map, prefix, after).limit(limit).map(Map.Entry::getKey).toList();
    }

    private static int compare(String left, String right) {
        for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
