package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.ServiceUrl;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A PostgreSQL server. The URL's options go to the JDBC driver. */
final class Postgres implements Dialect {
    /** Keys share this many advisory locks, so that no batch can fill the server's lock table. */
    private static final int KEY_LOCKS = 1024;

    /** "STEM": keeps our advisory locks apart from those of other programs. */
    private static final int LOCK_SPACE = 0x5354454d;

    /**
     * A host that is frozen inside a transaction must not keep its locks. A role that row security shuts out must get an
     * error, not empty tables. A plan made while a table was small must not scan it once it is large.
     */
    private static final String SESSION = "SET idle_in_transaction_session_timeout = '5s';"
            + "SET statement_timeout = '15s'; SET lock_timeout = '4s';"
            + "SET row_security = off;"
            + "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;"
            + "SET default_transaction_isolation = 'read committed';"
            + "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

    /** These leave in one message, so no host can freeze between the check and the commit. */
    private static final String FENCED_COMMIT =
            "SELECT stemcall_keep_lease(cluster, node, place) FROM unnest(?, ?) WITH ORDINALITY AS w (cluster, node, place); COMMIT";

    /** The state that {@code stemcall_keep_lease} raises. */
    private static final String LEASE_ENDED = "SC001";

    /** A lock timeout, and a deadlock. */
    private static final Set<String> BUSY = Set.of("55P03", "40P01");

    private static final String READ_ONLY = "25006";

    private final ServiceUrl url;
    private final PostgresTls tls;

    Postgres(String url, Path directory) {
        this.url = ServiceUrl.parse("storage.url", url);
        this.tls = new PostgresTls(this.url, directory);
    }

    @Override
    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "ApplicationName", "stemcall", "connectTimeout", "5", "socketTimeout", "20", "tcpKeepAlive", "true"));
        // Of several hosts, take the one that accepts writes now, whatever it was at the last try.
        properties.putAll(Map.of("targetServerType", "primary", "hostRecheckSeconds", "0"));
        if (!url.user().isEmpty()) {
            properties.putAll(Map.of("user", url.user(), "password", url.password()));
        }
        properties.putAll(tls.driverOptions());
        String address = String.join(",", url.hosts()) + "/" + URLEncoder.encode(url.path(), StandardCharsets.UTF_8);
        Connection connection;
        try {
            connection = DriverManager.getConnection("jdbc:postgresql://" + address, properties);
        } catch (SQLException failed) {
            throw tls.explained(failed);
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(SESSION);
            return connection;
        } catch (SQLException failed) {
            connection.close();
            throw failed;
        }
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public List<String> migration(int version) {
        return version == 1
                ? List.of("postgresql-1.sql")
                : List.of("common-" + version + ".sql", "postgresql-" + version + ".sql");
    }

    /** Row locks can't cover a key that has no row yet. Every host takes these in ascending order, so none deadlocks. */
    @Override
    public void begin(Sql sql, Collection<String> keys) throws SQLException {
        int[] locks = keys.stream()
                .mapToInt(key -> Math.floorMod(key.hashCode(), KEY_LOCKS))
                .distinct()
                .sorted()
                .toArray();
        sql.execute("BEGIN; SELECT count(pg_advisory_xact_lock(?, n)) FROM unnest(?) AS n", LOCK_SPACE, locks);
    }

    @Override
    public @Nullable NodeFence commit(Sql sql, Set<NodeFence> writers) throws SQLException {
        if (writers.isEmpty()) {
            sql.script("COMMIT");
            return null;
        }
        List<NodeFence> listed = List.copyOf(writers);
        try {
            sql.execute(
                    FENCED_COMMIT,
                    listed.stream().map(NodeFence::cluster).toArray(String[]::new),
                    listed.stream().mapToLong(NodeFence::node).toArray());
            return null;
        } catch (PSQLException failed) {
            ServerErrorMessage said = failed.getServerErrorMessage();
            if (said == null || !LEASE_ENDED.equals(said.getSQLState())) {
                throw failed;
            }
            return listed.get(Integer.parseInt(said.getDetail()) - 1);
        }
    }

    @Override
    public void beginSnapshot(Sql sql) throws SQLException {
        sql.script("BEGIN ISOLATION LEVEL REPEATABLE READ");
    }

    @Override
    public void allowLongTransactions(Sql sql) throws SQLException {
        sql.script("SET idle_in_transaction_session_timeout = 0; SET statement_timeout = 0; RESET enable_seqscan");
        sql.connection.setNetworkTimeout(Runnable::run, 0);
    }

    @Override
    public String nowMillis() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public boolean rolledBack(SQLException commitFailure) {
        return false;
    }

    @Override
    public boolean isBusy(SQLException failure) {
        return BUSY.contains(String.valueOf(failure.getSQLState()));
    }

    @Override
    public boolean isDemoted(SQLException failure) {
        return READ_ONLY.equals(failure.getSQLState());
    }

    @Override
    public HostLock.Mechanism lock(HostLock.Host host) {
        return new PostgresLock(host);
    }

    @Override
    public boolean shared() {
        return true;
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
