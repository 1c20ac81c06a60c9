package dev.stemcall.client.internal.realtime;

import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values that can be smoothed, as arrays of numbers. */
final class FloatComponents {
    private static final int QUATERNION_LANES = 4;

    private FloatComponents() {}

    /** Whether a wrong prediction of this type can be corrected gradually. */
    static boolean isCorrectable(Type type) {
        return type == Scalar.FLOAT32
                || type == Scalar.FLOAT64
                || type.equals(RecordType.VECTOR2)
                || type.equals(RecordType.VECTOR3);
    }

    static double[] of(@Nullable Object value) {
        Object[] numbers = value instanceof RecordValue record ? record.values() : new Object[] {value};
        return Arrays.stream(numbers)
                .mapToDouble(lane -> ((Number) lane).doubleValue())
                .toArray();
    }

    /** A vector, a quaternion, or for every type of number a Double. */
    static Object value(Type type, double[] lanes) {
        return type instanceof RecordType record
                ? new RecordValue(
                        record,
                        Arrays.stream(lanes).mapToObj(lane -> (float) lane).toArray())
                : lanes[0];
    }

    /** Computes {@code a + b * factor}. */
    static double[] plus(double[] a, double[] b, double factor) {
        double[] sum = new double[a.length];
        Arrays.setAll(sum, i -> a[i] + b[i] * factor);
        return sum;
    }

    static double length(double[] lanes) {
        return Math.sqrt(dot(lanes, lanes));
    }

    /** A quaternion takes the shorter way round, and keeps its length at 1. */
    static double[] between(double[] from, double[] to, double fraction) {
        if (from.length != QUATERNION_LANES) {
            return plus(from, plus(to, from, -1), fraction);
        }
        double[] mixed = plus(plus(from, from, -fraction), to, dot(from, to) < 0 ? -fraction : fraction);
        return length(mixed) > 0 ? plus(new double[QUATERNION_LANES], mixed, 1 / length(mixed)) : mixed;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
