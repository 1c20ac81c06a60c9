package dev.stemcall.adapters.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.storage.Store;
import dev.stemcall.integration.kit.Wait;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQLite reports its page limit exactly as it does a full disk. */
class FullDiskTest {
    private volatile Connection connection;

    private Dialect watched(Dialect sqlite) {
        return (Dialect) Proxy.newProxyInstance(
                Dialect.class.getClassLoader(), new Class<?>[] {Dialect.class}, (_, method, arguments) -> {
                    Object result = method.invoke(sqlite, arguments);
                    if (result instanceof Connection opened && connection == null) {
                        connection = opened;
                    }
                    return result;
                });
    }

    private static CompletableFuture<Boolean> put(Store store, String key, int bytes) {
        return store.write(List.of(new Store.Change(key, new byte[bytes], Store.ANY)));
    }

    @Test
    void writesFailAndReadsGoOnUntilThereIsRoom(@TempDir Path directory) throws SQLException {
        try (Store store = new SqlStore(watched(new Sqlite("sqlite:game.db", directory)))) {
            store.lock(null, Duration.ZERO, _ -> {});
            put(store, "kept", 10).join();
            new Sql(connection).execute("PRAGMA max_page_count = 20");
            CompletableFuture<Boolean> tooMuch = put(store, "kept", 1 << 20);
            CompletableFuture<List<Store.Row>> read = store.read(List.of("kept"));
            assertThatThrownBy(tooMuch::join)
                    .hasMessageContaining("Unavailable")
                    .hasMessageContaining("disk is full");
            assertThat(read.join().getFirst().value()).hasSize(10);
            assertThat(store.problem()).contains("disk is full");

            new Sql(connection).execute("PRAGMA max_page_count = 100000");
            Wait.until(() -> store.problem() == null, store::problem);
            assertThat(put(store, "kept", 1 << 20).join()).isTrue();
        }
    }
}
