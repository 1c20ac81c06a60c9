package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Primary areas, whose members live on their node. */
class PrimaryTest extends OnBothBackends {
    private TestHost start(int nodes) {
        return project().pair("Primary", language).set("cluster.nodes=" + nodes).start(ServerBuilder::manualClock);
    }

    private static WorldObject duel(TestPlayer player) {
        return player.client().objects(Family.AREA).stream()
                .filter(area -> area.kind().equals("Duel"))
                .findFirst()
                .orElseThrow();
    }

    /** Its next call waits for the move. */
    private static void enter(TestPlayer player, String name) {
        player.request("Enter", name, false);
        player.request("Count", 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void membersTradeInOneStepAndSpectatorsOnlyWatch(int nodes) {
        TestHost host = start(nodes);
        TestPlayer ann = host.connect("ann");
        TestPlayer bob = host.connect("bob");
        TestPlayer cat = host.connect("cat");
        enter(ann, "a");
        enter(bob, "a");

        assertFails(Code.REFUSED, () -> cat.request("Enter", "a", false));
        cat.request("Enter", "a", true);

        assertThat(Wait.of(duel(ann).requestAsync("Pay"))).isEqualTo("9 11");
        assertFails(Code.NOT_FOUND, () -> Wait.of(duel(cat).requestAsync("Pay")));
        assertThat(duel(cat).players()).hasSize(2);
        assertThat(duel(ann).players()).hasSize(2);
        enter(bob, "b");
        assertThat(Wait.of(duel(ann).requestAsync("Pay"))).isEqualTo("8");
        assertThat(Wait.of(duel(bob).requestAsync("Pay"))).isEqualTo("10");
    }

    @Test
    void movesLoseDoubleAndReorderNothing() {
        TestHost host = start(3);
        TestPlayer ann = host.connect(client -> client.token("ann").resume(true));
        TestPlayer bob = host.connect("bob");
        List<CompletableFuture<Object>> counts = new ArrayList<>();
        List<CompletableFuture<Object>> moves = new ArrayList<>();
        ann.events();

        for (int number = 1; number <= 400; number++) {
            if (number % 10 == 0) {
                moves.add(ann.client().requestAsync("Enter", "room " + number, false));
            }
            counts.add(ann.client().requestAsync("Count", number));
            bob.call("Shout", number);
            if (number % 10 == 5) {
                Wait.of(counts.getLast());
            }
        }

        assertThat(counts).map(Wait::of).containsOnly(0);
        assertThat(moves).map(Wait::of).contains(1);
        bob.request("Count", 0);
        host.server().awaitRest();
        List<String> events = ann.events();
        assertThat(events)
                .filteredOn(event -> event.startsWith("Heard"))
                .isEqualTo(IntStream.rangeClosed(1, 400)
                        .mapToObj(number -> "Heard(" + number + ")")
                        .toList());
        assertThat(events).doesNotContain("vanish Party", "appear Party");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aNewLoginTakesOverTheSamePlayerUntilTheTimeIsUp(int nodes) {
        TestHost host = start(nodes);
        TestPlayer first = host.connect("ann");
        enter(first, "a");
        first.close();
        host.awaitConnections(0);
        host.server().advanceClock(59_000);

        TestPlayer second = host.connect("ann");
        TestPlayer third = host.connect("ann");

        assertThat(second.closed().code()).isEqualTo(Code.REPLACED);
        assertThat(third.id()).isEqualTo(first.id());
        assertThat(third.request("Count", 0)).isEqualTo(2);
        assertThat(duel(third).entities().getFirst().get("Value")).isEqualTo(10);
        third.close();
        host.awaitConnections(0);
        assertThat(log.story()).containsExactly("rejoin ann", "rejoin ann");
        host.server().advanceClock(60_000);
        assertThat(log.story()).endsWith("disconnect ann");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aMemberThatLeavesBecauseTheHostStopsCanBeToldApart(int nodes) {
        TestHost host = start(nodes);
        enter(host.connect("ann"), "a");

        host.server().close();

        assertThat(log.story()).containsExactly("disconnect ann at a stop");
    }
}
