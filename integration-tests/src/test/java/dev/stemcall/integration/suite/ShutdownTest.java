package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a signal saves, and that the exit status and the log tell what it didn't. */
@Timeout(300)
class ShutdownTest {
    private static final String SMALL_HEAP = Launched.CHEAP + " -Xmx256m";

    private final Project project = new Project();

    @AfterEach
    void close() {
        project.close();
    }

    /** The players' hooks need more than all of shutdown_ms. */
    @ParameterizedTest
    @CsvSource({"JAVASCRIPT, TERM", "GROOVY, HUP"})
    void aFullHostRefusesSpawnsAndASignalStillSavesEveryone(Language language, String signal) throws Exception {
        int players = 200;
        Launched host = project.pair("Shutdown", language)
                .set("timeouts.shutdown_ms=2000")
                .launch(SMALL_HEAP, "run");
        List<RawClient> crowd =
                Stream.generate(() -> host.open().arrive("")).limit(players - 1).toList();
        try (TestPlayer ann = host.connect("")) {
            assertThat(assertFails(Code.REFUSED, () -> IntStream.range(0, 256).forEach(_ -> ann.request("Write"))))
                    .contains("almost out of memory");
            var purchase = ann.client().requestAsync("Buy");
            host.awaitOutput("delivering");

            new ProcessBuilder(
                            "kill", "-" + signal, Long.toString(host.process().pid()))
                    .start()
                    .waitFor();

            host.exitsWith(0);
            assertFails(Code.TIMEOUT, () -> Wait.of(purchase));
        } finally {
            crowd.forEach(RawClient::close);
        }
        assertThat(host.output()).doesNotContain("OutOfMemoryError", "may be lost");
        try (Store store = Stores.open(project.settings())) {
            assertThat(Wait.of(store.list("gold/", "", 1000, Long.MAX_VALUE)))
                    .hasSize(players)
                    .allMatch(row -> row.key().endsWith("/30"));
            assertThat(Wait.of(store.read(List.of("stopped"))).getFirst().value())
                    .isNotNull();
        }
    }

    @Test
    void aShutdownThatIsCutShortCountsWhatWasLost() throws SQLException {
        Launched host = project.script(
                        "Saves",
                        Language.JAVASCRIPT,
                        "",
                        "on: { start: () => Host.storage.put('b', 1), disconnect: () => Host.sleep(600000), stop() { Host.storage.put('a', 1); Host.storage.delete('b'); } }",
                        "")
                .set("timeouts.shutdown_ms=2000")
                .launch(SMALL_HEAP, "run");
        try (TestPlayer _ = host.connect("");
                TestPlayer _ = host.connect("");
                Connection database = database();
                Statement sql = database.createStatement()) {
            sql.execute(
                    "CREATE TRIGGER broken BEFORE INSERT ON stemcall_values BEGIN SELECT RAISE(ABORT, 'broken'); END");
            assertThat(host.terminate()).as(host.output()).isOne();
        }
        assertThat(host.output()).contains("disconnect did not finish for 2 players", "of Host.storage failed");
    }

    @Test
    void soDoesOneWithAWriteThatIsNeverConfirmed() throws SQLException {
        TestHost host = project.script(
                        "Saves",
                        Language.JAVASCRIPT,
                        "",
                        "on: { start: () => Host.storage.put('b', 1), stop() { Host.storage.put('a', 1); } }",
                        "")
                .set("timeouts.shutdown_ms=300")
                .start();
        try (Connection database = database();
                Statement sql = database.createStatement()) {
            sql.execute("BEGIN IMMEDIATE");
            CompletableFuture<Void> closed = CompletableFuture.runAsync(host::close, Thread::startVirtualThread);
            Wait.until(
                    () -> host.server().unfinishedHooks().toString().contains("writes were not confirmed"),
                    host.server()::unfinishedHooks);
            sql.execute("ROLLBACK");
            Wait.of(closed);
        }
        assertThat(host.server().unfinishedHooks()).singleElement().asString().contains("may be lost");
    }

    private Connection database() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + project.folder().resolve("data/stemcall.db"));
    }
}
