package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Backups;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@link Backups} of a SQL database. Each runs as one transaction, on a connection of its own. */
final class SqlBackups implements Backups {
    private static final int FIRST_SCHEMA_WITH_SAVES = 2;
    private static final int ROWS_PER_FETCH = 32;
    private static final long BYTES_PER_BATCH = 1 << 20;
    private static final int BYTES_PER_VALUE = 64;

    /** A server notices only after a moment that a host has disconnected. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(1);

    private final Dialect dialect;
    private long queuedBytes;

    SqlBackups(Dialect dialect) {
        this.dialect = dialect;
    }

    /** An older schema is copied as it is, since the host that runs on it would refuse a newer one. */
    @Override
    public long backUp(OutputStream file) throws IOException {
        if (!dialect.exists()) {
            throw nothingStored();
        }
        try (Sql sql = new Sql(dialect.connect())) {
            int schema = beginReading(sql);
            if (schema == 0) {
                throw nothingStored();
            }
            DataOutputStream out = BackupFormat.begin(file, schema);
            long rows = 0;
            for (BackupFormat.Table table : BackupFormat.TABLES) {
                rows += table.sinceSchema() <= schema ? copy(sql, table, out) : 0;
            }
            BackupFormat.end(out);
            return rows;
        } catch (SQLException failed) {
            throw failure(failed);
        }
    }

    /** Gives the schema's version. */
    private int beginReading(Sql sql) throws SQLException {
        dialect.allowLongTransactions(sql);
        // PostgreSQL's driver streams a result only in a transaction that it has begun itself.
        sql.connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        sql.connection.setAutoCommit(false);
        return Schema.version(sql);
    }

    @Override
    public long readSaved(BiConsumer<String, List<SavedState.Row>> reader) {
        if (!dialect.exists()) {
            return 0;
        }
        try (Sql sql = new Sql(dialect.connect());
                Statement statement = sql.connection.createStatement()) {
            if (beginReading(sql) < FIRST_SCHEMA_WITH_SAVES) {
                return 0;
            }
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet row = statement.executeQuery(
                    "SELECT owner, entity, property, value FROM stemcall_saved ORDER BY owner, entity, property")) {
                long count = 0;
                for (boolean more = row.next(); more; ) {
                    String owner = Sql.text(row, 1);
                    List<SavedState.Row> rows = new ArrayList<>();
                    for (; more && owner.equals(Sql.text(row, 1)); more = row.next()) {
                        rows.add(new SavedState.Row(row.getLong(2), Sql.text(row, 3), row.getBytes(4)));
                    }
                    reader.accept(owner, rows);
                    count += rows.size();
                }
                return count;
            }
        } catch (SQLException failed) {
            throw failure(failed);
        }
    }

    private static long copy(Sql sql, BackupFormat.Table table, DataOutputStream out) throws SQLException, IOException {
        try (Statement statement = sql.connection.createStatement()) {
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet row =
                    statement.executeQuery("SELECT " + String.join(", ", table.columns()) + " FROM " + table.name())) {
                long rows = 0;
                for (; row.next(); rows++) {
                    BackupFormat.writeRow(out, table, row);
                }
                return rows;
            }
        }
    }

    /** Any failure closes the connection before the commit. */
    @Override
    public long restore(InputStream file, boolean replace) throws IOException {
        try (HostLock lock = new HostLock(dialect);
                Sql sql = new Sql(dialect.connect())) {
            lock.want(null, _ -> {});
            Schema.prepare(sql, dialect);
            lock.await(LOCK_WAIT, () -> lock.tryClaim(() -> sql));
            lock.claim(() -> sql);
            dialect.allowLongTransactions(sql);
            dialect.begin(sql, List.of(""));
            for (BackupFormat.Table table : BackupFormat.TABLES) {
                if (!replace
                        && !table.equals(BackupFormat.COUNTERS)
                        && sql.number("SELECT 1 FROM " + table.name() + " LIMIT 1") == 1) {
                    throw new Failure(
                            Code.REFUSED,
                            "storage at " + dialect
                                    + " already has data; add --replace to delete it, or set storage.url to an empty database");
                }
                sql.script("DELETE FROM " + table.name());
            }
            long rows = BackupFormat.read(file, (table, values) -> insert(sql, table, values));
            sql.script("COMMIT");
            return rows;
        } catch (SQLException failed) {
            throw failure(failed);
        }
    }

    private void insert(Sql sql, BackupFormat.Table table, @Nullable Object[] values) throws SQLException {
        sql.queue(
                "INSERT INTO " + table.name() + " (" + String.join(", ", table.columns()) + ") VALUES "
                        + Sql.parameters(values.length),
                values);
        for (Object value : values) {
            queuedBytes += BYTES_PER_VALUE + (value instanceof byte[] bytes ? bytes.length : 0);
        }
        if (queuedBytes > BYTES_PER_BATCH) {
            queuedBytes = 0;
            sql.flush();
        }
    }

    private Failure nothingStored() {
        return new Failure(
                Code.NOT_FOUND, "nothing is stored at " + dialect + "; check storage.url and the working directory");
    }

    private Failure failure(SQLException cause) {
        return new Failure(Code.UNAVAILABLE, "storage at " + dialect + ": " + cause.getMessage());
    }
}
