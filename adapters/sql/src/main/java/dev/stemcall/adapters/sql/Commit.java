package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One {@link SavedState#commit}. Properties, calls and each board are independent of one another, so their writes are
 * applied group by group, each group in its order. Owners need no lock, since only one node has each.
 */
final class Commit {
    private static final String PUT = """
            INSERT INTO stemcall_saved (owner, entity, property, value) VALUES (?, ?, ?, ?)
            ON CONFLICT (owner, entity, property) DO UPDATE SET value = excluded.value""";
    private static final String ERASE = "DELETE FROM stemcall_saved WHERE owner = ?";
    private static final String DELETE_ENTITY = ERASE + " AND entity = ?";
    private static final String DELETE = DELETE_ENTITY + " AND property = ?";
    private static final String COPY_ENTITY = """
            INSERT INTO stemcall_saved (owner, entity, property, value)
            SELECT ?, entity, property, value FROM stemcall_saved WHERE owner = ? AND entity = ?
            ON CONFLICT (owner, entity, property) DO UPDATE SET value = excluded.value""";
    private static final String END_PERIOD =
            "INSERT INTO stemcall_ended_periods (name, period) VALUES (?, ?) ON CONFLICT DO NOTHING";
    private static final String RECORD = """
            INSERT INTO stemcall_writers (writer, sequence) VALUES (?, ?)
            ON CONFLICT (writer) DO UPDATE SET sequence = excluded.sequence""";

    private final String writer;
    private final long sequence;
    private final List<Write> writes;
    private final List<Write.EnqueueCall> calls = new ArrayList<>();
    private final Map<Leaderboards.Board, List<Write.ScoreWrite>> scores = new LinkedHashMap<>();
    private final Set<String> topics = new HashSet<>();
    private long bytes;

    Commit(String writer, long sequence, List<Write> writes) {
        this.writer = writer;
        this.sequence = sequence;
        this.writes = writes;
        writes.forEach(this::classify);
    }

    private void classify(Write write) {
        switch (write) {
            case Write.Put put -> {
                topics.add(put.owner());
                bytes += put.value() == null ? 0 : put.value().length;
            }
            case Write.DeleteEntity delete -> topics.add(delete.owner());
            case Write.MoveEntity move -> Collections.addAll(topics, move.owner(), move.newOwner());
            case Write.Erase erase -> topics.add(erase.owner());
            case Write.EnqueueCall call -> {
                topics.add(CallsTable.TOPIC);
                calls.add(call);
                bytes += call.payload().length;
            }
            case Write.RemoveCall _ -> topics.add(CallsTable.TOPIC);
            case Write.ScoreWrite score -> {
                Collections.addAll(topics, score.board().name(), SqlLeaderboards.ANY_BOARD);
                scores.computeIfAbsent(score.board(), _ -> new ArrayList<>()).add(score);
            }
            case Write.EndPeriod end -> topics.add(end.name());
        }
    }

    Set<String> topics() {
        return topics;
    }

    long bytes() {
        return bytes;
    }

    /** The writer's own lock makes a retry wait for an attempt that the server is still running. */
    List<String> locks() {
        List<String> locks = new ArrayList<>(List.of(writer));
        if (!calls.isEmpty()) {
            locks.add(CallsTable.TOPIC);
        }
        scores.keySet().forEach(board -> locks.add(board.name() + "/" + board.division()));
        return locks;
    }

    void apply(Sql sql, Dialect dialect) throws SQLException {
        if (!SavedState.isNext(
                sequence, sql.number("SELECT sequence FROM stemcall_writers WHERE writer = ?", writer))) {
            return;
        }
        for (Write write : writes) {
            applySimple(sql, write);
        }
        CallsTable.enqueue(sql, dialect, calls);
        for (List<Write.ScoreWrite> board : scores.values()) {
            BoardUpdate.apply(sql, board);
        }
        sql.queue(RECORD, writer, sequence);
    }

    private static void applySimple(Sql sql, Write write) throws SQLException {
        switch (write) {
            case Write.Put put when put.value() == null -> sql.queue(DELETE, put.owner(), put.entity(), put.property());
            case Write.Put put -> sql.queue(PUT, put.owner(), put.entity(), put.property(), put.value());
            case Write.DeleteEntity(String owner, long entity) -> sql.queue(DELETE_ENTITY, owner, entity);
            case Write.MoveEntity(String owner, long entity, String newOwner) -> {
                if (!owner.equals(newOwner)) {
                    sql.queue(COPY_ENTITY, newOwner, owner, entity);
                    sql.queue(DELETE_ENTITY, owner, entity);
                }
            }
            case Write.Erase(String owner) -> sql.queue(ERASE, owner);
            case Write.RemoveCall(long id) -> CallsTable.remove(sql, id);
            case Write.EndPeriod(String name, long period) -> sql.queue(END_PERIOD, name, period);
            case Write.EnqueueCall _, Write.ScoreWrite _ -> {}
        }
    }
}
