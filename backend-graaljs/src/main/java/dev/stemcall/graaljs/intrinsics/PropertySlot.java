package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.js.runtime.objects.Null;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.ScalarValues;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The host's side of one property's accessors. A failure changes nothing, so the fallback can meet it again and report it. */
final class PropertySlot {
    private final Property property;
    private final @Nullable RecordType record;
    private final int index;

    PropertySlot(Property property, int index) {
        this.property = property;
        this.index = index;
        this.record = (property.type() instanceof NullableType nullable ? nullable.inner() : property.type())
                        instanceof RecordType type
                ? type
                : null;
    }

    /** The canonical value; or the script's own, if it has read this record before. Null if the read failed. */
    @TruffleBoundary
    @Nullable
    Object read(AccessorCache cell) {
        try {
            Object value = ((BaseObject) cell.subject).get(property);
            if (value == null) {
                return Null.instance;
            }
            Object known = AccessorCache.find(cell.records, index, value);
            return known == null ? value : known;
        } catch (RuntimeException failed) {
            return null;
        }
    }

    @TruffleBoundary
    void remember(AccessorCache cell, RecordValue source, Object value) {
        cell.records = AccessorCache.with(cell.records, index, source, value);
    }

    @TruffleBoundary
    boolean write(AccessorCache cell, Object value) {
        try {
            ScriptApi.assign((BaseObject) cell.subject, property, value);
            return true;
        } catch (RuntimeException failed) {
            return false;
        }
    }

    /** The array is used up. A Float in it is canonical already. */
    @TruffleBoundary
    boolean writeRecord(AccessorCache cell, Object[] fields) {
        RecordType type = Objects.requireNonNull(record);
        try {
            for (int i = 0; i < fields.length; i++) {
                if (!(fields[i] instanceof Float)) {
                    fields[i] = ScalarValues.canonical(type.fields().get(i).type(), fields[i]);
                }
            }
        } catch (BadValue failed) {
            return false;
        }
        return write(cell, new RecordValue(type, fields));
    }
}
