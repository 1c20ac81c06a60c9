package dev.stemcall.adapters.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What differs between databases. Its {@code toString} names the database in errors, and holds no secret. */
interface Dialect {
    /** Opens a connection in auto-commit mode, on which a commit is durable. */
    Connection connect() throws SQLException;

    /** False if the database is known not to have been made yet. */
    boolean exists();

    /** The names of the resources that migrate the schema to this version from the one before. */
    List<String> migration(int version);

    /** Starts a transaction, and keeps out other writers that name one of these locks until it ends. */
    void begin(Sql sql, Collection<String> locks) throws SQLException;

    /** Starts a transaction whose reads are all as of one moment. */
    void beginSnapshot(Sql sql) throws SQLException;

    /** Commits, unless the lease of one of the writers has ended: then it gives that one, and commits nothing. */
    @Nullable
    NodeFence commit(Sql sql, Set<NodeFence> writers) throws SQLException;

    /** Lifts the time limits that a host's connection has. */
    void allowLongTransactions(Sql sql) throws SQLException;

    /** An expression for the database's time, in milliseconds. */
    String nowMillis();

    /** Whether a commit that failed in this way is known to have changed nothing. */
    boolean rolledBack(SQLException commitFailure);

    /** Whether this says only that someone else held a lock, so that another try may succeed. */
    boolean isBusy(SQLException failure);

    /** Whether this says that the connection, though open, no longer leads to a server that takes writes. */
    boolean isDemoted(SQLException failure);

    /** How this kind of database keeps other hosts out. */
    HostLock.Mechanism lock(HostLock.Host host);

    boolean shared();
}
