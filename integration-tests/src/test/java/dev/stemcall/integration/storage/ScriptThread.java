package dev.stemcall.integration.storage;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.storage.StorageThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Stands in for a node: one thread, on which all that waits goes on. */
final class ScriptThread implements StorageThread, AutoCloseable {
    final ExecutorService executor = Executors.newSingleThreadExecutor();

    @Override
    public <T> void whenDone(CompletionStage<T> future, BiConsumer<T, Throwable> resume) {
        future.whenCompleteAsync(resume, executor);
    }

    @Override
    public <T> CompletableFuture<T> start(Supplier<CompletableFuture<T>> operation) {
        return operation.get();
    }

    @Override
    public ScheduledExecutorService scheduler() {
        return ForkJoinPool.commonPool();
    }

    @Override
    public Clock clock() {
        return Clock.SYSTEM;
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
