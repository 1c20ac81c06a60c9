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
    private static void syncOnSeveralNodes(Simulation simulation) {
        new SyncScenario(simulation, simulation.random.nextInt(2, 4)).run();
    }

    private static void bank(Simulation simulation) {
        new BankScenario(simulation, simulation.random.nextInt(1, 4), false).run();
    }

    @Test
    void aSeedReplaysExactly() {
        for (Consumer<Simulation> scenario :
                List.<Consumer<Simulation>>of(SimulationTest::syncOnSeveralNodes, SimulationTest::bank)) {
            Set<Long> fingerprints = new HashSet<>();
            int seeds = Integer.getInteger("seeds", 4);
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
        Seeds.run("sync-alone", 30, simulation -> new SyncScenario(simulation, 1).run());
    }

    @Test
    void clientsOfSeveralNodesSeeExactlyWhatTheyMay() throws IOException {
        Seeds.run("sync", 30, SimulationTest::syncOnSeveralNodes);
    }

    @Test
    void goldAndItemsAreNeitherMadeNorLost() throws IOException {
        Seeds.run("bank", 40, SimulationTest::bank);
    }
}
