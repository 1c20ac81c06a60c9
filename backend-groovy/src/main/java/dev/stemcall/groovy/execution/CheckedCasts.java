package dev.stemcall.groovy.execution;

import dev.stemcall.wire.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Conversions to int and long for compiled scripts. A fraction is dropped, but a whole part that doesn't fit throws, in the
 * words of {@link Math}.
 */
public final class CheckedCasts {
    private static final BigDecimal BELOW_LONG =
            BigDecimal.valueOf(Long.MIN_VALUE).subtract(BigDecimal.ONE);
    private static final BigDecimal ABOVE_LONG =
            BigDecimal.valueOf(Long.MAX_VALUE).add(BigDecimal.ONE);

    private CheckedCasts() {}

    public static int toInt(float value) {
        return Math.toIntExact(toLong(value));
    }

    public static int toInt(double value) {
        return Math.toIntExact(toLong(value));
    }

    public static long toLong(float value) {
        return toLong((double) value);
    }

    public static long toLong(double value) {
        if (value >= -0x1p63 && value < 0x1p63) {
            return (long) value;
        }
        throw Double.isNaN(value) ? new ArithmeticException("NaN has no value as an int or a long") : overflow();
    }

    /** Gives back a handler's result, unless it is a number with a fraction. */
    public static @Nullable Object whole(@Nullable Object result) {
        boolean hasFraction = switch (result) {
            case BigDecimal decimal -> decimal.stripTrailingZeros().scale() > 0;
            case Number number -> Math.abs(number.doubleValue() % 1) > 0;
            case null, default -> false;
        };
        if (hasFraction) {
            throw new BadValue(
                    "the handler's result must be an integer, but is " + result + "; round it, or use intdiv");
        }
        return result;
    }

    /** Throws if the type is int or long, boxed or not, and the value is a number that is too large for it. */
    static void requireFit(@Nullable Object value, @Nullable Object type) {
        if (value instanceof Integer || !(value instanceof Number number)) {
            return;
        }
        if (type == int.class || type == Integer.class) {
            var _ = Math.toIntExact(wholePart(number));
        } else if (type == long.class || type == Long.class) {
            var _ = wholePart(number);
        }
    }

    private static long wholePart(Number number) {
        return switch (number) {
            case Long whole -> whole;
            case Double _, Float _ -> toLong(number.doubleValue());
            case BigInteger big when big.bitLength() >= Long.SIZE -> throw overflow();
            case BigDecimal decimal
            when decimal.compareTo(BELOW_LONG) <= 0 || decimal.compareTo(ABOVE_LONG) >= 0 -> throw overflow();
            default -> number.longValue();
        };
    }

    private static ArithmeticException overflow() {
        return new ArithmeticException("long overflow");
    }
}
