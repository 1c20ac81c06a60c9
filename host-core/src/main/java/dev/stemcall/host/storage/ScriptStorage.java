package dev.stemcall.host.storage;

import dev.stemcall.host.api.Storage;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.wire.BadValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node's {@code Host.storage}. An operation is checked and copied at the call, and starts when its step commits.
 * Calls come from the script thread; futures complete on any.
 */
public final class ScriptStorage implements Storage {
    /** Well over the longest that a node goes without running what is due. */
    private static final Duration RESUME_WAIT = Duration.ofSeconds(10);

    private final StorageThread thread;
    private final Duration resumeWait;
    private final KeyLocks order = new KeyLocks();
    private final PendingOperations backlog = new PendingOperations();

    /** Seeded from the clock, so that a simulation repeats. */
    private final Random jitter;

    private Store store;

    public ScriptStorage(Store store, ScriptThread thread) {
        this(store, StorageThread.of(thread));
    }

    public ScriptStorage(Store store, StorageThread thread) {
        this(store, thread, RESUME_WAIT);
    }

    /** Takes how long an update keeps its keys while it waits for the script thread, before it fails. */
    public ScriptStorage(Store store, StorageThread thread, Duration resumeWait) {
        this.store = store;
        this.thread = thread;
        this.jitter = new Random(thread.clock().nanos());
        this.resumeWait = resumeWait;
    }

    /** Ties every write to the lease that this node has just taken. Call it before the first operation. */
    public void fence(String cluster, long node) {
        store = store.fenced(cluster, node);
    }

    @Override
    public CompletableFuture<@Nullable Object> get(String key) {
        List<String> keys = List.of(StorageLimits.key(key));
        return inOrder(
                key.length(),
                false,
                start -> order.onKeys(keys, start),
                () -> store.read(keys).thenApply(rows -> StoredValues.of(rows.getFirst())));
    }

    @Override
    public CompletableFuture<@Nullable Void> put(String key, @Nullable Object value) {
        List<String> keys = List.of(StorageLimits.key(key));
        byte[] encoded = StoredValues.encode(value);
        return inOrder(
                key.length() + (encoded == null ? 0 : encoded.length),
                true,
                start -> order.onKeys(keys, start),
                () -> store.write(List.of(new Store.Change(key, encoded, Store.ANY)))
                        .thenAccept(_ -> {}));
    }

    @Override
    public CompletableFuture<@Nullable Void> delete(String key) {
        return put(key, null);
    }

    @Override
    public CompletableFuture<List<Entry>> list(String prefix, @Nullable String after, int limit) {
        StorageLimits.count("a list's limit", limit, StorageLimits.MAX_LIST_ENTRIES);
        String from = StorageLimits.keyPart(after == null ? "" : after);
        return inOrder(
                StorageLimits.keyPart(prefix).length() + from.length(),
                false,
                start -> order.onPrefix(prefix, start),
                () -> store.list(prefix, from, limit, StorageLimits.MAX_LIST_BYTES)
                        .thenApply(rows -> rows.stream()
                                .map(row -> new Entry(row.key(), StoredValues.of(row)))
                                .collect(Collectors.toCollection(ArrayList::new))));
    }

    @Override
    public CompletableFuture<List<@Nullable Object>> update(
            List<String> keys, UnaryOperator<List<@Nullable Object>> change) {
        StorageLimits.count("the number of keys in an update", keys.size(), StorageLimits.MAX_UPDATE_KEYS);
        // A Groovy list may hold GStrings, whatever its type says.
        List<String> checked =
                ((List<?>) keys).stream().map(ScriptStorage::listedKey).toList();
        if (Set.copyOf(checked).size() != checked.size()) {
            throw new IllegalArgumentException("an update names a key twice");
        }
        return backlog.admit(
                checked.stream().mapToLong(String::length).sum(),
                true,
                () -> new Update(store, thread, jitter, resumeWait, checked, change).start(order));
    }

    /** How many writes have failed so far. */
    public long failedWrites() {
        return backlog.failedWrites();
    }

    /** How many operations have ended so far. */
    public long finished() {
        return backlog.finished();
    }

    /** Completes once no operation is unfinished. Some wait here for an update, where closing the store can't see them. */
    public CompletableFuture<@Nullable Void> idle() {
        return backlog.whenEmpty();
    }

    private static String listedKey(@Nullable Object key) {
        if (!(key instanceof CharSequence)) {
            throw BadValue.expected("a string as a storage key", key);
        }
        return StorageLimits.key(key.toString());
    }

    /** The store keeps the order of what it is given, so a single operation needs its turn only to be handed over. */
    private <T extends @Nullable Object> CompletableFuture<T> inOrder(
            int bytes,
            boolean write,
            Consumer<Consumer<KeyLocks.Turn>> line,
            Supplier<CompletableFuture<T>> operation) {
        return backlog.admit(
                bytes,
                write,
                () -> thread.start(() -> {
                    CompletableFuture<T> result = new CompletableFuture<>();
                    line.accept(turn -> {
                        Futures.forward(operation.get(), result);
                        turn.end();
                    });
                    return result;
                }));
    }
}
