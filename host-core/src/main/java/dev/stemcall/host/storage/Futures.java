package dev.stemcall.host.storage;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Passes outcomes from one future to another, without the CompletionException that chaining puts around an error. */
public final class Futures {
    private Futures() {}

    public static <T extends @Nullable Object> void forward(CompletableFuture<T> from, CompletableFuture<T> to) {
        var _ = from.whenComplete((value, error) -> settle(to, value, error));
    }

    static <T extends @Nullable Object> void settle(CompletableFuture<T> to, T value, @Nullable Throwable error) {
        if (error == null) {
            to.complete(value);
        } else {
            to.completeExceptionally(
                    error instanceof CompletionException && error.getCause() != null ? error.getCause() : error);
        }
    }
}
