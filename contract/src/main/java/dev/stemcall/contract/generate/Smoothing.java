package dev.stemcall.contract.generate;

import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;

/** Which properties a client can show between two updates. */
public final class Smoothing {
    private Smoothing() {}

    /** Whether the type is a float, an integer of up to 32 bits, a vector or a quaternion. */
    public static boolean appliesTo(Type type) {
        if (type instanceof Scalar scalar) {
            return scalar == Scalar.FLOAT32
                    || scalar == Scalar.FLOAT64
                    || (scalar.isInteger() && scalar.minBytes() <= Integer.BYTES);
        }
        return type instanceof RecordType record && RecordType.BUILT_IN.contains(record);
    }
}
