package dev.stemcall.host.storage;

import dev.stemcall.host.backend.Resumer;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.ScriptThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@link ScriptStorage} needs of the thread that runs scripts. */
public interface StorageThread extends Resumer {
    /** Starts an operation if the step that is running commits. Operations start in order. */
    <T extends @Nullable Object> CompletableFuture<T> start(Supplier<CompletableFuture<T>> operation);

    /** Schedules by {@link #clock}. Any thread. */
    ScheduledExecutorService scheduler();

    Clock clock();

    static StorageThread of(ScriptThread thread) {
        return new StorageThread() {
            @Override
            public <T extends @Nullable Object> CompletableFuture<T> start(Supplier<CompletableFuture<T>> operation) {
                return thread.journal().start(operation);
            }

            @Override
            public <T extends @Nullable Object> void whenDone(
                    CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
                thread.callBack(future, resume);
            }

            @Override
            public ScheduledExecutorService scheduler() {
                return thread.loop();
            }

            @Override
            public Clock clock() {
                return thread.clock();
            }
        };
    }
}
