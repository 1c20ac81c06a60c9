package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.ScriptContext;
import org.graalvm.polyglot.Value;

/** What time.js needs. */
final class TimeOperations {
    private static final Object[] NO_ARGUMENTS = {};

    private TimeOperations() {}

    static void addTo(Operations operations, ScriptContext context, ScriptEntry gate) {
        operations.add(
                "time.after",
                (millis, entry, action) -> Packer.number(
                        context.after(ArgumentChecks.millis("setTimeout", millis), handler(gate, entry, action))
                                .id()));
        operations.add(
                "time.every",
                (millis, entry, action) -> Packer.number(
                        context.every(ArgumentChecks.millis("setInterval", millis), handler(gate, entry, action))
                                .id()));
        operations.addAction("time.cancel", id -> context.cancelTimer(((Number) id).longValue()));
        operations.add("time.isManual", () -> context.hasManualDate());
        operations.add("time.offset", () -> Packer.number(context.dateOffsetMillis()));
    }

    private static Handler handler(ScriptEntry gate, Object entry, Object action) {
        Value function = OpaqueValue.value(action);
        ScriptEntry.Entry timer =
                gate.entry(OpaqueValue.value(entry), () -> ScriptErrors.originOf(function, Origin.NONE), false);
        return (_, outcome) -> gate.run(timer, NO_ARGUMENTS, outcome);
    }
}
