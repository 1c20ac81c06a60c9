package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.TestSettings;
import dev.stemcall.wire.PlainObject;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds on every database that is on disk. */
abstract class SqlStorageSuite extends StorageSuite {
    @TempDir
    Path directory;

    String url;

    abstract String newDatabase() throws SQLException;

    abstract Connection connect() throws SQLException;

    /** Fills the new database with what {@link VersionOne} describes. */
    abstract void restoreVersionOne() throws IOException, SQLException;

    /** How many writing processes to kill. */
    abstract int kills();

    @Override
    Store openStore() {
        return closeLater(Stores.open(settings()));
    }

    Settings settings() {
        try {
            url = url == null ? newDatabase() : url;
        } catch (SQLException failed) {
            throw new IllegalStateException(failed);
        }
        return TestSettings.of(directory, "storage.url=" + url);
    }

    @Override
    void ageOnceKeys(Duration age) throws SQLException {
        sql("UPDATE stemcall_once_keys SET used_at = used_at - " + age.toMillis());
    }

    static void lock(Store on, String cluster, Duration wait) {
        on.lock(cluster, wait, _ -> {});
    }

    /** Locks as a lone host, and gives the reason why the lock was lost, once it is. */
    static CompletableFuture<String> lockUntilLost(Store on) {
        CompletableFuture<String> lost = new CompletableFuture<>();
        on.lock(null, Duration.ZERO, lost::complete);
        return lost;
    }

    long number(String query) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            assertThat(rows.next()).isTrue();
            return rows.getLong(1);
        }
    }

    void sql(String text) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }

    @Test
    void whatVersionOneStoredIsReadBackAndCanBeAddedTo() throws Exception {
        restoreVersionOne();
        Map<String, Object> stored = VersionOne.values();
        assertThat(keys("", null, 100)).containsExactlyElementsOf(stored.keySet());
        stored.forEach(
                (key, value) -> assertThat(storage.get(key).join()).as(key).isEqualTo(value));
        assertThat(storage.get("only held").join()).isNull();
        // Equality overlooks a map's order, and what kind of map it is.
        assertThat(storage.get("map").join())
                .isNotInstanceOf(PlainObject.class)
                .hasToString(stored.get("map").toString());
        assertThat(((PlainObject) storage.get("record").join()).recordName()).isEqualTo("Vector2");
        assertThat(((PlainObject) storage.get("object").join()).recordName()).isNull();

        storage.fence(
                "stemcall", store.leases("stemcall").join(LeasesSuite.LONG).join());
        assertThat(storage.update(List.of("int32", "new"), StorageSuite::increment)
                        .join())
                .containsExactly(Integer.MIN_VALUE + 1, 1);
    }

    @Test
    void aMigrationThatBreaksOffLeavesVersionOne() throws Exception {
        restoreVersionOne();
        sql("CREATE TABLE stemcall_probe (in_the_way integer)");
        assertThat(failure(storage.put("k", 1))).hasMessageContaining("already exists");
        assertThat(number("SELECT version FROM stemcall_schema")).isOne();
        assertThatThrownBy(() -> sql("SELECT * FROM stemcall_saved")).isInstanceOf(SQLException.class);
        sql("DROP TABLE stemcall_probe");
        store.saved()
                .commit("node", 1, List.of(SavedStateSuite.put("ann", 0, "Gold", "1")))
                .join();
        assertThat(number("SELECT version FROM stemcall_schema")).isEqualTo(2);
        assertThat(keys("", null, 100))
                .containsExactlyElementsOf(VersionOne.values().keySet());
    }

    @Test
    void aNewHostStartsAsSoonAsTheOldOneStops() {
        lock(store, null, Duration.ZERO);
        storage.put("k", "old").join();
        Store next = openStore();
        try (Log log = new Log()) {
            CompletableFuture<?> started = CompletableFuture.runAsync(() -> lock(next, null, Wait.PATIENCE));
            log.await("waiting up to");
            assertThat(next.problem()).contains("is in use");
            assertThat(failure(next.saved().load("ann"))).hasMessageContaining("is in use");
            store.close();
            Wait.of(started);
        }
        assertThat(next.problem()).isNull();
        assertThat(node(next).get("k").join()).isEqualTo("old");
    }

    @Test
    void aLaterSchemaIsRefused() throws SQLException {
        storage.put("k", 1).join();
        assertThat(storage.get("k").join()).isEqualTo(1);
        sql("UPDATE stemcall_schema SET version = 3");
        assertThat(failure(node(openStore()).put("k", 2))).hasMessageContaining("schema has version 3");
        assertThat(storage.get("k").join()).isEqualTo(1);
    }

    @Test
    void everyAcknowledgedWriteSurvivesKillAndNoLockDoes() throws Exception {
        Random random = new Random(1);
        int acknowledged = 0;
        for (int round = 0; round < kills(); round++) {
            List<String> keys = KilledWriter.runAndKill(
                    directory,
                    url,
                    "r" + round,
                    1 + random.nextInt(200),
                    pid -> assertThatThrownBy(() -> lock(openStore(), null, Duration.ZERO))
                            .hasMessageContainingAll("is in use", "process " + pid));
            try (Store reopened = openStore()) {
                assertThat(reopened.read(keys).join())
                        .allSatisfy(row -> assertThat(StoredValues.decode(row.value()))
                                .isEqualTo(KilledWriter.valueOf(row.key())));
                List<Store.Row> pair = reopened.read(KilledWriter.PAIR).join();
                assertThat(pair.getFirst().value())
                        .isNotNull()
                        .isEqualTo(pair.getLast().value());
            }
            acknowledged += keys.size();
        }
        System.out.println(getClass().getSimpleName() + ": " + kills() + " kills, all " + acknowledged
                + " acknowledged writes found");
    }

    @Nested
    class BackupTest extends BackupSuite {
        BackupTest() {
            super(SqlStorageSuite.this);
        }
    }
}
