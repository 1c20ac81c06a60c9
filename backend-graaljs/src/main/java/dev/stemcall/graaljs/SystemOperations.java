package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.ScriptContext;
import org.graalvm.polyglot.Value;
import org.slf4j.event.Level;

/** What globals.js needs: the log, time and timers. */
final class SystemOperations {
    private static final long START_NANOS = System.nanoTime();
    private static final Object[] NO_ARGUMENTS = {};

    private SystemOperations() {}

    static void addTo(Operations operations, ScriptContext context, Gate gate) {
        operations.addAction(
                "system.log",
                (level, text) ->
                        context.log().atLevel(Level.valueOf((String) level)).log("{}", text));
        operations.add("system.now", () -> (System.nanoTime() - START_NANOS) / 1e6);

        operations.add(
                "system.after",
                (millis, entry, action) ->
                        context.after(Expect.millis("setTimeout", millis), handler(gate, entry, action)));
        operations.add(
                "system.every",
                (millis, entry, action) ->
                        context.every(Expect.millis("setInterval", millis), handler(gate, entry, action)));
        operations.addAction("system.cancel", timer -> ((Cancellable) timer).cancel());
    }

    private static Handler handler(Gate gate, Object entry, Object action) {
        Value function = Held.value(action);
        Gate.Entry timer = new Gate.Entry(Held.value(entry), () -> ScriptErrors.originOf(function, Origin.NONE), false);
        return (_, outcome) -> gate.run(timer, NO_ARGUMENTS, outcome);
    }
}
