package dev.stemcall.host.state;

import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PatchOp;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Properties as nodes send them to each other. Each is its {@code int32} id, an {@code int32} byte count, and operations. No
 * operations at all stand for the zero value. Nodes may run different scripts, so a reader skips what it can't hold.
 */
public final class PropertyCodec {
    private static final long EVERYTHING = -1;

    private final Payloads payloads;

    public PropertyCodec(Payloads payloads) {
        this.payloads = payloads;
    }

    /** Every value, for a new home. */
    public byte[] encodeAll(Properties properties) {
        return encode(properties, EVERYTHING, _ -> true);
    }

    /** What a copy needs. */
    public byte[] encodeReplicated(Properties properties) {
        return encode(properties, EVERYTHING, slot -> slot.replicated);
    }

    /** What a copy needs that has this version. */
    public byte[] encodeChanges(Properties properties, long since) {
        return encode(properties, since, slot -> slot.replicated && properties.changedSince(slot, since));
    }

    private byte[] encode(Properties properties, long since, Predicate<Slot> which) {
        FrameBuffer buffer = payloads.borrow();
        WireWriter out = buffer.bytes();
        for (Slot slot : properties.layout().slots()) {
            if (which.test(slot)) {
                int start = out.int32(slot.property.id()).int32(0).size();
                if (!properties.isZero(slot)) {
                    properties.writeOperations(slot, since, buffer);
                }
                out.setInt32(start - Integer.BYTES, out.size() - start);
            }
        }
        byte[] bytes = out.toBytes();
        payloads.release(buffer);
        return bytes;
    }

    /** Returns whether this node's scripts could hold all values that are not zero. */
    public boolean apply(byte[] encoded, Properties properties) {
        boolean all = true;
        for (WireReader in = new WireReader(encoded); in.remaining() > 0; ) {
            Slot slot = properties.layout().find(in.int32());
            int size = in.int32();
            int start = in.skip(size);
            if (slot == null) {
                all &= size == 0;
            } else if (size == 0) {
                properties.store(slot, slot.zero);
            } else {
                all &= apply(new WireReader(encoded, start, start + size), slot, properties);
            }
        }
        return all;
    }

    /** A copy that has missed a value, such as an enum member that it doesn't know, may not fit the patches that follow. */
    private boolean apply(WireReader in, Slot slot, Properties properties) {
        try {
            while (in.remaining() > 0) {
                int operation = in.uint8();
                if (operation == PatchOp.WHOLE) {
                    properties.store(slot, read(slot.type, in));
                } else if (!patch(operation, in, slot, properties.view(slot))) {
                    return false;
                }
            }
            return true;
        } catch (Failure | BadValue | IndexOutOfBoundsException misfit) {
            return false;
        }
    }

    private boolean patch(int operation, WireReader in, Slot slot, @Nullable Object view) {
        if (view instanceof LiveList list && slot.collection instanceof ArrayType array) {
            int index = (int) in.varint();
            int removed = (int) in.varint();
            List<@Nullable Object> added = new ArrayList<>();
            for (long left = in.varint(); left > 0; left--) {
                added.add(read(array.element(), in));
            }
            list.splice(index, removed, added);
        } else if (view instanceof LiveMap map && slot.collection instanceof DictionaryType dictionary) {
            Object key = Objects.requireNonNull(read(dictionary.key(), in));
            var _ = operation == PatchOp.PUT ? map.put(key, read(dictionary.value(), in)) : map.remove(key);
        }
        return view != null;
    }

    private @Nullable Object read(Type type, WireReader in) {
        payloads.validator().next(type, in);
        return payloads.decoder().value(type, in, 0);
    }
}
