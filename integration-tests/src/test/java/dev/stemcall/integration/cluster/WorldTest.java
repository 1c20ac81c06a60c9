package dev.stemcall.integration.cluster;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.WorldObject;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Areas, entities and properties whose homes are not their viewers' nodes. */
class WorldTest extends OnThreeNodes {
    @Test
    void aNewcomerGetsASnapshotAndNothingThatIsNotForIt() {
        String room = ann.areaOn(3, "Room");
        ann.add(room, ann);
        long box = ann.spawn(room, "Box", ann);
        cat.run("set %1$s Score 1; set %2$s Score 2; set %2$s Secret 3; set %2$s Private 4", room, box);
        ann.run("set %1$s Score 5; set %1$s Secret 6; set %1$s Private 7", ann);

        bob.add(room, bob);

        Truth.awaitSeenBy(List.of(ann, bob, cat), "snapshot");
        assertThat(ann.player().see(box).get("Secret")).isEqualTo(3);
        assertThat(bob.player().see(box).get("Score")).isEqualTo(2);
        assertThat(bob.player().see(ann.id()).get("Score")).isEqualTo(5);
        assertThat(cat.player().events()).isEmpty();
    }

    @Test
    void noSecretIsAmongTheBytesThatAnotherNodesClientGets() {
        RawClient spy = host().raw();
        sync();
        long away = Long.parseLong(ann.run("at %s node", spy.playerId())) % 3 + 1;
        Remote owner = List.of(ann, bob, cat).get((int) away - 1);
        String room = ann.areaOn(away, "Room");
        String other = ann.areaOn(away % 3 + 1, "Room");
        long box = ann.spawn(room, "Box", owner);
        String hide = "set %1$s Secret %3$s; set %1$s Private %3$s; set %2$s Secret %3$s; set %2$s Private %3$s";
        ann.add(room, owner);
        owner.run(hide, owner, box, 0x41414141);
        ann.run("add %1$s %3$s; add %2$s %3$s", room, other, spy.playerId());
        owner.run(hide + "; set %2$s Score %4$s", owner, box, 0x42424242, 0x43434343);
        owner.run("move %s %s", box, other);
        sync();
        ann.run("note %s END", spy.playerId());

        StringBuilder bytes = new StringBuilder();
        while (bytes.indexOf("END") < 0) {
            WireReader body = spy.next().body();
            bytes.append(new String(body.copy(body.remaining()), StandardCharsets.ISO_8859_1));
        }
        assertThat(bytes).contains("CCCC").doesNotContain("AAAA", "BBBB");
    }

    @Test
    void changesAreMergedAndComeAheadOfTheCallsSentAfterThem() {
        String room = ann.areaOn(3, "Room");
        ann.add(room, ann);
        ann.player().events();

        cat.run("set %1$s Score 1; set %1$s Score 2; note %2$s a; set %1$s Score 3; note %1$s b", room, ann);

        sync();
        assertThat(ann.player().events()).containsExactly("Room.Score = 3", "Note(a)", "Note(b)");
    }

    @Test
    void aThirdNodeAddsAndRemovesAndTheHooksRunAtTheHome() {
        String room = ann.areaOn(3, "Room");
        String name = Remote.nameOf(room);
        story();

        ann.run("add %s %s", room, bob);
        assertThat(bob.player().events()).containsExactly("appear Room");
        ann.run("remove %s %s", room, bob);
        assertThat(bob.player().events()).containsExactly("vanish Room");

        assertThat(story())
                .containsExactly(bob.id() + " entered " + name + " at 3", bob.id() + " left " + name + " at 3");
    }

    @Test
    void anAreaIsMadeOnceAndCanBeDestroyedAndMadeAgain() {
        assertThat(ann.run("found Room hall")).isEqualTo("false");
        Stream.of(ann, bob, cat)
                .map(each -> each.start("add Room:hall %s", each))
                .toList()
                .forEach(Wait::of);
        long box = ann.spawn("Room:hall", "Box", 0);
        ann.run("at Room:hall set Room:hall Score 9");
        assertThat(story()).filteredOn(line -> line.startsWith("created")).hasSize(1);

        ann.run("at Room:hall destroy Room:hall");
        sync();
        for (Remote each : List.of(ann, bob, cat)) {
            assertThat(each.run("found Room hall")).isEqualTo("false");
            assertThat(each.player().client().find(box)).isNull();
        }

        ann.add("Room:hall", ann, bob);
        assertThat(story()).filteredOn(line -> line.startsWith("created")).hasSize(1);
        assertThat(bob.seeArea("Room:hall").get("Score")).isEqualTo(0);
        Truth.awaitSeenBy(List.of(ann, bob, cat), "made again");
    }

    @Test
    void whatWorksOnlyAtTheHomeSaysToSendANodeCall() {
        String room = ann.areaOn(3, "Room");
        ann.add(room, ann);
        long box = ann.spawn(room, "Box", 0);

        for (String line : List.of(
                "get %1$s Score",
                "set %1$s Score 1",
                "get %1$s players",
                "get %1$s entities",
                "spawn %1$s Box 0",
                "destroy %1$s",
                "get %2$s Score",
                "destroy %2$s",
                "move %2$s %1$s",
                "own %2$s 0",
                "get %3$s Score",
                "get %3$s areas")) {
            assertThat(ann.failure(line, room, box, bob)).as(line).contains("home node", "NodeCall");
        }
        assertThat(ann.run("get %s name", room)).isEqualTo(Remote.nameOf(room));
        assertThat(ann.run("get %s isLocal", bob)).isEqualTo("false");
        assertThat(ann.run("get %s online", bob)).isEqualTo("true");
    }

    @Test
    void anEntityMovesWithAllItHasAndAViewerOfBothAreasNeverHasTwo() {
        String from = ann.areaOn(2, "Room");
        String to = ann.areaOn(3, "Room");
        ann.add(from, ann, bob);
        ann.add(to, ann, cat);
        long box = ann.spawn(from, "Box", ann);

        bob.run("set %1$s Score 1; set %1$s Secret 2; set %1$s Private 3; move %1$s %2$s", box, to);

        assertThat(bob.run("at %1$s get %1$s Private", box)).isEqualTo("3");
        assertThat(bob.run("at %s node", box)).isEqualTo("3");
        assertThat(Truth.awaitSeenBy(List.of(ann, bob, cat), "moved").entities)
                .contains(new Truth.Thing("Box", box, 1, 2, ann.seeArea(to).id(), ann.id()));
    }

    @Test
    void callsInFlightFollowAnEntityAndNoneRunsTwice() {
        List<String> rooms = List.of(ann.areaOn(2, "Room"), ann.areaOn(3, "Room"));
        ann.add(rooms.get(0), ann);
        ann.add(rooms.get(1), ann);
        long box = ann.spawn(rooms.get(0), "Box", ann);

        List<CompletableFuture<Object>> bumps = new ArrayList<>();

        for (int move = 1; move <= 40; move++) {
            WorldObject seen = ann.player().see(box);
            CompletableFuture<Object> moved = (move % 2 == 1 ? bob : cat).start("move %s %s", box, rooms.get(move % 2));
            for (int i = 0; i < 5; i++) {
                var _ = ann.start("count %s", box);
                bumps.add(seen.requestAsync("Bump"));
            }
            Wait.of(moved);
            (move % 2 == 1 ? cat : bob).sync();
        }

        List<Object> counts = new ArrayList<>();
        for (CompletableFuture<Object> bump : bumps) {
            try {
                counts.add(Wait.of(bump));
            } catch (Failure betweenTwoAreas) {
                assertCode(Code.NOT_FOUND, betweenTwoAreas);
            }
        }
        assertThat(counts)
                .isNotEmpty()
                .isEqualTo(IntStream.rangeClosed(1, counts.size()).boxed().toList());
        assertThat(bob.run("get %s Score", box)).isEqualTo(Integer.toString(counts.size()));
        bob.await("200", "get %s Private", box);
    }

    @Test
    void aMoveToAnAreaThatIsDestroyedFirstLeavesTheEntityWhereItWas() {
        String from = ann.areaOn(1, "Room");
        String to = ann.areaOn(2, "Room");
        long box = ann.spawn(from, "Box", 0);

        String failure = ann.failure("there #2 destroy %2$s; move %1$s %2$s", box, to);

        assertThat(failure).startsWith("NotFound").contains("stays where it is");
        assertThat(ann.run("set %s Score 1", box)).isEqualTo("1");
    }

    @Test
    void anEntityTravelsWithAllThatItsStepWrote() {
        long box = ann.spawn(ann.areaOn(1, "Room"), "Box", 0);

        ann.run("move %1$s %2$s; set %1$s Score 1", box, ann.areaOn(2, "Room"));

        assertThat(ann.run("at %1$s get %1$s Score", box)).isEqualTo("1");
    }
}
