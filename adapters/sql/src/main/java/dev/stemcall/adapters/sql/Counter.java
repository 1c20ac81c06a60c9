package dev.stemcall.adapters.sql;

import java.sql.SQLException;
import java.util.Locale;

/** A row of {@code stemcall_counters}. It is no sequence, so it is part of a transaction and of a backup. */
enum Counter {
    IDS,
    CALLS,
    BOARDS;

    private static final String ADD = """
            INSERT INTO stemcall_counters (name, last_value) VALUES (?, ?)
            ON CONFLICT (name) DO UPDATE SET last_value = stemcall_counters.last_value + excluded.last_value
            RETURNING last_value""";

    /** Gives the first of {@code count} consecutive numbers, which start at 1. */
    long reserve(Sql sql, long count) throws SQLException {
        return sql.number(ADD, name().toLowerCase(Locale.ROOT), count) - count + 1;
    }
}
