package dev.stemcall.host.sync;

import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The canonical value between two others. */
final class Interpolation {
    private Interpolation() {}

    /** Integers are rounded. A type that clients can't smooth keeps the first value. */
    static @Nullable Object between(Type type, @Nullable Object from, @Nullable Object to, double fraction) {
        if (from instanceof RecordValue first
                && to instanceof RecordValue second
                && RecordType.BUILT_IN.contains(type)) {
            return vector(first, second, fraction);
        } else if (type instanceof Scalar scalar
                && (scalar.isFloat() || (scalar.isInteger() && scalar.minBytes() <= Integer.BYTES))
                && from instanceof Number first
                && to instanceof Number second) {
            double value = first.doubleValue() + (second.doubleValue() - first.doubleValue()) * fraction;
            return switch (first) {
                case Float _ -> Float.valueOf((float) value);
                case Integer _ -> Integer.valueOf((int) Math.round(value));
                case Long _ -> Long.valueOf(Math.round(value));
                default -> Double.valueOf(value);
            };
        }
        return from;
    }

    /** A quaternion takes the shorter way round, and has a length of 1. */
    private static RecordValue vector(RecordValue from, RecordValue to, double fraction) {
        boolean rotation = from.type().equals(RecordType.QUATERNION);
        double[] first = lanes(from);
        double[] second = lanes(to);
        double weight = rotation && dot(first, second) < 0 ? -fraction : fraction;
        double[] mixed = new double[first.length];
        Arrays.setAll(mixed, i -> first[i] * (1 - fraction) + second[i] * weight);
        double length = rotation ? Math.sqrt(dot(mixed, mixed)) : 0;
        return new RecordValue(
                from.type(),
                Arrays.stream(mixed)
                        .mapToObj(lane -> (float) (length > 0 ? lane / length : lane))
                        .toArray());
    }

    private static double[] lanes(RecordValue vector) {
        return Arrays.stream(vector.values())
                .mapToDouble(lane -> (Float) Objects.requireNonNull(lane))
                .toArray();
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
