package dev.stemcall.host.state;

import dev.stemcall.contract.model.Sync;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks what scripts assign, and makes it canonical. The codec defines the rules. Common values that are plainly right
 * skip it, and anything doubtful goes through it, so it also words every error. Belongs to the node's thread.
 */
public final class Values {
    /** Room in a frame for naming the object and the property. */
    private static final int FRAMING_BYTES = 16;

    /** A text this short fits any ceiling that a frame's own fields do. */
    private static final int SHORT_TEXT_CHARS = 64;

    private static final int MAX_SAVED_BYTES = 4 << 20;

    private final Payloads payloads;

    /** The size on the wire of the value that was checked last. */
    private int size;

    public Values(Payloads payloads) {
        this.payloads = payloads;
    }

    Payloads payloads() {
        return payloads;
    }

    /** A whole value of the property. Throws {@code BadValue}. */
    public @Nullable Object check(Slot slot, @Nullable Object value) {
        Object canonical = checkPart(slot, slot.type, value);
        requireRoom(slot, size);
        if (slot.quantizer != null) {
            try {
                slot.quantizer.requireInRange(canonical);
            } catch (BadValue bad) {
                throw bad.under(slot.toString());
            }
        }
        return canonical;
    }

    @Nullable
    Object checkPart(Slot slot, Type type, @Nullable Object value) {
        Object simple = simple(type, value);
        if (simple != null) {
            size = type.minBytes() + (type == Scalar.STRING ? ((String) simple).length() : 0);
            return simple;
        }
        FrameBuffer scratch = payloads.borrow();
        WireWriter out = scratch.bytes();
        try {
            scratch.encoder().value(type, value, out, 0);
            size = out.size();
            return payloads.decoder().value(type, new WireReader(out.array(), 0, size), 0);
        } catch (BadValue bad) {
            throw bad.under(slot.toString());
        } finally {
            payloads.release(scratch);
        }
    }

    /** The size on the wire of a canonical value. */
    int sizeOf(Slot slot, Type type, @Nullable Object value) {
        if (type.fixedSize()) {
            return type.minBytes();
        }
        checkPart(slot, type, value);
        return size;
    }

    void requireRoom(Slot slot, long bytes) {
        if (bytes > MAX_SAVED_BYTES && slot.saved) {
            throw new BadValue(slot + " would take " + bytes + " bytes, but a saved value may take " + MAX_SAVED_BYTES);
        }
        if (bytes > payloads.ceiling() - FRAMING_BYTES && slot.property.sync() != Sync.NONE) {
            throw new BadValue(slot + " would take " + bytes + " bytes, but a synced value may take at most "
                    + payloads.ceiling() + " (limits.max_payload_bytes)");
        }
    }

    /** The canonical value, or null if the codec has to decide. */
    private static @Nullable Object simple(Type type, @Nullable Object value) {
        if (type instanceof Scalar scalar) {
            return scalar(scalar, value);
        } else if (type instanceof RecordType record && record.isStruct()) {
            return struct(record, value);
        }
        return null;
    }

    private static @Nullable Object scalar(Scalar type, @Nullable Object value) {
        return switch (type) {
            case BOOL -> value instanceof Boolean ? value : null;
            case FLOAT32 ->
                value instanceof Float real
                        ? (Float.isFinite(real) ? value : null)
                        : value instanceof Number number && Float.isFinite(number.floatValue())
                                ? number.floatValue()
                                : null;
            case FLOAT64 ->
                value instanceof Number number && Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
            case INT8, UINT8, INT16, UINT16, INT32 ->
                value instanceof Integer whole && whole >= type.min() && whole <= type.max() ? value : null;
            case UINT32, INT64, IDENT ->
                (value instanceof Integer || value instanceof Long)
                                && ((Number) value).longValue() >= type.min()
                                && ((Number) value).longValue() <= type.max()
                        ? ((Number) value).longValue()
                        : null;
            case STRING -> value instanceof String text && isShortAscii(text) ? value : null;
            case UINT64, HSTRING, ANY -> null;
        };
    }

    private static boolean isShortAscii(String text) {
        boolean ascii = text.length() <= SHORT_TEXT_CHARS;
        for (int i = 0; ascii && i < text.length(); i++) {
            ascii = text.charAt(i) > 0 && text.charAt(i) < 0x80;
        }
        return ascii;
    }

    @SuppressWarnings("ReferenceEquality") // A value that is canonical already is kept as it is.
    private static @Nullable Object struct(RecordType type, @Nullable Object value) {
        List<Field> fields = type.fields();
        if (value instanceof RecordValue record && record.type() == type && record.values().length == fields.size()) {
            @Nullable Object[] given = record.values();
            @Nullable Object[] checked = given;
            for (int i = 0; i < given.length; i++) {
                Object field = simple(fields.get(i).type(), given[i]);
                if (field == null) {
                    return null;
                } else if (field != given[i]) {
                    checked = checked == given ? given.clone() : checked;
                    checked[i] = field;
                }
            }
            return checked == given ? record : new RecordValue(type, checked);
        } else if (value instanceof Map<?, ?> map && map.size() == fields.size()) {
            @Nullable Object[] checked = new Object[fields.size()];
            for (int i = 0; i < checked.length; i++) {
                checked[i] = simple(fields.get(i).type(), map.get(fields.get(i).name()));
                if (checked[i] == null) {
                    return null;
                }
            }
            return new RecordValue(type, checked);
        }
        return null;
    }

    /** Whether a client could not tell two canonical values apart. The order of a dictionary counts. */
    @SuppressWarnings("ReferenceEquality")
    static boolean same(@Nullable Object one, @Nullable Object other) {
        if (one == other) {
            return true;
        } else if (one instanceof RecordValue a && other instanceof RecordValue b) {
            boolean same = a.values().length == b.values().length;
            for (int i = 0; same && i < a.values().length; i++) {
                same = same(a.values()[i], b.values()[i]);
            }
            return same;
        } else if (one instanceof Number || one instanceof String) {
            return one.equals(other);
        } else if (one instanceof List<?> a && other instanceof List<?> b) {
            return same(a, b);
        } else if (one instanceof Map<?, ?> a && other instanceof Map<?, ?> b) {
            return same(a.keySet(), b.keySet()) && same(a.values(), b.values());
        } else if (one instanceof List<?> list && other instanceof byte[] bytes) {
            return list.isEmpty() && bytes.length == 0;
        }
        return Objects.deepEquals(one, other);
    }

    private static boolean same(Collection<?> one, Collection<?> other) {
        boolean same = one.size() == other.size();
        Iterator<?> others = other.iterator();
        for (Iterator<?> ones = one.iterator(); same && ones.hasNext(); ) {
            same = same(ones.next(), others.next());
        }
        return same;
    }
}
