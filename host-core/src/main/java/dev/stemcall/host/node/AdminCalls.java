package dev.stemcall.host.node;

import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.UnsupportedValue;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs the {@code admin} handlers, which no client connection can reach. */
final class AdminCalls {
    private AdminCalls() {}

    /** On the node's thread. Gives the handler's result as JSON. */
    static void run(
            ScriptThread thread,
            Bindings bindings,
            String name,
            List<String> arguments,
            CompletableFuture<String> result) {
        Binding handler = bindings.find(Section.ADMIN, name);
        if (handler == null) {
            List<String> names = bindings.in(Section.ADMIN).stream()
                    .map(Binding::toString)
                    .sorted()
                    .toList();
            result.completeExceptionally(new Failure(
                    Code.UNKNOWN_CALL,
                    "there is no admin handler with that name; the scripts have "
                            + (names.isEmpty() ? "none" : String.join(", ", names))));
        } else if (handler.signature().parameters().size() != arguments.size()) {
            result.completeExceptionally(Failure.malformed(name + " takes "
                    + handler.signature().parameters().size() + " arguments, not " + arguments.size()));
        } else {
            thread.start(
                    handler,
                    arguments.toArray(),
                    HandlerCallback.of(
                            value -> {
                                String json = json(value);
                                var _ = thread.journal()
                                        .start(() -> CompletableFuture.completedFuture(result.complete(json)));
                            },
                            result::completeExceptionally));
        }
    }

    /** A JavaScript function that returns nothing gives undefined. */
    private static String json(@Nullable Object value) {
        boolean nothing = value instanceof UnsupportedValue foreign
                && foreign.description().equals("undefined");
        return new String(AnyJson.FORMAT.write(nothing ? null : value), StandardCharsets.UTF_8);
    }
}
