package dev.stemcall.adapters.sql;

import java.nio.charset.StandardCharsets;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements on one connection, and keeps them prepared. Text from scripts only ever goes in as a parameter, and as
 * its UTF-8, so that no collation or encoding has a say in its order or equality. It belongs to one thread.
 */
final class Sql implements AutoCloseable {
    /** Makes a value of a result's current row. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private @Nullable PreparedStatement batch;

    Sql(Connection connection) {
        this.connection = connection;
    }

    /** Runs statements without parameters. SQLite's driver runs more than one only through executeUpdate. */
    void script(String statements) throws SQLException {
        flush();
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        }
    }

    /** Runs a statement now. Gives the number of rows that it changed, or -1 if it was a query. */
    int execute(String sql, @Nullable Object... parameters) throws SQLException {
        flush();
        PreparedStatement statement = bind(prepare(sql), parameters);
        if (statement.execute()) {
            statement.getResultSet().close();
            return -1;
        }
        return statement.getUpdateCount();
    }

    /** Runs a statement before any other does. Uses of the same statement in a row travel together. */
    void queue(String sql, @Nullable Object... parameters) throws SQLException {
        PreparedStatement statement = prepare(sql);
        if (!statement.equals(batch)) {
            flush();
            batch = statement;
        }
        bind(statement, parameters).addBatch();
    }

    void flush() throws SQLException {
        PreparedStatement queued = batch;
        batch = null;
        try {
            if (queued != null) {
                queued.executeBatch();
            }
        } catch (BatchUpdateException quotesTheValues) {
            throw Objects.requireNonNullElse(quotesTheValues.getNextException(), quotesTheValues);
        }
    }

    <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        flush();
        try (ResultSet rows = bind(prepare(sql), parameters).executeQuery()) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                values.add(reader.read(rows));
            }
            return values;
        }
    }

    <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        return query(sql, reader, parameters).stream().findFirst();
    }

    /** The first column of the first row, or 0 if there is none. */
    long number(String sql, @Nullable Object... parameters) throws SQLException {
        return first(sql, row -> row.getLong(1), parameters).orElse(0L);
    }

    /** The first column of each row. */
    List<String> texts(String sql, @Nullable Object... parameters) throws SQLException {
        return query(sql, row -> text(row, 1), parameters);
    }

    /** Drops what is queued, and the statements, which SQLite's driver can't use after an error. */
    void reset() throws SQLException {
        batch = null;
        List<PreparedStatement> statements = List.copyOf(prepared.values());
        prepared.clear();
        for (PreparedStatement statement : statements) {
            statement.close();
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    static String text(ResultSet row, int column) throws SQLException {
        return new String(row.getBytes(column), StandardCharsets.UTF_8);
    }

    /** A list of this many parameters, in parentheses. */
    static String parameters(int count) {
        return "(?" + ", ?".repeat(count - 1) + ")";
    }

    /** The least name that follows {@code after} and is not less than {@code prefix}. */
    static byte[] rangeStart(String prefix, String after) {
        byte[] first = prefix.getBytes(StandardCharsets.UTF_8);
        byte[] next = (after + '\0').getBytes(StandardCharsets.UTF_8);
        return Arrays.compareUnsigned(first, next) > 0 ? first : next;
    }

    /** No UTF-8 holds 0xff, so this follows every name with the prefix, and no other name lies between. */
    static byte[] rangeEnd(String prefix) {
        byte[] end = (prefix + '\0').getBytes(StandardCharsets.UTF_8);
        end[end.length - 1] = (byte) 0xff;
        return end;
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            prepared.put(sql, statement);
        }
        return statement;
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(
                    i + 1,
                    parameters[i] instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : parameters[i]);
        }
        return statement;
    }
}
