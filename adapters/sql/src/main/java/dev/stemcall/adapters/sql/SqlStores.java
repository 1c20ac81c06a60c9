package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Backups;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.StoreProvider;
import java.nio.file.Path;
import java.util.List;

/** Serves {@code sqlite:} and {@code postgresql:} URLs. */
public final class SqlStores implements StoreProvider {
    @Override
    public List<String> schemes() {
        return List.of("sqlite", "postgresql", "postgres");
    }

    @Override
    public Store open(String url, Path directory) {
        return new SqlStore(dialect(url, directory));
    }

    @Override
    public Backups backups(String url, Path directory) {
        return new SqlBackups(dialect(url, directory));
    }

    private static Dialect dialect(String url, Path directory) {
        return url.startsWith("sqlite:") ? new Sqlite(url, directory) : new Postgres(url, directory);
    }
}
