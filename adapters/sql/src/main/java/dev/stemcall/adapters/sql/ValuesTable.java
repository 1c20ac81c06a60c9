package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Store;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The statements on {@code stemcall_values}. Those that write run on one thread, under the keys' locks. */
final class ValuesTable {
    private static final String UPSERT = """
            INSERT INTO stemcall_values (key, version, held_until, value) VALUES (?, ?, 0, ?)
            ON CONFLICT (key) DO UPDATE SET version = excluded.version, held_until = 0, value = excluded.value""";
    private static final String HOLD = """
            INSERT INTO stemcall_values (key, version, held_until) VALUES (?, ?, NOW + ?)
            ON CONFLICT (key) DO UPDATE SET version = excluded.version, held_until = excluded.held_until""";

    /** Values past the byte limit come back as null, so that they are never sent or held. */
    private static final String LIST = """
            SELECT key, CASE WHEN sum(length(value)) OVER (ORDER BY key) <= ? THEN value END, version, FALSE
            FROM (SELECT key, value, version FROM stemcall_values
                  WHERE key >= ? AND key < ? AND value IS NOT NULL ORDER BY key LIMIT ?) AS page
            ORDER BY key""";

    private final String now;

    /** A version is 63 random bits: unlike a count, it needs no memory of deleted keys and no shared counter. */
    private @Nullable RandomGenerator versions;

    ValuesTable(Dialect dialect) {
        now = dialect.nowMillis();
    }

    List<Store.Row> read(Sql sql, List<String> keys) throws SQLException {
        return select(sql, "value", keys);
    }

    List<Store.Row> hold(Sql sql, List<String> keys, long millis) throws SQLException {
        List<Store.Row> rows = read(sql, keys);
        if (rows.stream().anyMatch(Store.Row::held)) {
            return rows;
        }
        List<Store.Row> taken = new ArrayList<>();
        for (Store.Row row : rows) {
            long version = newVersion();
            sql.queue(HOLD.replace("NOW", now), row.key(), version, millis);
            taken.add(new Store.Row(row.key(), row.value(), version, false));
        }
        return taken;
    }

    boolean write(Sql sql, List<Store.Change> changes) throws SQLException {
        List<Store.Change> guarded =
                changes.stream().filter(change -> change.version() != Store.ANY).toList();
        List<Store.Row> current =
                select(sql, "NULL", guarded.stream().map(Store.Change::key).toList());
        for (int i = 0; i < guarded.size(); i++) {
            if (guarded.get(i).version() != current.get(i).version()) {
                return false;
            }
        }
        for (Store.Change change : changes) {
            if (change.value() == null) {
                sql.queue("DELETE FROM stemcall_values WHERE key = ?", change.key());
            } else {
                sql.queue(UPSERT, change.key(), newVersion(), change.value());
            }
        }
        return true;
    }

    List<Store.Row> list(Sql sql, String prefix, String after, int limit, long maxBytes) throws SQLException {
        List<Store.Row> rows =
                sql.query(LIST, ValuesTable::row, maxBytes, Sql.rangeStart(prefix, after), Sql.rangeEnd(prefix), limit);
        if (!rows.isEmpty() && rows.getLast().value() == null) {
            throw StorageLimits.listTooLarge(maxBytes);
        }
        return rows;
    }

    private List<Store.Row> select(Sql sql, String valueColumn, List<String> keys) throws SQLException {
        if (keys.isEmpty()) {
            return List.of();
        }
        String query = "SELECT key, " + valueColumn + ", version, held_until > " + now
                + " FROM stemcall_values WHERE key IN " + Sql.parameters(keys.size());
        Map<String, Store.Row> found = new HashMap<>();
        sql.query(query, ValuesTable::row, keys.toArray()).forEach(row -> found.put(row.key(), row));
        return keys.stream()
                .map(key -> found.getOrDefault(key, new Store.Row(key, null, Store.ABSENT, false)))
                .toList();
    }

    private static Store.Row row(ResultSet row) throws SQLException {
        return new Store.Row(Sql.text(row, 1), row.getBytes(2), row.getLong(3), row.getBoolean(4));
    }

    private long newVersion() {
        if (versions == null) {
            versions = new SplittableRandom(new SecureRandom().nextLong());
        }
        return versions.nextLong(1, Long.MAX_VALUE);
    }
}
