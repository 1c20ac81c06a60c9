package dev.stemcall.graaljs;

import dev.stemcall.host.backend.ScriptContext;
import org.slf4j.event.Level;

/** What globals.js needs: the log and the time. */
final class SystemOperations {
    private static final long START_NANOS = System.nanoTime();

    private SystemOperations() {}

    static void addTo(Operations operations, ScriptContext context) {
        operations.addAction(
                "system.log",
                (level, text) ->
                        context.log().atLevel(Level.valueOf((String) level)).log("{}", text));
        operations.add("system.now", () -> (System.nanoTime() - START_NANOS) / 1e6 + context.dateOffsetMillis());
    }
}
