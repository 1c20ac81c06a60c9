package dev.stemcall.host.api;

import dev.stemcall.contract.model.Call;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The implementation of {@code ClientCall}, {@code NodeCall} and the like. */
@FunctionalInterface
public interface Caller {
    /**
     * Encodes the arguments at once and keeps none of them.
     *
     * @return the answer to a request, or null for a one-way call
     */
    @Nullable
    CompletableFuture<@Nullable Object> send(Call call, @Nullable Object... arguments);
}
