package dev.stemcall.host.storage;

import dev.stemcall.host.transaction.StepUndone;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts one node's unfinished operations, and refuses more than the limits allow. Any thread, under its lock. */
final class PendingOperations {
    private int operations;
    private long bytes;
    private long finished;
    private long failedWrites;
    private CompletableFuture<@Nullable Void> empty = CompletableFuture.completedFuture(null);

    /** Starts the operation if there is room, and counts it until it is done. */
    <T extends @Nullable Object> CompletableFuture<T> admit(
            long size, boolean write, Supplier<CompletableFuture<T>> operation) {
        if (!add(size)) {
            countFailure(write);
            return CompletableFuture.failedFuture(new Failure(
                    Code.RATE_LIMITED,
                    "storage is over its limit of " + StorageLimits.MAX_QUEUED_OPERATIONS + " unfinished operations or "
                            + StorageLimits.MAX_QUEUED_BYTES + " bytes; await some before starting more"));
        }
        CompletableFuture<T> started;
        try {
            started = operation.get();
        } catch (RuntimeException | Error refused) {
            remove(size);
            throw refused;
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        var _ = started.whenComplete((value, error) -> {
            countFailure(write && isStorageFault(error));
            remove(size);
            Futures.settle(result, value, error);
        });
        return result;
    }

    /** A step that is undone, or an update that its function rejects, has lost nothing. */
    private static boolean isStorageFault(@Nullable Throwable error) {
        Throwable cause = error instanceof CompletionException ? error.getCause() : error;
        return cause instanceof Failure failure && failure.code() != Code.REFUSED && !(failure instanceof StepUndone);
    }

    private synchronized void countFailure(boolean failedWrite) {
        failedWrites += failedWrite ? 1 : 0;
    }

    synchronized long failedWrites() {
        return failedWrites;
    }

    synchronized long finished() {
        return finished;
    }

    synchronized CompletableFuture<@Nullable Void> whenEmpty() {
        return empty.copy();
    }

    private synchronized boolean add(long size) {
        if (operations == StorageLimits.MAX_QUEUED_OPERATIONS || bytes + size > StorageLimits.MAX_QUEUED_BYTES) {
            return false;
        }
        if (operations++ == 0) {
            empty = new CompletableFuture<>();
        }
        bytes += size;
        return true;
    }

    private void remove(long size) {
        CompletableFuture<@Nullable Void> emptied;
        synchronized (this) {
            bytes -= size;
            finished++;
            emptied = --operations == 0 ? empty : null;
        }
        if (emptied != null) {
            emptied.complete(null);
        }
    }
}
