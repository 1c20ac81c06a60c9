package dev.stemcall.client.internal.sync;

import dev.stemcall.contract.model.Property;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.ValueForm;
import dev.stemcall.wire.WireReader;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * How one property of a kind travels, as a Kind frame says.
 *
 * @param property null if this client doesn't declare it
 * @param size the bytes of a Fixed value, or the lanes of a Quantized one
 */
record PropertyEncoding(@Nullable Property property, int form, int size, double numerator, double denominator) {
    /** Reads the form and its parameters. */
    static PropertyEncoding read(WireReader in, @Nullable Property property) {
        int form = in.uint8();
        return switch (form) {
            case ValueForm.FIXED ->
                new PropertyEncoding(property, form, (int) Math.min(in.varint(), Integer.MAX_VALUE), 1, 1);
            case ValueForm.VARIABLE -> new PropertyEncoding(property, form, 0, 1, 1);
            case ValueForm.QUANTIZED -> {
                int lanes = in.uint8();
                if (lanes == 0 || (property != null && lanes != floatsIn(property.type()))) {
                    throw Failure.malformed("a property's number of floats doesn't match its type");
                }
                yield new PropertyEncoding(property, form, lanes, positive(in), positive(in));
            }
            default -> throw Failure.malformed("a property's form is unknown");
        };
    }

    /** The value that these counts of steps stand for. */
    Object dequantize(Type type, PrimitiveIterator.OfLong counts) {
        if (type instanceof RecordType record) {
            Object[] fields = new Object[record.fields().size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = dequantize(record.fields().get(i).type(), counts);
            }
            return new RecordValue(record, fields);
        }
        double exact = counts.nextLong() * numerator / denominator;
        Number value = type == Scalar.FLOAT32 ? (Number) (float) exact : (Number) exact;
        if (!Double.isFinite(value.doubleValue())) {
            throw Failure.malformed("a quantized float is infinite");
        }
        return value;
    }

    /** NaN if the type holds anything but floats. */
    private static double floatsIn(Type type) {
        if (type instanceof RecordType record && record.isStruct()) {
            return record.fields().stream()
                    .mapToDouble(field -> floatsIn(field.type()))
                    .sum();
        }
        return type == Scalar.FLOAT32 || type == Scalar.FLOAT64 ? 1 : Double.NaN;
    }

    private static double positive(WireReader in) {
        double value = Double.longBitsToDouble(in.int64());
        if (value > 0 && Double.isFinite(value)) {
            return value;
        }
        throw Failure.malformed("a property's precision is not a positive number");
    }
}
