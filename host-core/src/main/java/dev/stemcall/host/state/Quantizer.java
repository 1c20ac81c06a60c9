package dev.stemcall.host.state;

import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Type;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns each float of a value with {@code Precision} into a count of steps. Immutable. */
public final class Quantizer {
    /** Twice the largest difference of two counts, zigzagged, is still exact in a double. */
    private static final double MAX_COUNT = 0x1p48;

    /** A count stands for {@code count * numerator / denominator}, which gives the nearest double for a decimal step. */
    public final double numerator;

    public final double denominator;
    public final int lanes;
    private final BigDecimal step;
    private final double stepsPerUnit;

    Quantizer(Type type, BigDecimal step) {
        int scale = Math.max(0, step.scale());
        this.step = step;
        this.numerator = step.movePointRight(scale).doubleValue();
        this.denominator = BigDecimal.ONE.movePointRight(scale).doubleValue();
        this.stepsPerUnit = denominator / numerator;
        this.lanes = lanesOf(type);
    }

    private static int lanesOf(Type type) {
        return type instanceof RecordType record
                ? record.fields().stream()
                        .mapToInt(field -> lanesOf(field.type()))
                        .sum()
                : 1;
    }

    /** Writes a canonical value's counts, and returns the index after the last. */
    public int count(@Nullable Object value, long[] counts, int at) {
        if (value instanceof RecordValue record) {
            int next = at;
            for (Object field : record.values()) {
                next = count(field, counts, next);
            }
            return next;
        }
        counts[at] = Math.round(((Number) Objects.requireNonNull(value)).doubleValue() * stepsPerUnit);
        return at + 1;
    }

    void requireInRange(@Nullable Object value) {
        if (value instanceof RecordValue record) {
            for (Object field : record.values()) {
                requireInRange(field);
            }
        } else if (Math.abs(((Number) Objects.requireNonNull(value)).doubleValue()) * stepsPerUnit > MAX_COUNT) {
            throw new BadValue(value + " is too large for Precision " + step.toPlainString() + ", which carries up to "
                    + MAX_COUNT / stepsPerUnit + "; use a larger Precision, or none");
        }
    }
}
