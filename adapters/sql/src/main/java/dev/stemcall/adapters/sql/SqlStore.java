package dev.stemcall.adapters.sql;

import dev.stemcall.contract.diff.Change;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.MemoryLeases;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store in a SQL database. Writes, reads, claims and renewals each have a connection, so that no load delays a renewal. */
final class SqlStore implements Store {
    private final Dialect dialect;
    private final ValuesTable table;
    private final ConnectionScheduler scheduler;
    private final Worker leases;
    private final Worker claims;
    private final Map<String, Leases> leasesByCluster;
    private final @Nullable NodeFence writer;

    SqlStore(Dialect dialect) {
        this.dialect = dialect;
        table = new ValuesTable(dialect);
        scheduler = new ConnectionScheduler(dialect);
        leases = new Worker("stemcall-leases", new Database(dialect, _ -> {}));
        claims = new Worker("stemcall-claims", new Database(dialect, _ -> {}));
        leasesByCluster = new ConcurrentHashMap<>();
        writer = null;
    }

    private SqlStore(SqlStore whole, NodeFence writer) {
        dialect = whole.dialect;
        table = whole.table;
        scheduler = whole.scheduler;
        leases = whole.leases;
        claims = whole.claims;
        leasesByCluster = whole.leasesByCluster;
        this.writer = writer;
    }

    @Override
    public CompletableFuture<List<Row>> read(List<String> keys) {
        return scheduler.orderedRead(scheduler.isWriting(keys), sql -> table.read(sql, keys));
    }

    @Override
    public CompletableFuture<List<Row>> hold(List<String> keys, long millis) {
        return scheduler.orderedWrite(keys, new Job<>(keys, writer, 0, sql -> table.hold(sql, keys, millis)));
    }

    @Override
    public CompletableFuture<Boolean> write(List<Change> changes) {
        long bytes = changes.stream()
                .map(Change::value)
                .mapToLong(value -> value == null ? 0 : value.length)
                .sum();
        List<String> keys = changes.stream().map(Change::key).toList();
        return scheduler.orderedWrite(keys, new Job<>(keys, writer, bytes, sql -> table.write(sql, changes)));
    }

    @Override
    public CompletableFuture<List<Row>> list(String prefix, String after, int limit, long maxBytes) {
        return scheduler.orderedRead(
                scheduler.isWritingUnder(prefix), sql -> table.list(sql, prefix, after, limit, maxBytes));
    }

    @Override
    public SavedState saved() {
        return new SqlSavedState(scheduler, dialect, writer);
    }

    @Override
    public void lock(@Nullable String cluster, Duration wait, Consumer<String> onLost) {
        scheduler.lock(cluster, wait, onLost);
    }

    @Override
    public @Nullable String problem() {
        return scheduler.problem();
    }

    @Override
    public boolean shared() {
        return dialect.shared();
    }

    @Override
    public Leases leases(String cluster) {
        return leasesByCluster.computeIfAbsent(
                cluster,
                _ -> shared() ? new PostgresLeases(scheduler.writer, leases, claims, cluster) : new MemoryLeases());
    }

    @Override
    public Store fenced(String cluster, long node) {
        return shared() ? new SqlStore(this, new NodeFence(cluster, node)) : this;
    }

    /** The writes go first, since a node's leaving waits behind them. */
    @Override
    public void close() {
        scheduler.close();
        leases.close();
        claims.close();
    }
}
