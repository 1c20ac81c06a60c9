package dev.stemcall.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Each scenario, over as many seeds as take a moment. {@link Seeds} says how to run more, or one again. */
class SimulationTest {
    private static void sync(Simulation simulation, boolean primary) {
        new SyncScenario(simulation, simulation.random.nextInt(2, 4), primary).run();
    }

    private static void bank(Simulation simulation, boolean primary) {
        new BankScenario(simulation, simulation.random.nextInt(primary ? 2 : 1, 4), primary).run();
    }

    @Test
    void aSeedReplaysExactly() {
        for (Consumer<Simulation> scenario : List.<Consumer<Simulation>>of(
                simulation -> sync(simulation, true), simulation -> bank(simulation, true))) {
            Set<Long> fingerprints = new HashSet<>();
            int seeds = Integer.getInteger("seeds", 2);
            for (long seed = 1; seed <= seeds; seed++) {
                long fingerprint = Seeds.once(seed, null, scenario);
                assertThat(Seeds.once(seed, new ArrayList<>(), scenario))
                        .as("seed %d", seed)
                        .isEqualTo(fingerprint);
                fingerprints.add(fingerprint);
            }
            assertThat(fingerprints).hasSize(seeds);
        }
    }

    @Test
    void clientsOfOneNodeSeeExactlyWhatTheyMay() throws IOException {
        Seeds.run("sync-alone", 15, simulation -> new SyncScenario(simulation, 1, simulation.chance(30)).run());
    }

    @Test
    void clientsOfSeveralNodesSeeExactlyWhatTheyMay() throws IOException {
        Seeds.run("sync", 10, simulation -> sync(simulation, false));
    }

    @Test
    void clientsOfPlayersWhoMoveSeeExactlyWhatTheyMay() throws IOException {
        Seeds.run("sync-moves", 10, simulation -> sync(simulation, true));
    }

    @Test
    void goldAndItemsAreNeitherMadeNorLost() throws IOException {
        Seeds.run("bank", 20, simulation -> bank(simulation, false));
    }

    @Test
    void goldAndItemsSurviveMovesBetweenNodes() throws IOException {
        Seeds.run("bank-moves", 20, simulation -> bank(simulation, true));
    }

    @Test
    void aMoveKeepsEveryCallInOrderThroughCrashes() throws IOException {
        Seeds.run("match-crashes", 12, simulation -> new MatchScenario(simulation, false).run());
    }

    @Test
    void aRollingDeployDropsNoMatch() throws IOException {
        Seeds.run("match-deploy", 12, simulation -> new MatchScenario(simulation, true).run());
    }

    @Test
    void everyTicketEndsOnceAndRoomsAreFilled() throws IOException {
        Seeds.run("lobby", 25, simulation -> new LobbyScenario(simulation).run());
    }
}
