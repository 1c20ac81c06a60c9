package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Turns functions into handlers. All that depends on the signature is worked out here, once. */
final class Binder {
    private final Realm realm;
    private final Gate gate;
    private final Packer packer;

    Binder(Realm realm, Gate gate, Packer packer) {
        this.realm = realm;
        this.gate = gate;
        this.packer = packer;
    }

    Handler bind(Value function, Signature signature, Origin origin) {
        Packing[] packings = signature.parameters().stream().map(packer::of).toArray(Packing[]::new);
        boolean unpacks = signature.parameters().stream()
                .anyMatch(parameter -> parameter instanceof Parameter.Api
                        || (parameter instanceof Parameter.Value value && !Packer.isPrimitive(value.type())));
        Type result = signature.result();
        Gate.Entry entry = new Gate.Entry(
                realm.call("entry", function, packings.length, unpacks, result != null),
                () -> origin,
                result == Scalar.ANY || result instanceof NullableType);
        return (arguments, outcome) -> {
            @Nullable Object[] packed = new Object[packings.length];
            for (int i = 0; i < packed.length; i++) {
                packed[i] = packings[i].pack(arguments[i]);
            }
            gate.run(entry, packed, outcome);
        };
    }
}
