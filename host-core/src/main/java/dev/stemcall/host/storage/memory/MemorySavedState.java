package dev.stemcall.host.storage.memory;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@link SavedState} in a {@link MemoryDatabase}. */
final class MemorySavedState implements SavedState {
    private final MemoryConnection connection;
    private final MemoryDatabase database;
    private final BooleanSupplier hasLease;

    MemorySavedState(MemoryConnection connection, BooleanSupplier hasLease) {
        this.connection = connection;
        this.database = connection.database;
        this.hasLease = hasLease;
    }

    @Override
    public CompletableFuture<@Nullable Void> commit(String writer, long sequence, List<Write> writes) {
        return connection.<@Nullable Void>write(hasLease, () -> {
            if (SavedState.isNext(sequence, database.sequences.getOrDefault(writer, 0L))) {
                writes.forEach(this::apply);
                database.sequences.put(writer, sequence);
            }
            return null;
        });
    }

    private void apply(Write write) {
        switch (write) {
            case Write.Put put ->
                edit(put.owner(), put.entity(), rows -> rows.compute(put.property(), (_, _) -> put.value()));
            case Write.DeleteEntity(String owner, long entity) -> edit(owner, entity, Map::clear);
            case Write.MoveEntity(String owner, long entity, String newOwner) -> {
                Map<String, byte[]> moved = new HashMap<>();
                edit(owner, entity, moved::putAll);
                edit(owner, entity, Map::clear);
                edit(newOwner, entity, rows -> rows.putAll(moved));
            }
            case Write.Erase(String owner) -> database.owners.remove(owner);
            case Write.EnqueueCall call ->
                database.calls.add(database.accountOf(call.account()), call, database.clockMillis.getAsLong());
            case Write.RemoveCall(long id) -> database.calls.remove(id);
            case Write.SubmitScore submit ->
                database.rankings
                        .computeIfAbsent(submit.board(), _ -> new Ranking())
                        .submit(submit);
            case Write.RemoveScore remove ->
                database.rankings.getOrDefault(remove.board(), new Ranking()).remove(remove.account());
            case Write.EndPeriod end -> database.endedPeriods.add(end);
        }
    }

    /** Changes an entity's rows, and leaves no empty map behind. */
    private void edit(String owner, long entity, Consumer<Map<String, byte[]>> change) {
        NavigableMap<Long, NavigableMap<String, byte[]>> entities =
                database.owners.computeIfAbsent(owner, _ -> new TreeMap<>());
        Map<String, byte[]> rows = entities.computeIfAbsent(entity, _ -> Names.newMap());
        change.accept(rows);
        if (rows.isEmpty()) {
            entities.remove(entity);
        }
        if (entities.isEmpty()) {
            database.owners.remove(owner);
        }
    }

    @Override
    public CompletableFuture<List<Row>> load(String owner) {
        return connection.read(() -> {
            List<Row> rows = new ArrayList<>();
            database.owners
                    .getOrDefault(owner, Collections.emptyNavigableMap())
                    .forEach((entity, values) ->
                            values.forEach((name, value) -> rows.add(new Row(entity, name, value))));
            return rows;
        });
    }

    @Override
    public CompletableFuture<List<String>> scan(String prefix, String after, int limit) {
        return connection.read(() -> Names.keys(database.owners, prefix, after, limit));
    }

    @Override
    public CompletableFuture<List<Call>> pendingCalls(String account, int limit) {
        return connection.read(
                () -> database.calls.of(account).stream().limit(limit).toList());
    }

    @Override
    public CompletableFuture<List<String>> accountsWithCalls(String after, int limit) {
        return connection.read(() -> database.calls.accounts(after, limit));
    }

    @Override
    public CompletableFuture<Long> countCalls(String account) {
        return connection.read(() -> (long) database.calls.of(account).size());
    }

    @Override
    public CompletableFuture<Long> reserveIds(int count) {
        return connection.write(hasLease, () -> {
            database.lastId += count;
            return database.lastId - count + 1;
        });
    }

    @Override
    public Leaderboards leaderboards() {
        return new MemoryLeaderboards(connection);
    }

    @Override
    public Accounts accounts() {
        return new MemoryAccounts(connection, hasLease);
    }
}
