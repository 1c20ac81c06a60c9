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
final class HandlerBinder {
    private final ScriptRealm realm;
    private final ScriptEntry gate;
    private final Packer packer;

    HandlerBinder(ScriptRealm realm, ScriptEntry gate, Packer packer) {
        this.realm = realm;
        this.gate = gate;
        this.packer = packer;
    }

    Handler bind(Value function, Signature signature, Origin origin) {
        TypePacker[] packings = signature.parameters().stream().map(packer::of).toArray(TypePacker[]::new);
        boolean unpacks = signature.parameters().stream()
                .anyMatch(parameter -> parameter instanceof Parameter.Api
                        || (parameter instanceof Parameter.Value value && !Packer.isPrimitive(value.type())));
        Type result = signature.result();
        ScriptEntry.Entry entry = gate.entry(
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
