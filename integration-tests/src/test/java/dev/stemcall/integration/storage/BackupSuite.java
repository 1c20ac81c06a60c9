package dev.stemcall.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.storage.Accounts;
import dev.stemcall.host.storage.Backups;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.host.storage.Write;
import dev.stemcall.integration.kit.Commands;
import dev.stemcall.integration.services.TestSettings;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code stemcall backup} and {@code restore}, between a SQLite file and the database under test. */
abstract class BackupSuite {
    private static final Leaderboards.Board WINS = new Leaderboards.Board("Wins", "", 0);

    private final SqlStorageSuite database;

    BackupSuite(SqlStorageSuite database) {
        this.database = database;
    }

    private Path path(String name) {
        return database.directory.resolve(name);
    }

    private String url() {
        return database.url.replace("sqlite:", "sqlite:" + database.directory + "/");
    }

    private Commands.Result run(String url, Object... words) {
        return Commands.stemcall(Stream.concat(Stream.of(words), Stream.of("--set", "storage.url=" + url))
                .toArray());
    }

    private Store open(String url) {
        return database.closeLater(Stores.open(TestSettings.of(database.directory, "storage.url=" + url)));
    }

    private static List<Write> pay(int round) {
        return List.of(
                SavedStateSuite.put("ann", 0, "Paid", "" + round),
                new Write.SubmitScore(WINS, "ann", round + 0.5, null, Leaderboards.Operator.LATEST, false));
    }

    @Test
    void aRunningGameIsCopiedAsOfOneMomentAndMovedBothWays() {
        Store live = database.store;
        SqlStorageSuite.lock(live, null, Duration.ZERO);
        SavedState saved = live.saved();
        database.storage.put("k", "value").join();
        saved.reserveIds(41).join();
        saved.accounts().link("jwt", "ann", "ann", 0).join();
        saved.accounts().ban(new Accounts.Ban("ann", "", Accounts.Ban.FOREVER)).join();
        saved.commit("setup", 1, List.of(SavedStateSuite.call("bob", "order", "gift"), new Write.EndPeriod("Wins", 0)))
                .join();
        saved.commit("node", 1, pay(1)).join();
        CompletableFuture<Commands.Result> backup =
                CompletableFuture.supplyAsync(() -> run(url(), "backup", path("first")));
        for (int round = 2; !backup.isDone(); round++) {
            saved.commit("node", round, pay(round)).join();
        }
        assertThat(backup.join().out()).startsWith("wrote 14 rows");
        assertThat(run(url(), "backup", path("first")).err()).contains("already exists");
        assertThat(run(url(), "restore", "--replace", path("first")).err()).contains("is in use");
        saved.commit("setup", 2, List.of(SavedStateSuite.put("later", 0, "Gold", "1")))
                .join();
        live.close();

        String file = "sqlite:" + path("moved.db");
        assertThat(run(file, "restore", path("first")).status()).isZero();
        assertThat(run(file, "backup", path("second")).status()).isZero();
        assertThat(run(url(), "restore", path("second")).err()).contains("already has data");
        assertThat(run(url(), "restore", "--replace", path("second")).out()).startsWith("restored 14 rows");

        Store restored = open(url());
        SavedState copy = restored.saved();
        int round = (int) copy.leaderboards().get(WINS, "ann").join().score();
        assertThat(SavedStateSuite.rows(copy, "ann")).containsExactly("0.Paid=" + round);
        assertThat(copy.load("later").join()).isEmpty();
        assertThat(database.node(restored).get("k").join()).isEqualTo("value");
        assertThat(copy.reserveIds(1).join()).isEqualTo(42);
        assertThat(copy.accounts().find("jwt").join().ban().untilMillis()).isEqualTo(Accounts.Ban.FOREVER);
        assertThat(copy.leaderboards().periods("Wins", 0).join().getFirst().ended())
                .isTrue();
        copy.commit(
                        "new",
                        1,
                        List.of(
                                SavedStateSuite.call("bob", "order", "again"),
                                SavedStateSuite.call("bob", null, "new")))
                .join();
        assertThat(copy.countCalls("bob").join()).isEqualTo(2);
    }

    @Test
    void versionOneIsCopiedUntouchedAndADamagedFileChangesNothing() throws Exception {
        assertThat(run(url(), "backup", path("none")).err()).contains("nothing is stored");
        assertThat(database.directory).isEmptyDirectory();
        database.restoreVersionOne();
        assertThat(run(url(), "backup", path("old")).status()).isZero();
        assertThat(database.number("SELECT version FROM stemcall_schema")).isOne();

        database.storage.put("newer", 1).join();
        byte[] whole = Files.readAllBytes(path("old"));
        byte[] flipped = whole.clone();
        flipped[whole.length - 6] ^= 1;
        Backups backups = Stores.backups(database.settings());
        for (byte[] bad : List.of(
                Arrays.copyOf(whole, whole.length - 1),
                Arrays.copyOf(whole, whole.length / 2),
                flipped,
                new byte[99])) {
            assertThatThrownBy(() -> backups.restore(new ByteArrayInputStream(bad), true))
                    .hasMessageMatching(".*(incomplete|damaged).*");
            assertThat(database.storage.get("newer").join()).isEqualTo(1);
        }
        assertThat(run(url(), "restore", "--replace", path("old")).status()).isZero();
        assertThat(database.keys("", null, 100))
                .containsExactlyElementsOf(VersionOne.values().keySet());
    }
}
