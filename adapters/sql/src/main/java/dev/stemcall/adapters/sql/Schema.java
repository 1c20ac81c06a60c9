package dev.stemcall.adapters.sql;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Migrates a database to the current schema in one transaction, and refuses one from a newer Stemcall. */
final class Schema {
    static final int VERSION = 2;

    private Schema() {}

    /** After a failure, the caller must close the connection, which undoes a migration that was begun. */
    static void prepare(Sql sql, Dialect dialect) throws SQLException {
        if (version(sql) == VERSION) {
            return;
        }
        // No value has the empty key, so its lock is free to keep two new hosts apart.
        dialect.begin(sql, List.of(""));
        for (int version = version(sql) + 1; version <= VERSION; version++) {
            for (String file : dialect.migration(version)) {
                sql.script(read(file));
            }
        }
        sql.script("COMMIT");
    }

    /** Gives 0 for a database without our tables. */
    static int version(Sql sql) throws SQLException {
        DatabaseMetaData database = sql.connection.getMetaData();
        try (ResultSet tables = database.getTables(null, sql.connection.getSchema(), "stemcall_schema", null)) {
            if (!tables.next()) {
                return 0;
            }
        }
        long version = sql.number("SELECT max(version) FROM stemcall_schema");
        if (version > VERSION) {
            throw new SQLException(
                    "its schema has version " + version + ", and this Stemcall knows only versions up to " + VERSION
                            + "; use the version of Stemcall that wrote it, or a newer one");
        }
        return (int) version;
    }

    private static String read(String resource) {
        try (InputStream file = Objects.requireNonNull(Schema.class.getResourceAsStream(resource))) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }
}
