package dev.stemcall.integration.cluster;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.node.NodeStats;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.WireWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Every way to send, from a node that is not the home of what it sends through. */
class SendsTest extends OnThreeNodes {
    @Test
    void eachAudienceOfClientsIsReachedOnceFromEveryNode() {
        String room = ann.areaOn(3, "Room");
        String guild = ann.areaOn(1, "Guild");
        ann.add(room, ann, bob);
        ann.add(guild, bob, cat);
        long box = ann.spawn(room, "Box", bob);
        sync();
        for (Remote sender : List.of(ann, bob, cat)) {
            sender.run("note %s a", bob);
            assertReached("Note(a)", bob);
            sender.run("note Host b");
            assertReached("Note(b)", ann, bob, cat);
            sender.run("note %s c", room);
            assertReached("Note(c)", ann, bob);
            sender.run("note %s d", box);
            assertReached("Note(d)", ann, bob);
            sender.run("glow %s", box);
            assertReached("Box.Glow()", ann, bob);
            sender.run("owner %s e", box);
            assertReached("Note(e)", bob);
            sender.run("nearby %s f", bob);
            assertReached("Note(f)", ann, bob);
            sender.run("note %s+%s+%s g", room, guild, bob);
            assertReached("Note(g)", ann, bob, cat);
            sender.run("except Host %s h", bob);
            assertReached("Note(h)", ann, cat);
            sender.run("except %s %s i", guild, cat);
            assertReached("Note(i)", bob);
        }
    }

    /** The news of Bob's node races Ann's call, so one round would seldom show a fault. */
    @Test
    void onceAddHasResolvedAMemberOnAnotherNodeReachesTheNewOne() {
        for (int round = 0; round < 40; round++) {
            String room = ann.areaOn(2 + round % 2, "Room");
            ann.add(room, ann);
            bob.add(room, bob);
            ann.run("nearby %s hello", ann);
            assertReached("Note(hello)", ann, bob);
            ann.run("at %s destroy %s", room, room);
        }
    }

    @Test
    void aNodeCallRunsOnEveryNodeOrOnOneOrAtAHome() {
        String room = ann.areaOn(3, "Room");
        ann.add(room, ann);
        long box = ann.spawn(room, "Box", 0);
        story();

        ann.run("mark Host all; mark #1 own; mark #2 one; mark %s area; mark %s entity; mark %s peer", room, box, bob);

        assertThat(story())
                .containsExactlyInAnyOrder(
                        "mark all at 1",
                        "mark all at 2",
                        "mark all at 3",
                        "mark own at 1",
                        "mark one at 2",
                        "mark area at 3",
                        "mark entity at 3",
                        "mark peer at 2");
        assertReached("nothing");
    }

    @Test
    void anAllCallReachesTheNodesAndClientsThatHoldTheObject() {
        String room = ann.areaOn(3, "Room");
        ann.add(room, ann);
        long box = ann.spawn(room, "Box", 0);
        story();

        bob.run("shout Host a");
        assertThat(story()).containsExactlyInAnyOrder("shout a at 1", "shout a at 2", "shout a at 3");
        assertReached("Shout(a)", ann, bob, cat);
        bob.run("shout %s b", room);
        assertThat(story()).containsExactlyInAnyOrder("shout b at 1", "shout b at 3");
        assertReached("Shout(b)", ann);
        ann.run("shout %s c", box);
        assertThat(story()).containsExactlyInAnyOrder("shout c at 1", "shout c at 3");
        assertReached("Shout(c)", ann);
        bob.player().client().relay(RelayAudience.ALL_CLIENTS, "Cheer", "d");
        bob.sync();
        assertThat(story()).hasSize(3).allMatch(line -> line.startsWith("cheer d from " + bob.id()));
        assertReached("Cheer(d) from " + bob.id(), ann, bob, cat);
    }

    @Test
    void requestsBetweenNodesHaveResultsAndTimeOuts() {
        assertThat(ann.run("at #2 at #3 node")).isEqualTo("3");
        assertThat(ann.failure("slow #2")).startsWith("Timeout");
    }

    @Test
    void eachRelayAudienceCrossesNodes() {
        ann.add(ann.areaOn(3, "Room"), ann, bob);
        ann.add(ann.areaOn(2, "Guild"), ann, cat);
        String said = "Say(hi) from " + ann.id();
        Map.of(
                        RelayAudience.ALL_CLIENTS, List.of(ann, bob, cat),
                        RelayAudience.OTHER_CLIENTS, List.of(bob, cat),
                        RelayAudience.ALL_CLIENTS_IN_AREA, List.of(ann, bob),
                        RelayAudience.OTHER_CLIENTS_IN_AREA, List.of(bob))
                .forEach((audience, reached) -> {
                    ann.player().client().relay(audience, "Say", "hi");
                    ann.sync();
                    assertReached(said, reached.toArray(Remote[]::new));
                });
        ann.player().client().relayTo(cat.id(), "Say", "hi");
        ann.sync();
        assertReached(said, cat);
    }

    @Test
    void anAddressedRelayIsGuardedAtTheHome() {
        String name = ann.areaOn(3, "Room");
        ann.add(name, ann, bob);
        WorldObject room = ann.seeArea(name);
        story();

        room.relay(RelayAudience.OTHER_CLIENTS_IN_AREA, "Chant", "rude");
        assertCode(Code.REFUSED, ann.player().nextFailure());
        room.relayTo(cat.id(), "Chant", "outside");
        assertCode(Code.NOT_FOUND, ann.player().nextFailure());
        room.relay(RelayAudience.OTHER_CLIENTS_IN_AREA, "Chant", "kind");
        ann.sync();

        assertReached("Room.Chant(kind) from " + ann.id(), bob);
        assertThat(story()).hasSize(3).containsOnly("guarded " + ann.id() + " at 3");
    }

    @Test
    void aSendCostsOneMessageForEachNodeThatHasReceivers() {
        String room = ann.areaOn(1, "Room");
        ann.add(room, ann, bob, on(2), on(2));
        host().awaitPlayers(5);
        sync();

        assertThat(messagesFromAnn("note " + room + " a")).isEqualTo(1);
        assertThat(messagesFromAnn("set " + room + " Score 1; set " + room + " Score 2"))
                .isEqualTo(1);
        assertThat(messagesFromAnn("set " + room + " Private 1")).isZero();
        assertThat(messagesFromAnn("set " + ann.id() + " Score 1")).isEqualTo(1);
        assertThat(messagesFromAnn("note Host a")).isEqualTo(2);
    }

    private long messagesFromAnn(String line) {
        NodeStats stats = host().server().stats().nodes().getFirst();
        host().server().awaitRest();
        long before = stats.messagesSent();
        ann.run(line);
        host().server().awaitRest();
        return stats.messagesSent() - before;
    }

    @Test
    void anAddressedCallRunsAtTheHomeWithItsCallersIdentity() {
        Remote boss = on(1, "boss");
        String room = ann.areaOn(2, "Room");
        ann.add(room, ann, boss);
        long box = ann.spawn(room, "Box", boss);

        assertThat(boss.seeArea(room).request("Rule")).isEqualTo(boss.id() + " boss boss at 2");
        assertFails(Code.FORBIDDEN, () -> ann.seeArea(room).request("Rule"));
        assertThat(boss.player().see(box).request("Bump")).isEqualTo(1);
        assertFails(Code.FORBIDDEN, () -> ann.player().see(box).request("Bump"));
        RawClient outsider = host().raw();
        byte[] address = new WireWriter().int64(box).toBytes();
        assertFails(Code.NOT_FOUND, () -> outsider.request(host().id("Bump"), address));
    }

    @Test
    void aRequestReachesAClientOnAnotherNode() {
        assertThat(ann.run("twice %s 21", bob)).isEqualTo("42");
        assertThat(ann.failure("twice %s -1", bob)).startsWith("Refused").contains("not negatives");

        CompletableFuture<Object> asked = new CompletableFuture<>();
        Object never = new CompletableFuture<>();
        Remote mute = Remote.on(
                2,
                () -> host().connect(builder -> builder.onRequest("Twice", _ -> {
                    asked.complete("asked");
                    return never;
                })));
        sync();
        CompletableFuture<Object> answer = ann.start("twice %s 1", mute);
        Wait.of(asked);
        mute.player().close();
        assertThat(assertFails(Code.REFUSED, () -> Wait.of(answer))).containsPattern("^(Unavailable|Timeout)");
    }

    @Test
    void anHStringThatOneNodeSentIsKnownOnAll() {
        String room = ann.areaOn(3, "Room");
        ann.add(room, ann, bob);

        ann.run("word %s sesame", bob);
        assertReached("Word(sesame)", bob);
        assertThat((String) bob.seeArea(room).request("Knock", "sesame"))
                .startsWith("sesame ")
                .endsWith(" at 3");
        cat.run("label %s cellar", room);
        sync();
        assertThat(ann.seeArea(room).get("Label")).isEqualTo("cellar");
        assertFails(Code.MALFORMED, () -> bob.seeArea(room).request("Knock", "unheard of"));
    }
}
