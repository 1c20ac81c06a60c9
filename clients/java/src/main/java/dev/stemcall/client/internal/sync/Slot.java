package dev.stemcall.client.internal.sync;

import dev.stemcall.contract.model.Property;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PatchOp;
import dev.stemcall.wire.ValueForm;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.ZeroValue;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One property of one object, as the frames so far have left it: what the next patch or difference applies to. */
final class Slot {
    private static final long MAX_COUNT = 1L << 48;
    private static final long[] NO_COUNTS = {};

    private final PropertyEncoding column;
    private final long[] counts;
    private @Nullable Object value;
    /** The host's value is one that this client could not read, so patches have nothing to apply to. */
    private boolean stale;

    Slot(PropertyEncoding column) {
        this.column = column;
        this.counts = column.form() == ValueForm.QUANTIZED ? new long[column.size()] : NO_COUNTS;
        zero();
    }

    @Nullable
    Property property() {
        return column.property();
    }

    @Nullable
    Object value() {
        return value;
    }

    boolean isStale() {
        return stale;
    }

    void zero() {
        Property property = column.property();
        value = property == null ? null : ZeroValue.of(property.type());
        Arrays.fill(counts, 0);
        stale = false;
    }

    /**
     * Moves the reader past one value, and returns whether this slot took it.
     *
     * @param unreadable is told of a value that breaks its type's rules
     */
    boolean read(WireReader in, ValueReader values, BiConsumer<Property, Failure> unreadable) {
        Property property = column.property();
        if (column.form() == ValueForm.QUANTIZED) {
            readCounts(in);
            if (property != null) {
                value = column.dequantize(property.type(), Arrays.stream(counts).iterator());
            }
            return property != null;
        }
        boolean fixed = column.form() == ValueForm.FIXED;
        int size = fixed ? column.size() : (int) Math.min(in.varint(), Integer.MAX_VALUE);
        int start = in.skip(size);
        if (property == null || (stale && !fixed && (size == 0 || in.array()[start] != PatchOp.WHOLE))) {
            return false;
        }
        WireReader bytes = new WireReader(in.array(), start, start + size);
        try {
            value = fixed ? values.fixed(property.type(), bytes) : values.patched(property.type(), value, bytes);
            stale = false;
        } catch (ValueReader.Unreadable broken) {
            stale = true;
            unreadable.accept(property, broken.in("property " + property));
        }
        return !stale;
    }

    private void readCounts(WireReader in) {
        long first = in.varint();
        boolean absolute = (first & 1) == 1;
        for (int lane = 0; lane < counts.length; lane++) {
            long zigzag = lane == 0 ? first >>> 1 : in.varint();
            counts[lane] = (absolute ? 0 : counts[lane]) + ((zigzag >>> 1) ^ -(zigzag & 1));
            if (Math.abs(counts[lane]) > MAX_COUNT) {
                throw Failure.malformed("a quantized float's count is over 2^48");
            }
        }
    }
}
