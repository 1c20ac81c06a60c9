package dev.stemcall.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A rolling deploy of real processes. Each client has a proxy, which plays the load balancer. */
class DeployTest extends OnRealServers {
    private final List<CuttingProxy> proxies = new ArrayList<>();

    @Test
    void everyMatchGoesOnWithItsPlayersWhileEachProcessIsReplaced() throws IOException {
        List<Launched> hosts = IntStream.range(0, 2).mapToObj(_ -> launch()).toList();
        hosts.forEach(Launched::port);
        Launched replacement = launch();
        List<Duelist> players = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            // Each match has a player from each process, and the second player's process is its home.
            players.add(connect(hosts.get((i + i / 2) % 2), "p" + i).enter("ranked"));
        }
        assertThat(players).map(Duelist::news).allMatch(news -> news.matches("News\\(p\\d p\\d\\)"));
        Duelist first = players.getFirst();
        players.forEach(player -> Wait.of(player.duel().requestAsync("Play")));
        List<Long> ids = players.stream().map(player -> player.player().id()).toList();

        List<List<CompletableFuture<Object>>> counts = players.stream()
                .<List<CompletableFuture<Object>>>map(_ -> new ArrayList<>())
                .toList();
        List<Launched> successors = List.of(hosts.getLast(), replacement);
        for (int turn = 0; turn < hosts.size(); turn++) {
            int port = successors.get(turn).port();
            proxies.forEach(proxy -> proxy.leadTo(port));
            Launched stopping = hosts.get(turn);
            stopping.process().destroy();
            Wait.until(
                    () -> {
                        for (int i = 0; i < players.size(); i++) {
                            if (counts.get(i).isEmpty()
                                    || counts.get(i).getLast().isDone()) {
                                counts.get(i)
                                        .add(players.get(i).player().client().requestAsync("Count"));
                            }
                        }
                        return !stopping.process().isAlive();
                    },
                    stopping::output);
            assertThat(stopping.status()).as(stopping.output()).isZero();
            assertThat(stopping.output()).doesNotContain("ERROR", "WARN  Area", "disconnect");
            counts.forEach(answers -> Wait.of(answers.getLast()));
        }

        assertThat(counts)
                .allSatisfy(answers -> assertThat(answers)
                        .map(Wait::of)
                        .isEqualTo(
                                IntStream.rangeClosed(1, answers.size()).boxed().toList()));
        for (int i = 0; i < players.size(); i++) {
            Duelist player = players.get(i);
            player.player().settle();
            assertThat(player.player().id()).isEqualTo(ids.get(i));
            assertThat(Wait.of(player.duel().requestAsync("Play")))
                    .isEqualTo("score %d, gold 2, 2 players, 2 cards, ranked, locked true".formatted(3 + i % 2));
        }
        assertThat(first.player().request("Areas", "Duel", "ranked")).isEqualTo("2 2 2");
        assertThat(replacement.output()).doesNotContain("ERROR", "areaCreated", "disconnect");
    }

    private Launched launch() {
        return Duelist.script(member()).set("limits.calls_per_second=0").launch(JAVA_OPTIONS, "run", "scripts");
    }

    private Duelist connect(Launched host, String account) throws IOException {
        CuttingProxy proxy = kept(new CuttingProxy(host.port()));
        proxies.add(proxy);
        return new Duelist(kept(new TestPlayer(Client.builder(proxy.url("ws"))
                .token(account)
                .connectTimeout(Wait.PATIENCE)
                .requestTimeout(Wait.PATIENCE))));
    }
}
