package dev.stemcall.adapters.sql;

import dev.stemcall.host.settings.BadSetting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A file, with a write-ahead log that is synced at each commit. */
final class Sqlite implements Dialect {
    /** After this the host is not ready, and tries again. */
    private static final int BUSY_TIMEOUT_MILLIS = 1000;

    private final Path file;

    Sqlite(String url, Path directory) {
        String path = url.replaceFirst("^sqlite:(//)?", "");
        if (path.isEmpty() || path.startsWith(":") || path.contains("?")) {
            throw new BadSetting("storage.url must name a file, as sqlite:data/stemcall.db does");
        }
        file = directory.resolve(path).toAbsolutePath();
    }

    /** Makes the file's folder, and gives a name that is the same by whichever link the file was reached. */
    Path realFile() throws SQLException {
        try {
            Path folder = Files.createDirectories(Objects.requireNonNullElse(file.getParent(), file));
            Path target = Files.isSymbolicLink(file) ? folder.resolve(Files.readSymbolicLink(file)) : file;
            return Files.exists(target)
                    ? target.toRealPath()
                    : Objects.requireNonNull(target.getParent()).toRealPath().resolve(target.getFileName());
        } catch (IOException failed) {
            throw new SQLException(
                    "its folder can't be created (" + failed + "); set storage.url to another folder", failed);
        }
    }

    @Override
    public Connection connect() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enableFullSync(true);
        config.setGetGeneratedKeys(false);
        // Switching a new file to WAL doesn't wait for a lock, so the stores of one process take turns.
        synchronized (Sqlite.class) {
            return config.createConnection("jdbc:sqlite:" + realFile().toUri());
        }
    }

    @Override
    public boolean exists() {
        return Files.exists(file);
    }

    @Override
    public List<String> migration(int version) {
        return List.of(version == 1 ? "sqlite-1.sql" : "common-" + version + ".sql");
    }

    @Override
    public void begin(Sql sql, Collection<String> locks) throws SQLException {
        sql.script("BEGIN IMMEDIATE");
    }

    @Override
    public void beginSnapshot(Sql sql) throws SQLException {
        sql.script("BEGIN");
    }

    @Override
    public @Nullable NodeFence commit(Sql sql, Set<NodeFence> none) throws SQLException {
        sql.script("COMMIT");
        return null;
    }

    /** A transaction here has no time limit. */
    @Override
    public void allowLongTransactions(Sql sql) {}

    @Override
    public String nowMillis() {
        return "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
    }

    @Override
    public boolean rolledBack(SQLException commitFailure) {
        return commitFailure.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code;
    }

    @Override
    public boolean isBusy(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code;
    }

    @Override
    public boolean isDemoted(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_READONLY.code;
    }

    @Override
    public HostLock.Mechanism lock(HostLock.Host host) {
        return new SqliteLock(this, host.description());
    }

    @Override
    public boolean shared() {
        return false;
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
