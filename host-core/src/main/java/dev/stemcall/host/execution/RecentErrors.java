package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.wire.Text;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The latest errors of one node's scripts. A repeated error is counted. Any thread. */
public final class RecentErrors {
    static final int MAX_ENTRIES = 100;
    static final int MAX_MESSAGE_CHARS = 2000;

    /**
     * An error that has happened {@code count} times.
     *
     * @param current whether it has happened since the scripts were last loaded
     */
    public record Entry(
            String where, String message, List<String> stack, long count, long lastMillis, boolean current) {
        /** Both occurrences as one. */
        public Entry merge(Entry other) {
            Entry later = other.lastMillis >= lastMillis ? other : this;
            return new Entry(
                    where, message, later.stack, count + other.count, later.lastMillis, current || other.current);
        }

        /** Equal for occurrences of the same error. */
        public List<String> key() {
            return List.of(where, message);
        }
    }

    private final Clock clock;

    /** The oldest first. */
    private final LinkedHashMap<List<String>, Entry> entries = new LinkedHashMap<>();

    private long total;

    RecentErrors(Clock clock) {
        this.clock = clock;
    }

    synchronized void add(Origin origin, String message, List<String> stack) {
        String text = message.length() > MAX_MESSAGE_CHARS ? message.substring(0, MAX_MESSAGE_CHARS) + "…" : message;
        Entry entry = new Entry(origin.toString(), Text.wellFormed(text), stack, 1, clock.epochMillis(), true);
        total++;
        Entry earlier = entries.remove(entry.key());
        entries.put(entry.key(), earlier == null ? entry : earlier.merge(entry));
        if (entries.size() > MAX_ENTRIES) {
            entries.pollFirstEntry();
        }
    }

    /** New scripts are about to start. */
    public synchronized void scriptsReplaced() {
        entries.replaceAll((_, old) -> new Entry(old.where, old.message, old.stack, old.count, old.lastMillis, false));
    }

    /** How many errors there have been. */
    public synchronized long total() {
        return total;
    }

    public synchronized List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    /** Several nodes' errors as one list, the latest first. */
    public static List<Entry> merged(Stream<Entry> entries) {
        return entries.collect(Collectors.toMap(Entry::key, entry -> entry, Entry::merge)).values().stream()
                .sorted(Comparator.comparingLong(Entry::lastMillis).reversed())
                .limit(MAX_ENTRIES)
                .toList();
    }
}
