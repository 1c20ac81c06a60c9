package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a record of numbers and booleans; none for a lone number or boolean. Equal layouts share their code. */
record RecordLayout(List<Field> fields) {
    /** Null for any other type. */
    static @Nullable RecordLayout of(Type declared) {
        Type type = declared instanceof NullableType nullable ? nullable.inner() : declared;
        if (type instanceof RecordType record) {
            return record.fields().stream().allMatch(field -> isPrimitive(field.type()))
                    ? new RecordLayout(record.fields())
                    : null;
        }
        return isPrimitive(type) ? new RecordLayout(List.of()) : null;
    }

    private static boolean isPrimitive(Type type) {
        return type instanceof Scalar scalar
                && switch (scalar) {
                    case INT64, UINT64, STRING, HSTRING, ANY -> false;
                    default -> true;
                };
    }

    TruffleString[] names() {
        return fields.stream()
                .map(field -> Strings.fromJavaString(field.name()))
                .toArray(TruffleString[]::new);
    }
}
