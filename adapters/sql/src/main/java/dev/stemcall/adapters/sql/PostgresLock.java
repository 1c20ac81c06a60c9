package dev.stemcall.adapters.sql;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An advisory lock of the session that writes, so no write can commit without it. Under the {@link HostLock}'s monitor.
 */
final class PostgresLock implements HostLock.Mechanism {
    /** A host whose machine dies closes no connection. A live one is never idle for this long: see {@link WriteProbe}. */
    private static final String EXPIRE = "SET idle_session_timeout = '10s'";

    private final HostLock.Host host;
    private @Nullable Sql session;

    PostgresLock(HostLock.Host host) {
        this.host = host;
    }

    @Override
    public Optional<String> claim(Database.Connector connector, boolean heldBefore) throws SQLException {
        Sql sql = connector.connect();
        if (sql.equals(session)) {
            return Optional.empty();
        }
        sql.script(EXPIRE);
        Optional<String> other = sql.first(
                "SELECT holder FROM stemcall_lock(?, ?, ?) AS holder WHERE holder IS NOT NULL",
                row -> (heldBefore ? "it was taken by " : "it is held by ") + Sql.text(row, 1),
                host.id(),
                host.description(),
                heldBefore);
        session = other.isEmpty() ? sql : null;
        return other;
    }
}
