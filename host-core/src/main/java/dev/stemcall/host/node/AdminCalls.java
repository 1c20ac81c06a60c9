package dev.stemcall.host.node;

import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Foreign;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs the {@code admin} handlers, which no client connection can reach. */
final class AdminCalls {
    private AdminCalls() {}

    /** On the node's thread. Gives the handler's result as JSON. */
    static CompletableFuture<String> run(Node node, String name, List<String> arguments) {
        CompletableFuture<String> result = new CompletableFuture<>();
        node.routes.whenOpen(() -> {
            Binding handler = node.bindings().find(Section.ADMIN, name);
            if (handler == null) {
                List<String> names = node.bindings().in(Section.ADMIN).stream()
                        .map(Binding::toString)
                        .sorted()
                        .toList();
                result.completeExceptionally(new Failure(
                        Code.UNKNOWN_CALL,
                        "there is no admin handler of that name; the scripts have "
                                + (names.isEmpty() ? "none" : String.join(", ", names))));
            } else if (handler.signature().parameters().size() != arguments.size()) {
                result.completeExceptionally(Failure.malformed(name + " takes "
                        + handler.signature().parameters().size() + " arguments, not " + arguments.size()));
            } else {
                node.thread.start(
                        handler,
                        arguments.toArray(),
                        HandlerCallback.of(value -> result.complete(json(value)), result::completeExceptionally));
            }
        });
        return result;
    }

    /** A JavaScript function that returns nothing gives undefined. */
    private static String json(@Nullable Object value) {
        boolean nothing =
                value instanceof Foreign foreign && foreign.description().equals("undefined");
        return new String(AnyJson.FORMAT.write(nothing ? null : value), StandardCharsets.UTF_8);
    }
}
