package dev.stemcall.integration.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.integration.services.NatsServer;
import dev.stemcall.integration.services.PostgresServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Hosts get SIGKILL while players trade, loot saved chests, send gifts and move between two nodes. Set the system property
 * {@code stemcall.rounds} for more rounds.
 */
@Timeout(3600)
class KillTest {
    private static final int ROUNDS = Integer.getInteger("stemcall.rounds", 1);
    private static final Path MARKET = Project.ROOT.resolve("integration-tests/src/test/resources/crash/Market.groovy");

    @AutoClose
    private final Project project = new Project().write("Market.groovy", Texts.read(MARKET));

    private final Random random = new Random(1);

    @Test
    void twoNodesInOneProcessOnSqlite() {
        project.set("cluster.nodes=2");
        for (int round = 0; round < 2 * ROUNDS; round++) {
            playAndKill(1);
        }
    }

    @Test
    void twoProcessesOnPostgresThatDieOneAfterTheOther() throws Exception {
        try (PostgresServer database = PostgresServer.launch();
                NatsServer nats = NatsServer.launch()) {
            project.set("storage.url=" + database.url(), "cluster.bus=" + nats.url(), "cluster.lease_ms=3000");
            for (int round = 0; round < ROUNDS; round++) {
                playAndKill(2);
            }
        }
    }

    private void playAndKill(int processes) {
        List<Launched> hosts = IntStream.range(0, processes)
                .mapToObj(_ -> project.launch(Launched.CHEAP, "run"))
                .toList();
        List<Integer> ports = hosts.stream().map(Launched::port).toList();
        Supplier<String> output = () -> hosts.stream().map(Launched::output).collect(Collectors.joining("\n"));
        Traders traders = new Traders(random.nextLong(), ports);
        try (traders) {
            for (int i = 0; i < processes; i++) {
                traders.awaitAnswers(200 + random.nextInt(400), output);
                hosts.get(i).process().destroyForcibly();
                assertThat(hosts.get(i).status()).as(output).isEqualTo(137);
                traders.use(ports.subList(i + 1, processes));
            }
        } finally {
            hosts.forEach(Launched::close);
        }

        Ledger ledger = new Ledger(project.settings());
        System.out.println("Killed " + processes + ": " + ledger);
        ledger.assertWhole(traders.told);
        assertThat(traders.scriptErrors).as(output).isEmpty();
        assertThat(output.get()).doesNotContain("Internal error", "A durable call");
    }
}
