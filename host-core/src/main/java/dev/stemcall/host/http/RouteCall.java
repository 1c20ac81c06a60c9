package dev.stemcall.host.http;

import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.wire.Failure;
import io.netty.handler.codec.http.FullHttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a route's handler. Its response leaves only when the step's changes are committed. On the node's thread. */
public final class RouteCall implements HandlerCallback {
    private final ScriptThread thread;
    private final CompletableFuture<FullHttpResponse> response;

    private RouteCall(ScriptThread thread, CompletableFuture<FullHttpResponse> response) {
        this.thread = thread;
        this.response = response;
    }

    /** The handler is null if a reload has just removed the route. */
    public static void start(
            ScriptThread thread,
            @Nullable Binding handler,
            HttpRequest request,
            CompletableFuture<FullHttpResponse> response) {
        if (handler == null) {
            response.complete(RouteResponses.unavailable());
        } else if (!response.isDone()) {
            thread.startTrimmed(handler, new Object[] {request}, new RouteCall(thread, response));
        }
    }

    @Override
    public void succeeded(@Nullable Object value) {
        respond(RouteResponses.of(value), RouteResponses::unavailable);
    }

    @Override
    public void failed(Failure failure) {
        FullHttpResponse answer = RouteResponses.ofFailure(failure);
        respond(answer, () -> answer);
    }

    private void respond(FullHttpResponse answer, Supplier<FullHttpResponse> ifUndone) {
        var _ = thread.journal()
                .start(() -> CompletableFuture.completedFuture(answer))
                .whenComplete((_, undone) -> response.complete(undone == null ? answer : ifUndone.get()));
    }
}
