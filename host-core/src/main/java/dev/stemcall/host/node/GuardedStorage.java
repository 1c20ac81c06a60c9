package dev.stemcall.host.node;

import dev.stemcall.host.api.Storage;
import dev.stemcall.host.execution.ScriptThread;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps storage from top-level code, so that a load which fails, or a mere check, writes nothing. */
record GuardedStorage(Storage storage, ScriptThread thread) implements Storage {
    private Storage guarded() {
        thread.requireCurrent();
        return storage;
    }

    @Override
    public CompletableFuture<@Nullable Object> get(String key) {
        return thread.trackWork(guarded().get(key));
    }

    @Override
    public CompletableFuture<@Nullable Void> put(String key, @Nullable Object value) {
        return thread.trackWork(guarded().put(key, value));
    }

    @Override
    public CompletableFuture<@Nullable Void> delete(String key) {
        return thread.trackWork(guarded().delete(key));
    }

    @Override
    public CompletableFuture<List<Entry>> list(String prefix, @Nullable String after, int limit) {
        return thread.trackWork(guarded().list(prefix, after, limit));
    }

    @Override
    public CompletableFuture<List<@Nullable Object>> update(
            List<String> keys, UnaryOperator<List<@Nullable Object>> change) {
        return thread.trackWork(guarded().update(keys, change));
    }
}
