package dev.stemcall.host.sync;

import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.wire.Type;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The recent values of an object's {@code History} properties, dated as they were for clients. */
public final class History {
    /** A longer gap between two updates is a rest, unless the gap before it was about as long. Clients do the same. */
    private static final long REST_MILLIS = 250;

    private static final long LONGEST_GAP_MILLIS = 1000;
    private static final long USUAL_GAP_MILLIS = 50;

    private record Sample(long millis, @Nullable Object value) {}

    private final Properties properties;

    /** By slot; null for a property without History. */
    private final @Nullable Track[] tracks;

    private final Track visibleTo;

    private History(Replica replica, long keptMillis, long nowMillis) {
        this.properties = replica.properties;
        this.tracks = properties.layout().slots().stream()
                .map(slot -> slot.property.historyMillis() == 0
                        ? null
                        : new Track(slot.property.historyMillis(), nowMillis, properties.copyOf(slot)))
                .toArray(Track[]::new);
        this.visibleTo = new Track(keptMillis, nowMillis, visibleToOf(replica));
    }

    /** Starts with the current values. Null if the object's kind keeps none. */
    static @Nullable History of(Replica replica, long nowMillis) {
        long keptMillis = replica.properties.layout().historyMillis();
        return keptMillis == 0 ? null : new History(replica, keptMillis, nowMillis);
    }

    private static @Nullable Set<Long> visibleToOf(Replica replica) {
        return replica instanceof EntityReplica entity ? entity.visibleTo : null;
    }

    /** Notes what has changed after version {@code since}. */
    void record(Replica replica, long since, boolean jump, long nowMillis) {
        List<Slot> slots = properties.layout().slots();
        for (int i = 0; i < tracks.length; i++) {
            Track track = tracks[i];
            if (track != null && properties.changedSince(slots.get(i), since)) {
                track.add(nowMillis, properties.copyOf(slots.get(i)), jump);
            }
        }
        if (!Objects.equals(visibleTo.samples.getLast().value(), visibleToOf(replica))) {
            visibleTo.add(nowMillis, visibleToOf(replica), true);
        }
    }

    /** The value that a client's {@code smooth} gives for that moment; for other types, the latest until then. */
    public @Nullable Object valueAt(Slot slot, long millis) {
        return Objects.requireNonNull(tracks[slot.index]).at(millis, slot.type);
    }

    boolean wasVisibleTo(PlayerReplica player, long millis) {
        return !(visibleTo.at(millis, null) instanceof Set<?> players) || players.contains(player.id);
    }

    private static final class Track {
        final ArrayDeque<Sample> samples = new ArrayDeque<>(4);
        private final long keptMillis;
        private long lastGapMillis;
        private long usualGapMillis = USUAL_GAP_MILLIS;

        Track(long keptMillis, long nowMillis, @Nullable Object value) {
            this.keptMillis = keptMillis;
            samples.add(new Sample(nowMillis, value));
        }

        void add(long nowMillis, @Nullable Object value, boolean jump) {
            Sample last = samples.getLast();
            long gap = nowMillis - last.millis();
            if (jump) {
                samples.add(new Sample(nowMillis, last.value()));
            } else if (gap == 0) {
                samples.removeLast();
            } else {
                if (gap <= Math.clamp(2 * lastGapMillis, REST_MILLIS, LONGEST_GAP_MILLIS)) {
                    usualGapMillis = gap;
                } else if (gap > usualGapMillis) {
                    samples.add(new Sample(nowMillis - usualGapMillis, last.value()));
                }
                lastGapMillis = gap > LONGEST_GAP_MILLIS ? 0 : gap;
            }
            samples.add(new Sample(nowMillis, value));
            Sample oldest = samples.removeFirst();
            while (!samples.isEmpty() && samples.getFirst().millis() <= nowMillis - keptMillis) {
                oldest = samples.removeFirst();
            }
            samples.addFirst(oldest);
        }

        @Nullable
        Object at(long millis, @Nullable Type type) {
            Sample after = null;
            for (Sample sample : samples.reversed()) {
                if (sample.millis() <= millis) {
                    return after == null || type == null
                            ? sample.value()
                            : Interpolation.between(
                                    type,
                                    sample.value(),
                                    after.value(),
                                    (double) (millis - sample.millis()) / (after.millis() - sample.millis()));
                }
                after = sample;
            }
            return samples.getFirst().value();
        }
    }
}
