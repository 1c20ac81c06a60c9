package dev.stemcall.adapters.sql;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@link SavedState} in a SQL database. */
final class SqlSavedState implements SavedState {
    private static final String LOAD =
            "SELECT entity, property, value FROM stemcall_saved WHERE owner = ? ORDER BY entity, property";
    private static final String SCAN =
            "SELECT DISTINCT owner FROM stemcall_saved WHERE owner >= ? AND owner < ? ORDER BY owner LIMIT ?";

    private final ConnectionScheduler scheduler;
    private final Dialect dialect;
    private final @Nullable NodeFence fence;

    SqlSavedState(ConnectionScheduler scheduler, Dialect dialect, @Nullable NodeFence fence) {
        this.scheduler = scheduler;
        this.dialect = dialect;
        this.fence = fence;
    }

    @Override
    public CompletableFuture<@Nullable Void> commit(String writer, long sequence, List<Write> writes) {
        Commit commit = new Commit(writer, sequence, writes);
        return scheduler
                .write(commit.topics(), new Job<>(commit.locks(), fence, commit.bytes(), sql -> {
                    commit.apply(sql, dialect);
                    return true;
                }))
                .thenAccept(_ -> {});
    }

    @Override
    public CompletableFuture<List<Row>> load(String owner) {
        return scheduler.read(
                owner,
                sql -> sql.query(LOAD, row -> new Row(row.getLong(1), Sql.text(row, 2), row.getBytes(3)), owner));
    }

    @Override
    public CompletableFuture<List<String>> scan(String prefix, String after, int limit) {
        return scheduler.read(
                scheduler.isWritingUnder(prefix),
                sql -> sql.texts(SCAN, Sql.rangeStart(prefix, after), Sql.rangeEnd(prefix), limit));
    }

    @Override
    public CompletableFuture<List<Call>> pendingCalls(String account, int limit) {
        return scheduler.read(CallsTable.TOPIC, sql -> CallsTable.pending(sql, account, limit));
    }

    @Override
    public CompletableFuture<List<String>> accountsWithCalls(String after, int limit) {
        return scheduler.read(CallsTable.TOPIC, sql -> CallsTable.accounts(sql, after, limit));
    }

    @Override
    public CompletableFuture<Long> countCalls(String account) {
        return scheduler.read(CallsTable.TOPIC, sql -> CallsTable.count(sql, account));
    }

    @Override
    public CompletableFuture<Long> reserveIds(int count) {
        return scheduler.write(List.of(), new Job<>(List.of("ids"), fence, 0, sql -> Counter.IDS.reserve(sql, count)));
    }

    @Override
    public Leaderboards leaderboards() {
        return new SqlLeaderboards(scheduler);
    }

    @Override
    public Accounts accounts() {
        return new SqlAccounts(scheduler, fence);
    }
}
