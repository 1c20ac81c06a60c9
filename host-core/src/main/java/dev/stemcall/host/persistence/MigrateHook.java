package dev.stemcall.host.persistence;

import dev.stemcall.host.api.SavedValues;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs the scripts' {@code migrate} hooks. They can't await, so their outcome is known at once. Between steps only. */
public final class MigrateHook {
    private final ScriptThread thread;
    private final List<Binding> hooks;

    public MigrateHook(ScriptThread thread, Bindings bindings) {
        this.thread = thread;
        this.hooks = bindings.of(Hook.MIGRATE);
    }

    /** Takes out of {@code old} what the hooks have dealt with. Throws a {@code Failure} if one fails, and that one takes nothing. */
    void run(WorldObject object, Map<String, @Nullable Object> old) {
        run(object, old, () -> {});
    }

    /** The same, but what the hooks do to the world is undone. */
    public void rehearse(WorldObject object, Map<String, @Nullable Object> old) {
        old.replaceAll((_, value) -> StoredValues.decode(StoredValues.encodeChecked(value)));
        run(object, old, thread.journal()::rollback);
    }

    private void run(WorldObject object, Map<String, @Nullable Object> old, Runnable inLastStep) {
        for (Binding hook : hooks) {
            if (old.isEmpty()) {
                return;
            }
            Map<String, @Nullable Object> before = new LinkedHashMap<>(old);
            CompletableFuture<@Nullable Failure> outcome = new CompletableFuture<>();
            thread.startSynchronous(
                    hook,
                    new Object[] {object, new OldValues(old)},
                    HandlerCallback.of(
                            _ -> {
                                inLastStep.run();
                                outcome.complete(null);
                            },
                            outcome::complete));
            Failure failure = outcome.join();
            if (failure != null) {
                old.putAll(before);
                throw failure.in("migrate failed");
            }
        }
    }

    private record OldValues(Map<String, @Nullable Object> values) implements SavedValues {
        @Override
        public int size() {
            return values.size();
        }

        @Override
        public List<String> keys() {
            return List.copyOf(values.keySet());
        }

        @Override
        public boolean has(String name) {
            return values.containsKey(name);
        }

        @Override
        public @Nullable Object get(String name) {
            return values.get(name);
        }

        @Override
        public boolean delete(String name) {
            return values.keySet().remove(name);
        }
    }
}
