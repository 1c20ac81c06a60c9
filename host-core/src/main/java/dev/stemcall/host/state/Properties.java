package dev.stemcall.host.state;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.transaction.ValueChange;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.PatchOp;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One object's property values. A write is made at once and recorded in the journal; when that commits, the property gets
 * the next version. Whoever sends the values on calls {@link #publish}, and asks what has changed since a version. Belongs to
 * the node's thread.
 */
public final class Properties {
    /** The object that has the values. */
    public interface Owner {
        /** Throws unless the property may be changed now. */
        void changing(Slot slot);

        /** A script reads a property that is saved. */
        void readingSaved();

        /** A change has been committed. */
        void changed(Slot slot);

        /** Like {@link ValueChange#prefetch}, for {@link #changed}. */
        default int prefetch() {
            return 0;
        }
    }

    private final Owner owner;
    private final Values checker;
    private final Journal journal;
    private Layout layout;

    /** Canonical. An array or a dictionary becomes a live view when it is first read. */
    private @Nullable Object[] values;

    private long[] changedIn;
    private long version;

    /** The first 64 slots that have an entry in the journal's current epoch. */
    private long recorded;

    private long recordedEpoch;

    public Properties(Owner owner, Layout layout, Values checker, Journal journal) {
        this.owner = owner;
        this.checker = checker;
        this.journal = journal;
        this.layout = layout;
        this.values = initialValues(layout);
        this.changedIn = new long[values.length];
    }

    private static @Nullable Object[] initialValues(Layout layout) {
        @Nullable Object[] initial = new Object[layout.slots().size()];
        for (Slot slot : layout.slots()) {
            initial[slot.index] = slot.initial;
        }
        return initial;
    }

    public Owner owner() {
        return owner;
    }

    public Layout layout() {
        return layout;
    }

    /** For a script: an array or a dictionary is a live view. */
    public @Nullable Object get(Slot slot) {
        if (slot.saved) {
            owner.readingSaved();
        }
        return slot.collection == null ? values[slot.index] : view(slot);
    }

    /** For the host, which doesn't change it. */
    public @Nullable Object peek(Slot slot) {
        return values[slot.index];
    }

    /** Canonical, and not a view. */
    public @Nullable Object copyOf(Slot slot) {
        Object value = values[slot.index];
        if (value instanceof LiveList list && slot.collection instanceof ArrayType array && array.isBytes()) {
            byte[] bytes = new byte[list.size()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = ((Number) Objects.requireNonNull(list.get(i))).byteValue();
            }
            return bytes;
        }
        return value instanceof LiveList list
                ? new ArrayList<>(list)
                : value instanceof LiveMap map ? new LinkedHashMap<>(map) : value;
    }

    public boolean isZero(Slot slot) {
        return Values.same(values[slot.index], slot.zero);
    }

    public boolean isInitial(Slot slot) {
        return Values.same(values[slot.index], slot.initial);
    }

    @Nullable
    Object view(Slot slot) {
        Object value = values[slot.index];
        if (value != null && guardOf(value) == null) {
            values[slot.index] = new Guard(slot, value).view;
        }
        return values[slot.index];
    }

    private static @Nullable Guard guardOf(@Nullable Object value) {
        return (Guard) (value instanceof LiveList list ? list.owner : value instanceof LiveMap map ? map.owner : null);
    }

    /** For a script. Throws {@code BadValue}, and then changes nothing. */
    public void set(Slot slot, @Nullable Object value) {
        Object canonical = checker.check(slot, value);
        owner.changing(slot);
        store(slot, canonical);
    }

    /** Sets a value of an object that nobody has seen yet. */
    public void initialize(Slot slot, @Nullable Object value) {
        values[slot.index] = checker.check(slot, value);
    }

    /** For the host, between steps. Throws {@code BadValue}. */
    public void restore(Slot slot, @Nullable Object value) {
        store(slot, checker.check(slot, value));
    }

    /** Puts every value back to its initial one. */
    public void reset() {
        layout.slots().forEach(slot -> store(slot, slot.initial));
    }

    void store(Slot slot, @Nullable Object canonical) {
        Object old = values[slot.index];
        values[slot.index] = canonical;
        long epoch = journal.epoch();
        if (recordedEpoch != epoch) {
            recordedEpoch = epoch;
            recorded = 0;
        }
        long bit = slot.index < Long.SIZE ? 1L << slot.index : 0;
        if ((recorded & bit) == 0) {
            recorded |= bit;
            journal.record(new Assignment(slot, old));
        }
    }

    /** Like {@link ValueChange#prefetch}, for reading the changes. */
    public int prefetch() {
        return values.length + changedIn.length;
    }

    /** Ends the current version, and returns the one before it. */
    public long publish() {
        return version++;
    }

    /** Receivers get whole values instead of the edits so far, which may hold elements that have been removed since. */
    public void forgetPatches() {
        for (Object value : values) {
            Guard guard = guardOf(value);
            if (guard != null) {
                guard.log = null;
            }
        }
    }

    public boolean changedSince(Slot slot, long since) {
        return changedIn[slot.index] > since;
    }

    /** Writes the operations that bring a receiver up to date from a version: patches if they will do, else the value. */
    public void writeOperations(Slot slot, long since, FrameBuffer out) {
        Guard guard = guardOf(values[slot.index]);
        if (guard == null || guard.log == null || !guard.log.write(since, guard.type(), out)) {
            out.bytes().int8(PatchOp.WHOLE);
            out.write(slot.type, values[slot.index]);
        }
    }

    /** With a null patch, the whole value has changed. */
    private void committed(Slot slot, @Nullable Patch patch) {
        Guard guard = slot.collection == null ? null : guardOf(values[slot.index]);
        if (guard != null && patch != null && slot.replicated) {
            guard.log = guard.log == null ? new PatchLog(changedIn[slot.index]) : guard.log;
            guard.log.add(version + 1, patch, guard.bytes);
        } else if (guard != null) {
            guard.log = null;
        }
        changedIn[slot.index] = version + 1;
        owner.changed(slot);
    }

    /**
     * Moves to a reloaded declaration, between steps. A property whose id stays keeps its value and its view, unless {@code
     * replaced} has another value for its name. All others take that value, or their initial one.
     */
    public void migrate(Layout next, Map<String, @Nullable Object> replaced) {
        @Nullable Object[] nextValues = initialValues(next);
        long[] nextChangedIn = new long[nextValues.length];
        List<Slot> changed = new ArrayList<>(0);
        for (Slot slot : next.slots()) {
            Slot old = layout.find(slot.property.id());
            if (replaced.containsKey(slot.property.name())) {
                nextValues[slot.index] = replaced.get(slot.property.name());
                changed.add(slot);
            } else if (old != null) {
                nextValues[slot.index] = values[old.index];
                nextChangedIn[slot.index] = changedIn[old.index];
                if ((slot.replicated && !old.replicated) || (slot.saved && !old.saved)) {
                    changed.add(slot);
                }
            }
        }
        layout = next;
        values = nextValues;
        changedIn = nextChangedIn;
        changed.forEach(slot -> committed(slot, null));
    }

    private final class Assignment implements ValueChange {
        private final Slot slot;
        private @Nullable Object other;

        Assignment(Slot slot, @Nullable Object old) {
            this.slot = slot;
            this.other = old;
        }

        @Override
        public void swap() {
            Object leaving = values[slot.index];
            values[slot.index] = other;
            other = leaving;
        }

        @Override
        public int prefetch() {
            return Properties.this.prefetch() + owner.prefetch();
        }

        /** A view may have been edited since it was assigned, and those edits are not patches of the old value. */
        @Override
        public void commit() {
            Object now = values[slot.index];
            if (guardOf(now) != null || !Values.same(other, now)) {
                committed(slot, null);
            }
        }
    }

    /** Stands between a view and the property. It follows the view's size on the wire, so that no edit encodes it all. */
    private final class Guard implements ViewOwner {
        final Object view;

        @Nullable
        PatchLog log;

        long bytes;
        private Slot slot;

        Guard(Slot slot, Object canonical) {
            this.slot = slot;
            this.bytes = checker.sizeOf(slot, slot.type, canonical);
            this.view = canonical instanceof Map<?, ?> pairs ? new LiveMap(this, pairs) : new LiveList(this, canonical);
        }

        /** After a reload, the same property has another slot, whose enums may have gained members. */
        private Slot slot() {
            slot = Objects.requireNonNullElse(layout.find(slot.property.id()), slot);
            return slot;
        }

        @SuppressWarnings("ReferenceEquality") // An equal view that has been replaced is not the property any more.
        private boolean isCurrent() {
            return layout.find(slot.property.id()) != null && values[slot().index] == view;
        }

        @Override
        public Type type() {
            return Objects.requireNonNull(slot().collection);
        }

        @Override
        public @Nullable Object check(Type part, @Nullable Object value) {
            return checker.checkPart(slot, part, value);
        }

        @Override
        public int sizeOf(Type part, @Nullable Object value) {
            return checker.sizeOf(slot, part, value);
        }

        @Override
        public void reading() {
            if (slot.saved) {
                owner.readingSaved();
            }
        }

        @Override
        public void edit(Patch patch, long growthBytes, Runnable swap) {
            owner.changing(slot());
            if (!isCurrent()) {
                throw new IllegalStateException("this is an earlier value of " + slot
                        + ", which has been assigned since; read the property again");
            }
            checker.requireRoom(slot, bytes + growthBytes);
            Edit edit = new Edit(patch, growthBytes, swap);
            edit.swap();
            journal.record(edit);
        }

        private final class Edit implements ValueChange {
            private final Patch patch;
            private final Runnable exchange;
            private long growthBytes;

            Edit(Patch patch, long growthBytes, Runnable exchange) {
                this.patch = patch;
                this.growthBytes = growthBytes;
                this.exchange = exchange;
            }

            @Override
            public void swap() {
                exchange.run();
                bytes += growthBytes;
                growthBytes = -growthBytes;
            }

            @Override
            public void commit() {
                committed(slot, isCurrent() ? patch : null);
            }
        }
    }
}
