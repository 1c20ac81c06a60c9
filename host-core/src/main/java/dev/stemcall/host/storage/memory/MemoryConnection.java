package dev.stemcall.host.storage.memory;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one store's operations on a {@link MemoryDatabase}, and injects its faults. Any thread. */
final class MemoryConnection {
    final MemoryDatabase database;
    volatile Supplier<MemoryStore.Fault> faults = () -> MemoryStore.Fault.NONE;
    volatile @Nullable String problem;
    private final Executor executor;
    private volatile boolean closed;
    private volatile boolean crashed;

    MemoryConnection(MemoryDatabase database, Executor executor) {
        this.database = database;
        this.executor = executor;
    }

    <T extends @Nullable Object> CompletableFuture<T> read(Supplier<T> operation) {
        return run(false, operation);
    }

    <T extends @Nullable Object> CompletableFuture<T> write(BooleanSupplier hasLease, Supplier<T> operation) {
        return run(true, () -> {
            if (!hasLease.getAsBoolean()) {
                throw new Failure(Code.UNAVAILABLE, "this node has lost its lease, and may not write");
            }
            return operation.get();
        });
    }

    private <T extends @Nullable Object> CompletableFuture<T> run(boolean writes, Supplier<T> operation) {
        if (closed) {
            return CompletableFuture.failedFuture(new Failure(Code.UNAVAILABLE, "storage is closed"));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        executor.execute(() -> {
            try {
                result.complete(attempt(writes, operation));
            } catch (RuntimeException failed) {
                result.completeExceptionally(failed);
            }
        });
        return result;
    }

    private <T extends @Nullable Object> T attempt(boolean writes, Supplier<T> operation) {
        synchronized (database) {
            MemoryStore.Fault fault = crashed ? MemoryStore.Fault.UNREACHABLE : faults.get();
            if (fault == MemoryStore.Fault.NONE) {
                problem = writes ? null : problem;
                return operation.get();
            }
            problem = "storage in memory: the database can't be reached";
            if (writes && fault == MemoryStore.Fault.ANSWER_LOST) {
                var _ = operation.get();
            }
            throw new Failure(
                    writes && fault != MemoryStore.Fault.UNREACHABLE ? Code.TIMEOUT : Code.UNAVAILABLE, problem);
        }
    }

    void lock(Optional<String> cluster) {
        synchronized (database) {
            if (database.lockHolders.values().stream().anyMatch(held -> held.isEmpty() || !held.equals(cluster))) {
                throw new Failure(Code.REFUSED, "storage in memory is in use by another host");
            }
            database.lockHolders.put(this, cluster);
        }
    }

    void close(boolean crash) {
        synchronized (database) {
            closed = true;
            crashed |= crash;
            database.lockHolders.remove(this);
        }
    }
}
