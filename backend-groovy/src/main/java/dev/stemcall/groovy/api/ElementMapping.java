package dev.stemcall.groovy.api;

import dev.stemcall.groovy.types.TypeNames;
import dev.stemcall.host.api.view.Mapping;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Converts what is inside an array or a dictionary that the host holds. */
record ElementMapping(Type type, FromHost values) implements Mapping {
    @Override
    public @Nullable Object fromHost(@Nullable Object canonical) {
        return values.frozen(type, canonical);
    }

    @Override
    public @Nullable Object toHost(@Nullable Object value) {
        return ToHost.value(value);
    }

    /** So {@code 7} finds {@code 7L}, and a GString its String. */
    @Override
    public @Nullable Object comparable(@Nullable Object value) {
        if ((value instanceof Integer || value instanceof Long)
                && TypeNames.withoutNull(type) instanceof Scalar scalar) {
            long number = ((Number) value).longValue();
            Class<?> wanted = TypeNames.classOf(scalar);
            if (wanted == long.class) {
                return number;
            } else if (wanted == BigInteger.class) {
                return BigInteger.valueOf(number);
            } else if (wanted == int.class && number == (int) number) {
                return (int) number;
            }
        }
        return ToHost.text(value);
    }
}
