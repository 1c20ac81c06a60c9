package dev.stemcall.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.PulsarServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Matchmaking's races, between hosts that are joined by a real broker. */
class MatchRacesTest extends OnRealServers {
    private Launched oldest;
    private TestHost second;
    private TestHost third;

    @Test
    void onNats() {
        race(nats.url());
    }

    @Test
    void onPulsar() throws Exception {
        race(kept(PulsarServer.launch()).url());
    }

    private void race(String bus) {
        oldest = host(bus).launch(JAVA_OPTIONS, "run", "scripts");
        oldest.port();
        second = host(bus).start();
        third = host(bus).start();
        joinsInOneInstantFillAsFewRoomsAsPossible();
        aCancelBeforeTheSeatPutsTheOthersBack();
        ticketsOutliveTheirCoordinator();
    }

    private Project host(String bus) {
        Project project = Duelist.script(member()).set("cluster.bus=" + bus, "cluster.lease_ms=24000");
        return project.set("game.run=" + project.settings().cluster().name());
    }

    private void joinsInOneInstantFillAsFewRoomsAsPossible() {
        List<Duelist> players = Stream.of(
                        kept(oldest.connect("a")), second.connect("b"), third.connect("c"), second.connect("d"))
                .map(Duelist::new)
                .toList();
        List<CompletableFuture<Object>> rooms =
                players.stream().map(player -> player.join("held")).toList();
        Duelist watcher = new Duelist(third.connect("watcher"));
        watcher.awaitAreas("Room", "held", "0 0");
        watcher.player().request("Release", "Room");

        assertThat(rooms.stream().map(Wait::of).distinct()).hasSize(2);
        assertThat(watcher.player().request("Areas", "Room", "held")).isEqualTo("2 2");
    }

    private void aCancelBeforeTheSeatPutsTheOthersBack() {
        Duelist ann = new Duelist(second.connect("ann")).enter("held");
        Duelist bob = new Duelist(third.connect("bob")).enter("held");
        ann.awaitAreas("Duel", "held", "0");
        assertThat(bob.player().request("Cancel")).isEqualTo(true);
        Duelist cat = new Duelist(third.connect("cat")).enter("held");
        ann.player().request("Release", "Duel");

        assertThat(List.of(ann.news(), cat.news())).containsOnly("News(ann cat)");
        assertThat(bob.player().events()).doesNotContain("appear Duel");
    }

    private void ticketsOutliveTheirCoordinator() {
        Duelist dee = new Duelist(second.connect("dee")).enter("late");
        Duelist eve = new Duelist(third.connect("eve"));
        eve.player().request("Areas", "Duel", "");
        new Duelist(kept(oldest.connect("fay"))).enter("late", "eve");
        oldest.close();
        // The others needn't wait for its lease to run out.
        Settings settings = member().settings();
        Wait.of(kept(Stores.open(settings)).leases(settings.cluster().name()).leave(1));

        assertThat(eve.news()).isEqualTo("News(PartyChanged)");
        eve.enter("late");
        assertThat(List.of(dee.news(), eve.news())).containsOnly("News(dee eve)");
    }
}
