package dev.stemcall.host.transaction;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The changes and effects of the step that is running, in order. Belongs to the node's thread. */
public final class Journal {
    private final List<Effect> effects = new ArrayList<>();
    private boolean open;

    public void begin() {
        open = true;
    }

    public boolean isOpen() {
        return open;
    }

    /** Adds to the step. Outside a step, the effect is committed at once. */
    public void record(Effect effect) {
        if (open) {
            effects.add(effect);
        } else {
            effect.commit();
        }
    }

    /** Runs a task if the step commits. */
    public void onCommit(Runnable task) {
        record(Effect.of(task, () -> {}));
    }

    /** Starts an operation outside the node, such as a storage write or a fetch, if the step commits. */
    public <T extends @Nullable Object> CompletableFuture<T> start(Supplier<CompletableFuture<T>> operation) {
        CompletableFuture<T> result = new CompletableFuture<>();
        record(Effect.of(() -> forward(operation, result), () -> result.completeExceptionally(new Undone())));
        return result;
    }

    private static <T extends @Nullable Object> void forward(
            Supplier<CompletableFuture<T>> operation, CompletableFuture<T> result) {
        try {
            var _ = operation.get().whenComplete((value, error) -> {
                var _ = error == null ? result.complete(value) : result.completeExceptionally(error);
            });
        } catch (RuntimeException refused) {
            result.completeExceptionally(refused);
        }
    }

    /** Ends the step, and publishes what it did. Does nothing if no step is open. */
    public void commit() {
        open = false;
        try {
            effects.forEach(Effect::commit);
        } finally {
            effects.clear();
        }
    }

    /** Ends the step, and takes back what it did. Does nothing if no step is open. */
    public void rollback() {
        open = false;
        try {
            effects.reversed().forEach(Effect::undo);
        } finally {
            effects.clear();
        }
    }
}
