package dev.stemcall.host.world;

import dev.stemcall.wire.Text;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The labels of areas and tickets. Clients often choose them, so they are bounded. */
public final class Labels {
    private static final int MAX_LABELS = 16;
    private static final int MAX_CHARS = 128;

    private Labels() {}

    /** A sorted, immutable copy. Throws IllegalArgumentException for labels that are over a limit. */
    public static Map<String, String> checked(Map<String, String> labels) {
        if (labels.size() > MAX_LABELS) {
            throw new IllegalArgumentException(labels.size() + " labels are too many; the limit is " + MAX_LABELS);
        }
        Map<String, String> copy = new TreeMap<>();
        labels.forEach((name, value) -> copy.put(text("name", name), text("value", value)));
        return Collections.unmodifiableMap(copy);
    }

    private static String text(String what, String text) {
        if (text.length() > MAX_CHARS) {
            throw new IllegalArgumentException(
                    "a label's " + what + " has " + text.length() + " characters; the limit is " + MAX_CHARS);
        }
        return Text.sendable(text);
    }

    /** Equal only for equal sorted labels. Unlike a map, a text is a fast key even if clients pick colliding hashes. */
    public static String key(Map<String, String> labels) {
        StringBuilder key = new StringBuilder();
        labels.forEach((name, value) -> key.append(name.length())
                .append(':')
                .append(name)
                .append(value.length())
                .append(':')
                .append(value));
        return key.toString();
    }
}
