package dev.stemcall.host.storage.memory;

import dev.stemcall.contract.diff.Change;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Store;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One host's view of a {@link MemoryDatabase}, which makes it. Futures complete on the executor that it was given. */
public final class MemoryStore implements Store {
    /** What happens to an operation. A read that meets any fault fails with Unavailable. */
    public enum Fault {
        NONE,
        /** It fails with Unavailable, and changes nothing. */
        UNREACHABLE,
        /** A write fails with Timeout, and changes nothing. */
        REQUEST_LOST,
        /** A write fails with Timeout, although it was made. */
        ANSWER_LOST
    }

    @SuppressWarnings("ArrayRecordComponent") // Not compared.
    record Value(byte @Nullable [] bytes, long version, long heldUntilMillis) {}

    private static final Value NO_VALUE = new Value(null, ABSENT, Long.MIN_VALUE);

    private final MemoryConnection connection;
    private final MemoryDatabase database;
    private final BooleanSupplier hasLease;

    MemoryStore(MemoryConnection connection, BooleanSupplier hasLease) {
        this.connection = connection;
        this.database = connection.database;
        this.hasLease = hasLease;
    }

    /** From now on, asks {@code faults} about each operation when its turn comes. */
    public void injectFaults(Supplier<Fault> faults) {
        connection.faults = faults;
    }

    /** Closes as a killed process does: operations that have not run yet never take effect. */
    public void crash() {
        connection.close(true);
    }

    @Override
    public CompletableFuture<List<Row>> read(List<String> keys) {
        return connection.read(() -> rows(keys));
    }

    @Override
    public CompletableFuture<List<Row>> hold(List<String> keys, long millis) {
        return connection.write(hasLease, () -> {
            List<Row> rows = rows(keys);
            if (rows.stream().anyMatch(Row::held)) {
                return rows;
            }
            long version = ++database.lastVersion;
            long until = database.clockMillis.getAsLong() + millis;
            rows.forEach(row -> database.values.put(row.key(), new Value(row.value(), version, until)));
            return rows.stream()
                    .map(row -> new Row(row.key(), row.value(), version, false))
                    .toList();
        });
    }

    @Override
    public CompletableFuture<Boolean> write(List<Change> changes) {
        return connection.write(hasLease, () -> {
            if (changes.stream()
                    .anyMatch(change -> change.version() != ANY
                            && change.version() != row(change.key()).version())) {
                return false;
            }
            for (Change change : changes) {
                if (change.value() == null) {
                    database.values.remove(change.key());
                } else {
                    database.values.put(
                            change.key(), new Value(change.value(), ++database.lastVersion, Long.MIN_VALUE));
                }
            }
            return true;
        });
    }

    @Override
    public CompletableFuture<List<Row>> list(String prefix, String after, int limit, long maxBytes) {
        return connection.read(() -> {
            List<Row> rows = Names.page(database.values, prefix, after)
                    .map(entry -> row(entry.getKey()))
                    .filter(row -> row.value() != null)
                    .limit(limit)
                    .toList();
            if (rows.stream()
                            .mapToLong(row -> Objects.requireNonNull(row.value()).length)
                            .sum()
                    > maxBytes) {
                throw StorageLimits.listTooLarge(maxBytes);
            }
            return rows;
        });
    }

    private List<Row> rows(List<String> keys) {
        return keys.stream().map(this::row).toList();
    }

    private Row row(String key) {
        Value value = database.values.getOrDefault(key, NO_VALUE);
        return new Row(key, value.bytes(), value.version(), value.heldUntilMillis() > database.clockMillis.getAsLong());
    }

    @Override
    public SavedState saved() {
        return new MemorySavedState(connection, hasLease);
    }

    /** It never waits, since no time passes here by itself. */
    @Override
    public void lock(@Nullable String cluster, Duration wait, Consumer<String> onLost) {
        connection.lock(Optional.ofNullable(cluster));
    }

    @Override
    public @Nullable String problem() {
        return connection.problem;
    }

    @Override
    public boolean shared() {
        return true;
    }

    @Override
    public Leases leases(String cluster) {
        return database.leases(cluster);
    }

    @Override
    public Store fenced(String cluster, long node) {
        return new MemoryStore(connection, () -> database.leases(cluster).isAlive(node));
    }

    @Override
    public void close() {
        connection.close(false);
    }
}
