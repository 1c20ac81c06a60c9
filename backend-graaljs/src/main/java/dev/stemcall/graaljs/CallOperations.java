package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.wire.Field;
import java.util.List;

/** Tells calls.js which calls each kind of call object has. */
final class CallOperations {
    /** A call, with what its answer needs. */
    record Sendable(Call call, TypePacker result) {}

    private CallOperations() {}

    static void addTo(Operations operations, Contract contract, Packer packer) {
        operations.add(
                "calls.declared",
                route -> packer.untyped(contract.calls().stream()
                        .filter(Route.valueOf((String) route)::takes)
                        .map(call -> List.of(
                                call.name(),
                                new Sendable(
                                        call, call.result() == null ? TypePacker.AS_IT_IS : packer.of(call.result())),
                                call.parameters().size() <= Bridge.SLOTS
                                        && call.parameters().stream()
                                                .map(Field::type)
                                                .allMatch(Packer::isPrimitive)))
                        .toList()));
        operations.add("calls.unknown", (route, name) -> {
            throw Route.valueOf((String) route).noSuchCall((String) name, contract);
        });
    }
}
