package dev.stemcall.host.sync;

import dev.stemcall.host.payload.FrameBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a client that has fallen behind is still to be sent, in order. State stands here as a note of which object it is about,
 * and is encoded only when its turn comes. So it is the latest, and the backlog grows with the objects in sight and not with
 * their changes.
 */
final class Backlog {
    /** Frames that are encoded already. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Frames(byte[] bytes, @Nullable BitSet hstrings) {
        static final Frames NONE = new Frames(new byte[0], null);

        static Frames of(FrameBuffer buffer) {
            return new Frames(
                    buffer.bytes().toBytes(),
                    buffer.hstrings().isEmpty()
                            ? null
                            : (BitSet) buffer.hstrings().clone());
        }
    }

    /** An object that the client has in an older version. */
    static final class Stale {
        final Replica replica;
        final long since;
        boolean jump;

        /** Set if it couldn't wait for its turn to be encoded. */
        @Nullable
        Frames frames;

        /** The changes up to the latest call. They are sent if the object goes out of sight, since its later values must not be. */
        Frames fallback = Frames.NONE;

        Stale(Replica replica, long since) {
            this.replica = replica;
            this.since = since;
        }
    }

    private static final int ENTRY_BYTES = 48;

    /** Frames, a Stale, or a Replica that is to appear. The last costs no object, as a login storm makes millions. */
    private ArrayDeque<Object> entries = new ArrayDeque<>();

    /** By handle. */
    private final BitSet appearing = new BitSet(0);

    /** What stands in for a replica's earliest entries. */
    private final Map<Replica, ArrayDeque<Frames>> replaced = new HashMap<>();

    private final Map<Replica, Stale> stale = new HashMap<>();
    /** Those that have changed since their fallback was encoded. */
    private final Set<Stale> aheadOfFallback = new LinkedHashSet<>();

    private long frameBytes;
    private int cancelled;

    /** The memory of what can't be skipped. */
    long bytes() {
        return frameBytes;
    }

    void add(Frames frames) {
        entries.add(counted(frames));
    }

    private Frames counted(Frames frames) {
        frameBytes += weight(frames);
        cancelled += frames.bytes().length == 0 ? 1 : 0;
        return frames;
    }

    private static int weight(Frames frames) {
        return frames.bytes().length == 0 ? 0 : frames.bytes().length + ENTRY_BYTES;
    }

    void addAppear(Replica replica) {
        entries.add(replica);
        appearing.set(replica.handle);
    }

    boolean isAppearing(Replica replica) {
        return replica.handle != Replica.NO_HANDLE && appearing.get(replica.handle);
    }

    /** Puts frames in the place of the replica's Appear. */
    void replaceAppear(Replica replica, Frames frames) {
        appearing.clear(replica.handle);
        replaced.computeIfAbsent(replica, _ -> new ArrayDeque<>(1)).add(counted(frames));
        compactIfSparse();
    }

    void addStale(Replica replica, long since, boolean jump) {
        if (!isAppearing(replica)) {
            Stale entry = stale.get(replica);
            if (entry == null) {
                entry = new Stale(replica, since);
                stale.put(replica, entry);
                entries.add(entry);
            }
            entry.jump |= jump;
            if (!(replica instanceof Scene)) {
                aheadOfFallback.add(entry);
            }
        }
    }

    @Nullable
    Stale stale(Replica replica) {
        return stale.get(replica);
    }

    List<Replica> staleReplicas() {
        return List.copyOf(stale.keySet());
    }

    /** A call is about to be added, which must not find older values than there are now. */
    void updateFallbacks(Function<Stale, Frames> encode) {
        for (Stale entry : aheadOfFallback) {
            frameBytes -= weight(entry.fallback);
            entry.fallback = encode.apply(entry);
            frameBytes += weight(entry.fallback);
        }
        aheadOfFallback.clear();
    }

    /** Puts frames in the place of these changes. */
    void replace(Stale entry, Frames frames) {
        forget(entry);
        entry.frames = counted(frames);
        compactIfSparse();
    }

    private void forget(Stale entry) {
        stale.remove(entry.replica);
        aheadOfFallback.remove(entry);
        frameBytes -= weight(entry.fallback);
    }

    /** Objects that come and go while a client reads nothing must not pile up. */
    private void compactIfSparse() {
        if (cancelled > 1024 && cancelled > entries.size() / 2) {
            ArrayDeque<Object> all = entries;
            entries = new ArrayDeque<>();
            for (Object entry : all) {
                Object resolved = resolve(entry);
                if (!(resolved instanceof Frames frames && frames.bytes().length == 0)) {
                    entries.add(resolved);
                }
            }
            cancelled = 0;
        }
    }

    private Object resolve(Object entry) {
        if (entry instanceof Stale changes && changes.frames != null) {
            return changes.frames;
        } else if (entry instanceof Replica replica && !replaced.isEmpty()) {
            ArrayDeque<Frames> instead = replaced.get(replica);
            if (instead != null && instead.size() == 1) {
                replaced.remove(replica);
            }
            return instead == null ? entry : instead.remove();
        }
        return entry;
    }

    /** The next entry, which stays; null at the end. */
    @Nullable
    Object peek() {
        Object entry = entries.poll();
        if (entry != null) {
            entry = resolve(entry);
            entries.addFirst(entry);
        }
        return entry;
    }

    /** Removes what {@link #peek} gave. */
    void pop() {
        switch (entries.remove()) {
            case Frames frames -> {
                frameBytes -= weight(frames);
                cancelled -= frames.bytes().length == 0 ? 1 : 0;
            }
            case Stale changes -> forget(changes);
            case Object replica -> appearing.clear(((Replica) replica).handle);
        }
    }
}
