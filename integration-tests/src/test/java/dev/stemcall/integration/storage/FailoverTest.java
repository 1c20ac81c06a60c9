package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.host.storage.Write;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.PostgresServer;
import dev.stemcall.integration.services.TestSettings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A URL that names a primary and its standby. */
class FailoverTest {
    private static List<Write> gift(String payload) {
        return List.of(SavedStateSuite.call("ann", null, payload));
    }

    private static long callsOn(PostgresServer server) {
        try (Connection connection = server.connect(server.url());
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT count(*) FROM stemcall_calls")) {
            return rows.next() ? rows.getLong(1) : 0;
        } catch (SQLException failed) {
            throw new IllegalStateException(failed);
        }
    }

    @Test
    void theHostFindsThePromotedStandbyAndKeepsItsLock(@TempDir Path directory) throws Exception {
        try (PostgresServer primary = PostgresServer.launch();
                PostgresServer standby = primary.launchStandby()) {
            String both =
                    standby.url().replaceFirst("/postgres$", "," + primary.url().replaceFirst(".*@", ""));
            Settings settings = TestSettings.of(directory, "storage.url=" + both);
            try (Store store = Stores.open(settings);
                    Store second = Stores.open(settings)) {
                CompletableFuture<String> lost = SqlStorageSuite.lockUntilLost(store);
                SavedState saved = store.saved();
                saved.commit("node", 1, gift("before")).join();
                assertThat(saved.countCalls("ann").join()).isOne();
                Wait.eventually(() -> assertThat(callsOn(standby)).isOne());

                primary.crash();
                assertThat(saved.commit("node", 2, gift("after"))).failsWithin(Wait.PATIENCE);
                assertThat(store.problem()).contains("refused");
                standby.promote();
                saved.commit("node", 2, gift("after")).join();

                assertThat(saved.countCalls("ann").join()).isEqualTo(2);
                assertThat(store.problem()).isNull();
                assertThat(lost).isNotDone();
                assertThatThrownBy(() -> SqlStorageSuite.lock(second, null, Duration.ZERO))
                        .hasMessageContaining("is in use");
            }
        }
    }
}
