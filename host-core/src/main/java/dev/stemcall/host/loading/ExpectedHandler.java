package dev.stemcall.host.loading;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import java.util.ArrayList;
import java.util.List;

/** A handler that a tag requires, or a relay's optional guard. */
record ExpectedHandler(Signature signature, Origin tag, boolean required) {
    static List<ExpectedHandler> allOf(Contract contract) {
        List<ExpectedHandler> all = new ArrayList<>();
        for (Call call : contract.calls()) {
            Signature.sectionsOf(call)
                    .forEach(section ->
                            all.add(new ExpectedHandler(Signature.of(section, call, contract), call.origin(), true)));
            if (call.relayable()) {
                all.add(new ExpectedHandler(Signature.of(Section.RELAY, call, contract), call.origin(), false));
            }
        }
        contract.timers()
                .forEach(timer -> all.add(new ExpectedHandler(Signature.of(timer, contract), timer.origin(), true)));
        contract.routes().forEach(route -> all.add(new ExpectedHandler(Signature.of(route), route.origin(), true)));
        return all;
    }

    Section section() {
        return signature.section();
    }
}
