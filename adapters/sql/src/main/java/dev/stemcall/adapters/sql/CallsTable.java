package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import java.sql.SQLException;
import java.util.List;

/** The statements on durable calls and their once keys. */
final class CallsTable {
    /** The topic of every call, and the lock under which calls are added or moved. */
    static final String TOPIC = "durable calls";

    private static final String ADD =
            "INSERT INTO stemcall_calls (id, account, payload) VALUES (?, " + SqlAccounts.ACCOUNT_OF + ", ?)";
    private static final String REMEMBER = "INSERT INTO stemcall_once_keys (account, key, used_at) VALUES ("
            + SqlAccounts.ACCOUNT_OF + ", ?, ?) ON CONFLICT DO NOTHING";
    private static final String SWEEP = """
            DELETE FROM stemcall_once_keys WHERE (account, key) IN
                (SELECT account, key FROM stemcall_once_keys WHERE used_at < ? ORDER BY used_at LIMIT ?)""";
    private static final String COPY_KEYS = """
            INSERT INTO stemcall_once_keys (account, key, used_at)
            SELECT ?, key, used_at FROM stemcall_once_keys WHERE account = ? ON CONFLICT DO NOTHING""";

    /** A commit sweeps this many more keys than it can add, so old keys don't pile up and no sweep is long. */
    private static final int EXTRA_SWEPT_KEYS = 100;

    private CallsTable() {}

    static void enqueue(Sql sql, Dialect dialect, List<Write.EnqueueCall> calls) throws SQLException {
        if (calls.isEmpty()) {
            return;
        }
        long now = sql.number("SELECT " + dialect.nowMillis());
        sql.queue(SWEEP, now - SavedState.ONCE_KEY_LIFETIME.toMillis(), calls.size() + EXTRA_SWEPT_KEYS);
        long id = Counter.CALLS.reserve(sql, calls.size());
        for (Write.EnqueueCall call : calls) {
            String account = call.account();
            if (call.onceKey() == null || sql.execute(REMEMBER, account, account, call.onceKey(), now) == 1) {
                sql.queue(ADD, id++, account, account, call.payload());
            }
        }
    }

    static void remove(Sql sql, long id) throws SQLException {
        sql.queue("DELETE FROM stemcall_calls WHERE id = ?", id);
    }

    /** Gives one account's calls and once keys to another. */
    static void move(Sql sql, String from, String to) throws SQLException {
        sql.queue("UPDATE stemcall_calls SET account = ? WHERE account = ?", to, from);
        sql.queue(COPY_KEYS, to, from);
    }

    static List<SavedState.Call> pending(Sql sql, String account, int limit) throws SQLException {
        return sql.query(
                "SELECT id, payload FROM stemcall_calls WHERE account = ? ORDER BY account, id LIMIT ?",
                row -> new SavedState.Call(row.getLong(1), row.getBytes(2)),
                account,
                limit);
    }

    static List<String> accounts(Sql sql, String after, int limit) throws SQLException {
        return sql.texts(
                "SELECT DISTINCT account FROM stemcall_calls WHERE account > ? ORDER BY account LIMIT ?", after, limit);
    }

    static long count(Sql sql, String account) throws SQLException {
        return sql.number("SELECT count(*) FROM stemcall_calls WHERE account = ?", account);
    }
}
