package dev.stemcall.wire;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Which numbers fit which types. Nothing may be lost, except that any number rounds to a float. */
final class Numbers {
    private static final double MAX_SAFE_INTEGER = 0x1p53 - 1;

    private Numbers() {}

    /** The canonical value of a numeric type. Throws {@link BadValue} if the value doesn't fit. */
    static Object canonical(Scalar type, @Nullable Object value) {
        return switch (type) {
            case FLOAT32 -> Float.valueOf(float32(value));
            case FLOAT64 -> Double.valueOf(float64(value));
            case UINT64 -> new BigInteger(Long.toUnsignedString(integer(type, value)));
            case UINT32, INT64, IDENT -> Long.valueOf(integer(type, value));
            default -> Integer.valueOf((int) integer(type, value));
        };
    }

    /** The value as an integer or an ident; a {@code uint64} as its bits. */
    static long integer(Scalar type, @Nullable Object value) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return inRange(type, ((Number) value).longValue());
        } else if (value instanceof BigInteger big) {
            return integer(type, big);
        } else if (value instanceof BigDecimal decimal) {
            if (decimal.stripTrailingZeros().scale() > 0) {
                throw BadValue.expected("a whole number for " + type, value);
            }
            return integer(type, decimal.toBigInteger());
        } else if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            if (real != Math.rint(real)) {
                throw BadValue.expected("a whole number for " + type, value);
            } else if (Math.abs(real) > MAX_SAFE_INTEGER) {
                throw new BadValue(value + " is too large to be an exact " + type + "; use a bigint or a long");
            }
            return inRange(type, (long) real);
        }
        throw BadValue.expected(type, value);
    }

    private static long integer(Scalar type, BigInteger value) {
        if (type == Scalar.UINT64 && value.signum() >= 0 && value.bitLength() <= 64) {
            return value.longValue();
        } else if (value.bitLength() > 63) {
            throw outOfRange(type, value);
        }
        return inRange(type, value.longValue());
    }

    private static long inRange(Scalar type, long value) {
        if (value < type.min() || value > type.max()) {
            throw outOfRange(type, value);
        }
        return value;
    }

    private static BadValue outOfRange(Scalar type, Number value) {
        String max = Long.toUnsignedString(type == Scalar.UINT64 ? -1 : type.max());
        return new BadValue(value + " is outside the range of " + type + ", " + type.min() + " to " + max);
    }

    static float float32(@Nullable Object value) {
        float rounded = value instanceof Number number ? number.floatValue() : Float.NaN;
        if (!Float.isFinite(rounded)) {
            throw BadValue.expected("a finite float32", value);
        }
        return rounded;
    }

    static double float64(@Nullable Object value) {
        double rounded = value instanceof Number number ? number.doubleValue() : Double.NaN;
        if (!Double.isFinite(rounded)) {
            throw BadValue.expected("a finite float64", value);
        }
        return rounded;
    }
}
