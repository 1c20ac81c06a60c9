package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is declared Persist, across restarts on the same SQLite file. */
class PersistTest extends OnBothBackends {
    private static WorldObject enter(TestPlayer player) {
        player.request("Enter");
        return player.client().objects(Family.AREA).getFirst();
    }

    private static Object ask(WorldObject house, String call) {
        return Wait.of(house.requestAsync(call));
    }

    @Test
    void playersAreasAndEntitiesComeBackAfterARestart() {
        Project project = project().pair("Persist", language);
        long chest;
        try (TestHost host = project.start()) {
            TestPlayer ann = host.connect("ann");
            ann.request("Buy", "sword");
            assertFails(Code.REFUSED, () -> ann.request("Buy", "shield"));
            ann.request("Walk");
            WorldObject house = enter(ann);
            chest = house.entities().getFirst().id();
            assertThat(ask(house, "Loot")).isEqualTo("1 1 false");
        }

        TestPlayer ann = project.start().connect("ann");

        assertThat(ann.get("Gold")).isEqualTo(17);
        assertThat(ann.get("Bag").toString())
                .contains("map", "sword")
                .doesNotContain("shield")
                .containsOnlyOnce("map");
        assertThat(ann.request("Walk")).isEqualTo(2);
        WorldObject house = enter(ann);
        assertThat(house.entities().getFirst().id()).isEqualTo(chest);
        assertThat(ask(house, "Loot")).isEqualTo("2 1 true");
        ask(house, "Burn");
        assertThat(ask(enter(ann), "Loot")).isEqualTo("1 1 false");
        assertThat(ann.get("Gold")).isEqualTo(24);
    }

    @Test
    void aDurableCallReachesAnyAccountOnce() {
        TestHost host =
                project().pair("Persist", language).set("cluster.nodes=2").start();
        host.connect("bob").close();
        host.awaitPlayers(0);
        TestPlayer ann = host.connect("ann");
        TestPlayer cat = host.connect("cat");

        for (String account : List.of("bob", "bob", "cat", "dan")) {
            ann.request("Give", account, "order 1");
        }

        Wait.until(() -> cat.get("Gold").equals(35), () -> cat.get("Gold"));
        Wait.until(() -> ann.request("Ask", "bob").equals(35), log::text);
        assertThat(ann.request("Ask", "cat")).isEqualTo(35);
        assertFails(Code.SCRIPT_ERROR, () -> ann.request("Ask", "dan"));
        assertThat(log.text()).contains("NotFound");
        TestPlayer dan = host.connect("dan");
        Wait.until(() -> dan.get("Gold").equals(35), () -> dan.get("Gold"));
        assertThat(host.connect("bob").get("Gold")).isEqualTo(35);
    }
}
