package dev.stemcall.wire;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes canonical scalar and enum values, by the rules of the {@link Encoder}. */
public final class ScalarValues {
    private ScalarValues() {}

    /** The value of an enum, or of a scalar other than {@code any}. Throws {@link BadValue} for anything else. */
    public static Object canonical(Type type, @Nullable Object value) {
        if (type instanceof EnumType named) {
            return Objects.requireNonNull(named.member(Encoder.member(named, value)));
        } else if (type == Scalar.STRING || type == Scalar.HSTRING) {
            return Text.sendable(value);
        } else if (type == Scalar.BOOL && value instanceof Boolean) {
            return value;
        } else if (type instanceof Scalar scalar && scalar != Scalar.BOOL && scalar != Scalar.ANY) {
            return Numbers.canonical(scalar, value);
        }
        throw BadValue.expected(type, value);
    }

    /** Packs canonical {@code uint8} values into a {@code uint8[]}. */
    public static byte[] bytes(List<@Nullable Object> elements) {
        byte[] bytes = new byte[elements.size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Numbers.integer(Scalar.UINT8, elements.get(i));
        }
        return bytes;
    }
}
