package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Leases;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Leases in PostgreSQL. Each operation is one call of a function in postgresql-1.sql, so a frozen host never holds the
 * cluster's lock.
 */
final class PostgresLeases implements Leases {
    private final Worker values;
    private final Worker nodes;
    private final Worker claims;
    private final String cluster;

    PostgresLeases(Worker values, Worker nodes, Worker claims, String cluster) {
        this.values = values;
        this.nodes = nodes;
        this.claims = claims;
        this.cluster = cluster;
    }

    @Override
    public CompletableFuture<Long> join(Duration ttl) {
        return call(nodes, "stemcall_join(?, ?)", row -> row.getLong(1), cluster, ttl.toMillis())
                .thenApply(List::getFirst);
    }

    @Override
    public CompletableFuture<List<Long>> renew(long node, Duration ttl) {
        return call(nodes, "stemcall_renew(?, ?, ?)", row -> row.getLong(1), cluster, node, ttl.toMillis());
    }

    @Override
    public CompletableFuture<@Nullable Void> leave(long node) {
        // The node's last writes need its lease, so this queues behind them.
        return values.afterQueued(() -> call(nodes, "stemcall_leave(?, ?)", _ -> true, cluster, node))
                .thenAccept(_ -> {});
    }

    @Override
    public CompletableFuture<Claim> claim(String name, long node) {
        return transfer(name, Claim.NONE.holder(), node);
    }

    @Override
    public CompletableFuture<Claim> holder(String name) {
        return transfer(name, Claim.NONE.holder(), Claim.NONE.holder());
    }

    @Override
    public CompletableFuture<@Nullable Void> release(String name, long holder) {
        return call(claims, "stemcall_release(?, ?, ?)", _ -> true, cluster, name, holder)
                .thenAccept(_ -> {});
    }

    @Override
    public CompletableFuture<Claim> transfer(String name, long from, long to) {
        return call(
                        claims,
                        "stemcall_transfer(?, ?, ?, ?)",
                        row -> new Claim(row.getLong(1), row.getLong(2)),
                        cluster,
                        name,
                        from,
                        to)
                .thenApply(rows -> rows.isEmpty() ? Claim.NONE : rows.getFirst());
    }

    /** The first argument is the cluster, the only one that is text. */
    private static <T> CompletableFuture<List<T>> call(
            Worker worker, String function, Sql.RowReader<T> reader, Object... arguments) {
        return worker.read(sql ->
                sql.query("SELECT * FROM " + function.replace("(?", "(convert_from(?, 'UTF8')"), reader, arguments));
    }
}
