package dev.stemcall.host.storage;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One {@code update}: read, change on the script thread, and write if the versions still match. After losing to another
 * node it holds the keys for its next try, so that a slow node isn't starved by a quick one.
 *
 * <p>It passes between the script thread and the store's, which take turns.
 */
final class Update {
    private static final long FIRST_HOLD_MILLIS = 250;
    private static final int MAX_HOLD_DOUBLINGS = 4;
    private static final int MAX_POLL_MILLIS = 8;
    private static final Duration MAX_CONTENTION = Duration.ofSeconds(30);

    private final Store store;
    private final StorageThread thread;
    private final RandomGenerator jitter;
    private final Duration resumeWait;
    private final List<String> keys;
    private final UnaryOperator<List<@Nullable Object>> change;
    private final CompletableFuture<List<@Nullable Object>> result = new CompletableFuture<>();
    private long startNanos;
    private int conflicts;
    private boolean holding;

    Update(
            Store store,
            StorageThread thread,
            RandomGenerator jitter,
            Duration resumeWait,
            List<String> keys,
            UnaryOperator<List<@Nullable Object>> change) {
        this.store = store;
        this.thread = thread;
        this.jitter = jitter;
        this.resumeWait = resumeWait;
        this.keys = keys;
        this.change = change;
    }

    CompletableFuture<List<@Nullable Object>> start(KeyLocks order) {
        CompletableFuture<List<Store.Row>> rows = new CompletableFuture<>();
        // Asked for now, while the handler that the change belongs to is the one running.
        changeWhenRead(rows);
        Futures.forward(thread.start(() -> readInTurn(order)), rows);
        return result;
    }

    private CompletableFuture<List<Store.Row>> readInTurn(KeyLocks order) {
        CompletableFuture<List<Store.Row>> rows = new CompletableFuture<>();
        order.onKeys(keys, turn -> {
            var _ = result.whenComplete((_, _) -> turn.end());
            startNanos = thread.clock().nanos();
            Futures.forward(store.read(keys).thenCompose(this::whenFree), rows);
        });
        return rows;
    }

    /** Takes the rows to change, or none if the update is over. Whichever of resume and time-out is first decides. */
    private void changeWhenRead(CompletableFuture<List<Store.Row>> read) {
        CompletableFuture<Boolean> resumed = new CompletableFuture<>();
        thread.whenDone(read, (rows, _) -> {
            if (resumed.complete(true) && rows != null && !rows.isEmpty()) {
                attempt(rows);
            }
        });
        var _ = read.whenComplete((rows, error) -> {
            if (error != null) {
                result.completeExceptionally(error);
            } else if (!rows.isEmpty()) {
                limitWait(resumed);
            }
        });
    }

    /** Scripts that have been closed never run the function, and the keys must not wait for it. */
    private void limitWait(CompletableFuture<Boolean> resumed) {
        Runnable fail = () -> {
            if (resumed.complete(false)) {
                result.completeExceptionally(unchanged("its function was not run in time"));
            }
        };
        try {
            Future<?> limit = thread.scheduler().schedule(fail, resumeWait.toMillis(), TimeUnit.MILLISECONDS);
            var _ = resumed.thenRun(() -> limit.cancel(false));
        } catch (RejectedExecutionException threadEnded) {
            fail.run();
        }
    }

    private void attempt(List<Store.Row> rows) {
        List<Store.Change> changes;
        try {
            changes = changes(rows);
        } catch (Throwable thrown) {
            if (holding) {
                var _ = store.write(rows.stream()
                        .map(row -> new Store.Change(row.key(), row.value(), row.version()))
                        .toList());
            }
            result.completeExceptionally(thrown);
            return;
        }
        changeWhenRead(store.write(changes).thenCompose(written -> {
            if (written) {
                List<@Nullable Object> values = new ArrayList<>();
                changes.forEach(made -> values.add(StoredValues.decode(made.value())));
                result.complete(values);
                return CompletableFuture.completedFuture(List.of());
            }
            conflicts++;
            return hold();
        }));
    }

    private List<Store.Change> changes(List<Store.Row> rows) {
        List<@Nullable Object> old = new ArrayList<>();
        rows.forEach(row -> old.add(StoredValues.of(row)));
        List<@Nullable Object> values = change.apply(old);
        if (values == null || values.size() != keys.size()) {
            throw new IllegalArgumentException(
                    "an update's function must return one value for each of its " + keys.size() + " keys");
        }
        List<Store.Change> changes = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            changes.add(new Store.Change(
                    keys.get(i), StoredValues.encode(values.get(i)), rows.get(i).version()));
        }
        return changes;
    }

    private CompletableFuture<List<Store.Row>> hold() {
        if (thread.clock().nanos() - startNanos > MAX_CONTENTION.toNanos()) {
            return CompletableFuture.failedFuture(
                    unchanged("other nodes kept changing its keys for " + MAX_CONTENTION.toSeconds() + " s"));
        }
        holding = true;
        return store.hold(keys, FIRST_HOLD_MILLIS << Math.min(conflicts, MAX_HOLD_DOUBLINGS))
                .thenCompose(this::whenFree);
    }

    private CompletableFuture<List<Store.Row>> whenFree(List<Store.Row> rows) {
        if (rows.stream().noneMatch(Store.Row::held)) {
            return CompletableFuture.completedFuture(rows);
        }
        long pause = jitter.nextLong(1, MAX_POLL_MILLIS + 1);
        return CompletableFuture.completedFuture(rows).thenComposeAsync(_ -> hold(), task -> {
            var _ = thread.scheduler().schedule(task, pause, TimeUnit.MILLISECONDS);
        });
    }

    private static Failure unchanged(String why) {
        return new Failure(Code.UNAVAILABLE, "the update changed nothing: " + why);
    }
}
