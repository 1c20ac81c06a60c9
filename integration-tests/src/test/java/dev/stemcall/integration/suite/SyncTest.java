package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.RecordValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Who sees what, when, and at what cost in bytes. */
class SyncTest extends OnBothBackends {
    @Override
    protected TestHost start(Project project) {
        return project.pair("Sync", language)
                .set("limits.calls_per_second=0")
                .start(builder -> builder.manualClock().development(true));
    }

    private TestPlayer enter(String kind, String name) {
        TestPlayer player = host().connect();
        player.request("Enter", kind, name);
        player.events();
        return player;
    }

    private long bytesSent(TestPlayer player) {
        player.settle();
        host().server().awaitRest();
        return host().server().stats().nodes().getFirst().traffic().bytesOut();
    }

    private static WorldObject area(TestPlayer player) {
        return player.client().objects(Family.AREA).getFirst();
    }

    private static List<Long> entities(TestPlayer player) {
        return player.settle().client().objects(Family.ENTITY).stream()
                .map(WorldObject::id)
                .toList();
    }

    private static long spawn(TestPlayer player, String kind, double x, boolean owned) {
        return (Long) player.request("Spawn", kind, x, owned);
    }

    @Test
    void aNewLineOfAFullChatCostsAboutTheLine() {
        List<String> lines = IntStream.rangeClosed(0, 100)
                .mapToObj(i -> String.format("%60d", i))
                .toList();
        lines.subList(0, 100).forEach(line -> host().admin("Say", "chat", line));
        TestPlayer ann = enter("Hall", "chat");
        long before = bytesSent(ann);

        host().admin("Say", "chat", lines.getLast());

        assertThat(bytesSent(ann) - before).isBetween(60L, 120L);
        assertThat(area(ann).get("Chat")).isEqualTo(lines.subList(1, 101));
    }

    @Test
    void aTileCostsAFewBytesEvenIfACallFollowsEach() {
        host().admin("Pave", "map");
        TestPlayer ann = enter("Hall", "map");
        long before = bytesSent(ann);
        List<Integer> tiles = new ArrayList<>(Collections.nCopies(128 * 128, 0));
        for (int i = 0; i < 250; i++) {
            host().admin("Dig", "map", Integer.toString(i * 65));
            tiles.set(i * 65, 1);
        }
        assertThat(bytesSent(ann) - before).isLessThan(10_000);
        assertThat(area(ann).get("Tiles")).isEqualTo(tiles);
    }

    @Test
    void aPlayerSeesOnlyWhatIsNearAndNothingFlickers() {
        TestPlayer ann = enter("Field", "steppe");
        List<Long> monsters = IntStream.range(0, 500)
                .mapToObj(i -> spawn(ann, "Monster", 5 + 10 * i, false))
                .toList();
        assertThat(entities(ann)).containsExactlyInAnyOrderElementsOf(monsters.subList(0, 10));

        ann.request("Walk", 6.0);
        ann.events();
        for (double x : List.of(4.0, 6.0, -4.0, 6.0)) {
            ann.request("Walk", x);
        }
        assertThat(ann.events()).allMatch(event -> event.startsWith("Player.Position"));
        assertThat(entities(ann)).containsExactlyInAnyOrderElementsOf(monsters.subList(0, 11));

        WorldObject first = ann.see(monsters.getFirst());
        ann.request("Walk", 2000.0);
        assertThat(entities(ann)).containsExactlyInAnyOrderElementsOf(monsters.subList(190, 210));
        assertFails(Code.NOT_FOUND, () -> first.request("Poke"));

        TestPlayer bob = enter("Field", "steppe");
        assertThat(bob.client().find(ann.id())).isNull();
        bob.see(monsters.getFirst()).request("Poke");
        assertThat(bob.calls()).containsExactly("Monster.Roar()");
        assertThat(ann.events()).noneMatch(event -> event.matches("appear Player|Monster.Roar.*"));

        spawn(bob, "Scout", 2000, true);
        assertThat(entities(bob)).containsAll(monsters.subList(190, 210)).containsAll(monsters.subList(0, 10));
        assertThat(bob.client().find(ann.id())).isNotNull();
    }

    @Test
    void visibleToHidesAnEntityFromAllButTheListedAndItsOwner() {
        TestPlayer ann = enter("Hall", "fog");
        TestPlayer bob = enter("Hall", "fog");
        TestPlayer cat = enter("Hall", "fog");
        long marker = spawn(ann, "Monster", 0, true);
        WorldObject asCatSawIt = cat.see(marker);

        ann.request("Show", marker, List.of(bob.id()));
        assertThat(List.of(ann, bob, cat))
                .map(SyncTest::entities)
                .containsExactly(List.of(marker), List.of(marker), List.of());
        assertFails(Code.NOT_FOUND, () -> asCatSawIt.request("Poke"));
        bob.see(marker).request("Poke");
        assertThat(ann.calls()).containsExactly("Monster.Roar()");
        assertThat(cat.calls()).isEmpty();
        assertThat(entities(enter("Hall", "fog"))).isEmpty();

        ann.request("Show", marker, List.of());
        assertThat(entities(cat)).containsExactly(marker);
    }

    @Test
    void nearGivesTheNearestFirstAndChecksItsArguments() {
        TestPlayer ann = enter("Hall", "range");
        long far = spawn(ann, "Monster", 30, false);
        long close = spawn(ann, "Monster", 11, false);
        long scout = spawn(ann, "Scout", 15, false);
        assertThat(ann.request("Near", 10.0, 20.0, "")).isEqualTo(List.of(close, scout, ann.id(), far));
        assertThat(ann.request("Near", 10.0, 19.0, "Monster")).isEqualTo(List.of(close));
        ann.request("Walk", 500.0);
        assertThat(ann.request("Near", 499.0, 2.0, "Player")).isEqualTo(List.of(ann.id()));

        assertThat(assertFails(Code.SCRIPT_ERROR, () -> ann.request("Near", 0.0, -1.0, "")))
                .contains("radius");
        for (String kind : List.of("Monstre", "Sign", "Hall")) {
            assertThat(assertFails(Code.SCRIPT_ERROR, () -> ann.request("Near", 0.0, 1.0, kind)))
                    .contains(kind, "Location");
        }
    }

    @Test
    void syncEveryMergesChangesUnlessACallFollows() {
        TestPlayer ann = enter("Paced", "slow");
        host().admin("Count", "slow", "");
        assertThat(ann.events()).containsExactly("Paced.Count = 1");
        host().admin("Count", "slow", "");
        host().admin("Count", "slow", "");
        host().server().advanceClock(49);
        assertThat(ann.events()).isEmpty();
        host().server().advanceClock(1);
        assertThat(ann.events()).containsExactly("Paced.Count = 3");

        host().admin("Count", "slow", "call");
        assertThat(ann.events()).containsExactly("Paced.Count = 4", "Changed(4)");

        host().admin("Count", "slow", "spawn");
        assertThat(ann.events()).containsExactly("appear Sign");
        host().server().advanceClock(100);
        assertThat(ann.events()).containsExactly("Paced.Count = 5");

        host().server().advanceClock(45);
        host().admin("Count", "slow", "");
        assertThat(ann.events()).containsExactly("Paced.Count = 6");
        host().admin("Count", "slow", "");
        host().server().advanceClock(44);
        assertThat(ann.events()).as("a sync late in its period delays the next").isEmpty();
        host().server().advanceClock(1);
        assertThat(ann.events()).containsExactly("Paced.Count = 7");
    }

    @Test
    void precisionRoundsOnlyForClientsAndRefusesWhatItCannotCarry() {
        TestPlayer ann = host().connect();
        assertThat(ann.request("Walk", 1.23828125)).isEqualTo(1.23828125);
        assertThat(assertFails(Code.SCRIPT_ERROR, () -> ann.request("Walk", 1e15)))
                .contains("Position", "too large for Precision 0.01");
        assertThat(((Number) ((RecordValue) ann.get("Position")).toPlainObject().get("x")).floatValue())
                .isEqualTo(1.24f);
    }
}
