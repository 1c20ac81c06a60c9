package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SqliteStorageTest extends SqlStorageSuite {
    @Override
    String newDatabase() {
        return "sqlite:my data#%/game.db";
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("my data#%/game.db"));
    }

    @Override
    void restoreVersionOne() throws IOException {
        Path folder = Files.createDirectory(directory.resolve("my data#%"));
        Files.copy(VersionOne.FOLDER.resolve("sqlite.db"), folder.resolve("game.db"));
    }

    @Override
    int kills() {
        return 5 * Integer.getInteger("stemcall.rounds", 1);
    }

    @Test
    void theFileIsMadeOnFirstUse() {
        assertThat(store.shared()).isFalse();
        store.leases("game").join(Duration.ofSeconds(1)).join();
        assertThat(store.saved().accounts().find("guest").join().ban()).isNull();
        assertThat(directory).isEmptyDirectory();
        storage.put("k", 1).join();
        assertThat(directory.resolve("my data#%/game.db")).isRegularFile();
    }

    @Test
    void aFolderThatCannotBeMadeFailsUntilItCan() throws IOException {
        Path obstacle = Files.createFile(directory.resolve("my data#%"));
        assertThat(failure(storage.put("k", 1))).hasMessageContainingAll("Unavailable", "its folder can't be created");
        Files.delete(obstacle);
        storage.put("k", 2).join();
        assertThat(storage.get("k").join()).isEqualTo(2);
    }

    @Test
    void aHostWhoseLockFileIsDeletedWritesNoMore() throws IOException {
        CompletableFuture<String> lost = lockUntilLost(store);
        storage.put("k", 1).join();
        Files.delete(directory.resolve("my data#%/game.db.lock"));
        assertThat(failure(storage.put("k", 2))).hasMessageContaining("lost its lock");
        assertThat(lost.join()).contains("game.db.lock was deleted");
        assertThat(node(openStore()).get("k").join()).isEqualTo(1);
    }

    @Test
    void whileAnotherProgramWritesReadsGoOnAndWritesWait() throws SQLException {
        storage.put("other", 1).join();
        SavedState saved = store.saved();
        saved.commit("node", 1, List.of(SavedStateSuite.put("ann", 0, "Gold", "1")))
                .join();
        CompletableFuture<?> commit;
        try (Connection other = connect();
                Statement statement = other.createStatement()) {
            statement.execute("BEGIN IMMEDIATE");
            var _ = storage.put("k", 2);
            commit = saved.commit("node", 2, List.of(SavedStateSuite.put("bob", 0, "Gold", "2")));
            assertThat(storage.get("other").join()).isEqualTo(1);
            assertThat(SavedStateSuite.rows(saved, "ann")).containsExactly("0.Gold=1");
            Wait.until(() -> store.problem() != null, () -> "no problem");
            assertThat(store.problem()).contains("another program holds a lock");
            assertThat(commit).isNotDone();
        }
        commit.join();
        assertThat(store.problem()).isNull();
        assertThat(storage.get("k").join()).isEqualTo(2);
    }

    @Test
    void anUnknownSchemeFailsTheStartAndShowsNoPassword() {
        url = "mysql://game:s3cret@localhost/game";
        assertThatThrownBy(this::openStore)
                .isInstanceOf(BadSetting.class)
                .hasMessageContaining("storage.url has an unknown scheme")
                .hasMessageContaining("postgresql:")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void queuedWorkIsLimited() {
        ScriptThread stuck = closeLater(new ScriptThread());
        CountDownLatch full = new CountDownLatch(1);
        var _ = stuck.executor.submit(() -> full.await(1, TimeUnit.HOURS));
        ScriptStorage node = new ScriptStorage(store, stuck, Duration.ofHours(1));
        var _ = node.update(List.of("k"), old -> old);
        byte[] megabyte = new byte[1 << 20];
        for (int i = 1; i < StorageLimits.MAX_QUEUED_BYTES / megabyte.length; i++) {
            assertThat(node.put("k", megabyte).isDone()).isFalse();
        }
        assertThat(failure(node.put("k", megabyte)).code()).isEqualTo(Code.RATE_LIMITED);
        for (int i = StorageLimits.MAX_QUEUED_BYTES / megabyte.length; i < StorageLimits.MAX_QUEUED_OPERATIONS; i++) {
            assertThat(node.get("k").isDone()).isFalse();
        }
        assertThat(failure(node.get("k")).code()).isEqualTo(Code.RATE_LIMITED);
        store.close();
        full.countDown();
        node.idle().join();
    }
}
