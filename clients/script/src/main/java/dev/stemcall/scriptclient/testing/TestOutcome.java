package dev.stemcall.scriptclient.testing;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.wire.Failure;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Receives one test's result. What a test throws is its result, so it is kept from the log. Belongs to the script thread. */
final class TestOutcome implements HandlerCallback {
    private final CompletableFuture<Optional<Problem>> result = new CompletableFuture<>();
    private final Binding test;
    private @Nullable Throwable thrown;

    TestOutcome(Binding test) {
        this.test = test;
    }

    Binding watched() {
        Handler handler = (arguments, outcome) -> test.handler().run(arguments, new Outcome() {
            @Override
            public void succeed(@Nullable Object value) {
                outcome.succeed(null);
            }

            @Override
            public void fail(Throwable error) {
                thrown = error;
                outcome.fail(new Refusal(String.valueOf(error.getMessage())));
            }
        });
        return new Binding(handler, test.scope(), test.signature(), test.origin());
    }

    /** From any other thread. A test that never ends is given up after {@code timeouts.async_ms}. */
    Optional<Problem> await() {
        return result.join();
    }

    @Override
    public void succeeded(@Nullable Object value) {
        result.complete(Optional.empty());
    }

    @Override
    public void failed(Failure failure) {
        Origin origin = test.origin();
        StringBuilder message = new StringBuilder(failure.reason().replace(origin + ": ", ""));
        if (thrown instanceof ScriptError error && !error.origin().equals(Origin.NONE)) {
            origin = error.origin();
            if (error.scriptStack().size() > 1) {
                error.scriptStack().forEach(frame -> message.append("\n  at ").append(frame));
            }
        }
        result.complete(Optional.of(new Problem(origin, message.toString())));
    }
}
