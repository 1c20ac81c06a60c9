package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Labels;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The coordinator's view of one kind's areas. It finds the fullest one with room in logarithmic time. Reserved seats count as
 * taken, until the area's home reports on them. Belongs to the node's thread.
 */
final class SeatIndex {
    /** One area. */
    static final class Entry {
        final String name;
        final long id;
        long home;
        private final long order;
        private final Map<Long, Integer> reservations = new HashMap<>(0);

        /** Its labels' key, or null while it is locked. */
        private @Nullable String group;

        private int taken;

        private Entry(String name, long id, long order) {
            this.name = name;
            this.id = id;
            this.order = order;
        }
    }

    /** Of equally full areas, the oldest is last. */
    private static final Comparator<Entry> BY_SEATS =
            Comparator.<Entry>comparingInt(entry -> entry.taken).thenComparingLong(entry -> -entry.order);

    private final String kind;
    private final Map<String, Entry> byName = new HashMap<>();
    private final Map<Long, Entry> byId = new HashMap<>();
    private final Map<String, TreeSet<Entry>> unlocked = new HashMap<>();
    private long made;

    SeatIndex(String kind) {
        this.kind = kind;
    }

    /** That area, if it is unlocked and has these labels. */
    @Nullable
    Entry find(long id, Map<String, String> labels) {
        Entry entry = byId.get(id);
        return entry != null && Labels.key(labels).equals(entry.group) ? entry : null;
    }

    /** The fullest unlocked area with these labels in which at most so many seats are taken. */
    @Nullable
    Entry fullest(Map<String, String> labels, int mostTaken) {
        TreeSet<Entry> group = unlocked.get(Labels.key(labels));
        Entry limit = new Entry("", 0, 0);
        limit.taken = mostTaken;
        return group == null ? null : group.floor(limit);
    }

    /** Notes an area, or takes news of it. */
    Entry update(long home, MatchMessage.Listed news) {
        Entry entry = byName.computeIfAbsent(news.name(), name -> new Entry(name, AreaHandle.idOf(kind, name), ++made));
        byId.put(entry.id, entry);
        unfile(entry);
        entry.home = home;
        entry.group = news.locked() ? null : Labels.key(news.labels());
        entry.reservations.remove(news.reservation());
        entry.taken = news.seats()
                + entry.reservations.values().stream().mapToInt(seats -> seats).sum();
        file(entry);
        return entry;
    }

    void reserve(Entry entry, long reservation, int seats) {
        entry.reservations.put(reservation, seats);
        change(entry, seats);
    }

    /** Does nothing if the area's home has reported on it. */
    void release(Entry entry, long reservation) {
        Integer seats = entry.reservations.remove(reservation);
        if (seats != null && byId.get(entry.id) == entry) {
            change(entry, -seats);
        }
    }

    /** Only its home can say that an area is gone. */
    void remove(String name, long home) {
        Entry entry = byName.get(name);
        if (entry != null && entry.home == home) {
            unfile(entry);
            byName.remove(name);
            byId.remove(entry.id);
        }
    }

    void removeAll(long home) {
        List.copyOf(byName.keySet()).forEach(name -> remove(name, home));
    }

    private void change(Entry entry, int seats) {
        unfile(entry);
        entry.taken += seats;
        file(entry);
    }

    private void file(Entry entry) {
        if (entry.group != null) {
            unlocked.computeIfAbsent(entry.group, _ -> new TreeSet<>(BY_SEATS)).add(entry);
        }
    }

    private void unfile(Entry entry) {
        if (entry.group != null) {
            unlocked.computeIfPresent(entry.group, (_, group) -> group.remove(entry) && group.isEmpty() ? null : group);
        }
    }
}
