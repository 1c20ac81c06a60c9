package dev.stemcall.groovy.api;

import dev.stemcall.groovy.execution.ScriptFailure;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The base of the generated {@code Game}, with the methods that only Groovy has. */
public abstract class GameApi extends ApiObject {
    protected GameApi(ConstructorToken seed) {
        super(seed);
    }

    /** The answer to a request. */
    public <T extends @Nullable Object> @Nullable T await(CompletionStage<T> future) {
        return apiClass.bridge.fibers().await(future);
    }

    /** Expects the closure, or the request that it returns, to fail with this code, and gives the failure. */
    public ScriptFailure fails(CharSequence code, Callable<?> action) throws Exception {
        try {
            if (action.call() instanceof CompletionStage<?> request) {
                await(request);
            }
        } catch (ScriptFailure failure) {
            if (!failure.getCode().contentEquals(code)) {
                throw new AssertionError("expected a failure with the code " + code + ", got " + failure.getCode()
                        + ": " + failure.getReason());
            }
            return failure;
        }
        throw new AssertionError("expected a failure with the code " + code
                + ", but nothing failed; for a one-way call, use game.nextFailure(client)");
    }
}
