package dev.stemcall.wire;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A type's value when every default is ignored: zero, empty, null or an enum's first member. */
public final class ZeroValue {
    private ZeroValue() {}

    /** A new canonical value of the type. */
    public static @Nullable Object of(Type type) {
        if (type instanceof RecordType record) {
            return new RecordValue(
                    record,
                    record.fields().stream().map(field -> of(field.type())).toArray());
        } else if (type instanceof EnumType named) {
            return named.members().keySet().iterator().next();
        } else if (type instanceof ArrayType array) {
            return array.isBytes() ? new byte[0] : new ArrayList<>();
        } else if (type instanceof DictionaryType) {
            return new LinkedHashMap<>();
        } else if (type instanceof Scalar scalar) {
            return switch (scalar) {
                case BOOL -> false;
                case INT8, UINT8, INT16, UINT16, INT32 -> 0;
                case UINT32, INT64, IDENT -> 0L;
                case UINT64 -> BigInteger.ZERO;
                case FLOAT32 -> 0f;
                case FLOAT64 -> 0d;
                case STRING, HSTRING -> "";
                case ANY -> null;
            };
        }
        return null;
    }
}
