package dev.stemcall.host.world;

import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Signatures;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.ZeroValue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One object's property values. A collection is kept as its live view. */
public final class Properties {
    /** Room in a frame for the object's id and a property's id and size. */
    private static final int FRAMING_BYTES = 16;

    private final WorldObject object;
    private final World world;
    private Layout layout;

    /** Null stands for the zero value until that is first read. */
    private @Nullable Object[] values;

    private @Nullable BitSet changed;

    Properties(WorldObject object, World world, Layout layout) {
        this.object = object;
        this.world = world;
        this.layout = layout;
        this.values = new Object[layout.size()];
    }

    Layout layout() {
        return layout;
    }

    @Nullable
    Object get(Property property) {
        int slot = slotOf(property);
        if (values[slot] == null && !mayBeNull(property.type())) {
            values[slot] = viewed(layout.at(slot), check(layout.at(slot), ZeroValue.of(property.type())));
        }
        return values[slot];
    }

    void set(Property property, @Nullable Object value) {
        int slot = slotOf(property);
        store(slot, check(layout.at(slot), value));
    }

    private void store(int slot, Checked checked) {
        Object old = values[slot] == null ? ZeroValue.of(layout.at(slot).type()) : values[slot];
        values[slot] = viewed(layout.at(slot), checked);
        if (layout.at(slot).sync() != Sync.NONE && !isSame(layout.at(slot).type(), old, values[slot])) {
            markChanged(slot);
        }
    }

    /** Dictionaries that are equal may still differ in order, which a client sees. */
    private boolean isSame(Type type, @Nullable Object one, @Nullable Object other) {
        return Objects.equals(one, other)
                && (type.fixedSize()
                        || type instanceof Scalar
                        || Arrays.equals(bytesOf(type, one), bytesOf(type, other)));
    }

    private byte[] bytesOf(Type type, @Nullable Object value) {
        FrameBuffer out = world.payloads().borrow();
        out.encoder().value(type, value, out.bytes(), 0);
        byte[] bytes = out.bytes().toBytes();
        world.payloads().release(out);
        return bytes;
    }

    /** The value as it is kept: null for one that was never touched. */
    @Nullable
    Object at(int slot) {
        return values[slot];
    }

    /** Appends a property as frames carry it: its id, its size and its value. */
    void write(int slot, FrameBuffer out) {
        Property property = layout.at(slot);
        int start = out.bytes().int32(property.id()).int32(0).size();
        out.encoder().value(property.type(), get(property), out.bytes(), 0);
        out.bytes().setInt32(start - 4, out.bytes().size() - start);
    }

    /** The slots whose properties reach clients. */
    public BitSet syncedSlots() {
        return slots(slot -> layout.at(slot).sync() != Sync.NONE);
    }

    /** The synced values that have been touched, for {@link #replace} on a copy. */
    public byte[] encodeSynced() {
        return encode(slots(slot -> values[slot] != null && layout.at(slot).sync() != Sync.NONE));
    }

    /** Every value that is not zero, for {@link #replace} at a new home. */
    public byte[] encodeAll() {
        return encode(slots(slot -> !isZero(slot)));
    }

    public byte[] encode(BitSet slots) {
        FrameBuffer out = world.payloads().borrow();
        slots.stream().forEach(slot -> write(slot, out));
        byte[] bytes = out.bytes().toBytes();
        world.payloads().release(out);
        return bytes;
    }

    private BitSet slots(IntPredicate which) {
        BitSet slots = new BitSet();
        IntStream.range(0, values.length).filter(which).forEach(slots::set);
        return slots;
    }

    /** Takes values from another node, and returns whether this node's scripts could hold them all. */
    public boolean update(byte[] encoded) {
        return read(encoded, new BitSet());
    }

    /** As {@link #update}, and puts all others back to zero. */
    public boolean replace(byte[] encoded) {
        BitSet others = slots(slot -> values[slot] != null);
        boolean all = read(encoded, others);
        others.stream()
                .forEach(slot ->
                        set(layout.at(slot), ZeroValue.of(layout.at(slot).type())));
        return all;
    }

    private boolean read(byte[] encoded, BitSet unread) {
        boolean all = true;
        for (WireReader in = new WireReader(encoded); in.remaining() > 0; ) {
            int slot = layout.slotOf(in.int32());
            int size = in.int32();
            int start = in.skip(size);
            if (slot >= 0 && read(slot, new WireReader(encoded, start, start + size))) {
                unread.clear(slot);
            } else {
                all = false;
            }
        }
        return all;
    }

    private boolean read(int slot, WireReader value) {
        Type type = layout.at(slot).type();
        int size = value.remaining();
        try {
            world.payloads().validator().value(type, value, 0);
        } catch (Failure unknownMember) {
            return false;
        }
        store(slot, new Checked(world.payloads().decoder().value(type, value, 0), size));
        return true;
    }

    private static boolean mayBeNull(Type type) {
        return type instanceof NullableType || type == Scalar.ANY;
    }

    private int slotOf(Property property) {
        int slot = layout.slotOf(property.id());
        if (slot < 0) {
            throw new IllegalStateException(layout.kind().name() + " has no property " + property + " of type "
                    + property.type() + " in the scripts that are now loaded");
        }
        return slot;
    }

    private Checked check(Property property, @Nullable Object value) {
        Checked checked = checkPart(property, property.type(), value);
        requireRoom(property, checked.bytes());
        return checked;
    }

    Checked checkPart(Property property, Type type, @Nullable Object value) {
        try {
            return Checked.of(type, value, world.payloads());
        } catch (BadValue bad) {
            throw bad.under(property.toString());
        }
    }

    private void requireRoom(Property property, long bytes) {
        int ceiling = world.payloads().ceiling();
        if (property.sync() != Sync.NONE && bytes > ceiling - FRAMING_BYTES) {
            throw new BadValue(property + " would take " + bytes
                    + " bytes, but a synced value must fit limits.max_payload_bytes, " + ceiling);
        }
    }

    private @Nullable Object viewed(Property property, Checked checked) {
        Type type = property.type() instanceof NullableType nullable ? nullable.inner() : property.type();
        Object value = checked.value();
        if (value != null && type instanceof ArrayType) {
            return new LiveList(new ViewGuard(this, property, checked.bytes()), value);
        } else if (value instanceof Map<?, ?> pairs && type instanceof DictionaryType) {
            return new LiveMap(new ViewGuard(this, property, checked.bytes()), pairs);
        }
        return value;
    }

    /** Lets a view change to this size, or throws. */
    @SuppressWarnings("ReferenceEquality") // An equal view that has been replaced is not the property any more.
    void allowChange(Property property, Object view, long bytes) {
        object.requireHome("changing " + property);
        int slot = layout.slotOf(property.id());
        if (slot < 0 || values[slot] != view) {
            throw new IllegalStateException("this is an earlier value of " + property
                    + ", which has been assigned since; read the property again");
        }
        requireRoom(layout.at(slot), bytes);
        markChanged(slot);
    }

    /** The declaration as it is now, whose enums may have gained members since a view was made. */
    Property current(Property property) {
        int slot = layout.slotOf(property.id());
        return slot < 0 ? property : layout.at(slot);
    }

    private void markChanged(int slot) {
        if (layout.at(slot).sync() != Sync.NONE && object.exists()) {
            if (changed == null) {
                changed = new BitSet();
                world.sight().changed(object);
            }
            changed.set(slot);
        }
    }

    /** The slots that have changed since this was last called. */
    BitSet takeChanged() {
        BitSet taken = changed == null ? new BitSet() : changed;
        changed = null;
        return taken;
    }

    /** Reports each value that is not zero and that the next layout could not hold. */
    void findLosses(Layout next, BiConsumer<Property, String> lost) {
        for (int slot = 0; slot < values.length; slot++) {
            String why = whyLost(slot, next);
            if (why != null && !isZero(slot)) {
                lost.accept(layout.at(slot), why);
            }
        }
    }

    private boolean isZero(int slot) {
        Object value = values[slot];
        Type type = layout.at(slot).type();
        return value == null
                || ((type instanceof ArrayType && value instanceof List<?> list)
                        ? list.isEmpty()
                        : value.equals(ZeroValue.of(type)));
    }

    private @Nullable String whyLost(int slot, Layout next) {
        Property old = layout.at(slot);
        int nextSlot = next.slotOf(old.id());
        if (nextSlot < 0) {
            return next.kind().property(old.name()).isPresent() ? "changes its type" : "is removed";
        }
        Property property = next.at(nextSlot);
        try {
            // Equal ids mean equal types, but for the members of enums, which a signature marks with a colon.
            if (values[slot] != null
                    && (property.sync() != old.sync()
                            || Signatures.spell(property.type()).contains(":"))) {
                check(property, values[slot]);
            }
            return null;
        } catch (BadValue bad) {
            return "can no longer hold its values (" + bad.getMessage() + ")";
        }
    }

    /** Moves to a reloaded declaration, keeping every value that it can hold. No change may be pending. */
    void migrate(Layout next) {
        Layout old = layout;
        @Nullable Object[] moved = new Object[next.size()];
        BitSet resend = new BitSet();
        for (int slot = 0; slot < values.length; slot++) {
            int nextSlot = next.slotOf(old.at(slot).id());
            if (nextSlot >= 0 && values[slot] != null) {
                boolean kept = whyLost(slot, next) == null;
                moved[nextSlot] = kept ? values[slot] : null;
                resend.set(
                        nextSlot,
                        !kept || next.at(nextSlot).sync() != old.at(slot).sync());
            }
        }
        layout = next;
        values = moved;
        resend.stream().forEach(this::markChanged);
    }
}
