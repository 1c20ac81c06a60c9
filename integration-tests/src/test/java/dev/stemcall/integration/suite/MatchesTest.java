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
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code Host.join} and queues, as scripts see them. A player's account is a letter and its rating. */
class MatchesTest extends OnBothBackends {
    private TestHost host;

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void playersFindMatches(int nodes) {
        host = project().pair("Matches", language).set("cluster.nodes=" + nodes).start(ServerBuilder::manualClock);
        joinFillsTheFullestRoom();
        badRequestsNameTheirCause();
        ratingsWidenAndTeamsAreBalanced();
        aSmallMatchStartsAfterTheWait();
        aPartyIsToldWhenItBreaksUp();
        theOthersKeepTheirWaitingTimeWhenAMatchIsCalledOff();
    }

    private void joinFillsTheFullestRoom() {
        List<TestPlayer> players = connect("a1", "a2", "a3", "a4", "a5");
        TestPlayer first = players.getFirst();
        Object room = join(first, "x");
        assertThat(join(players.get(1), "y")).isNotEqualTo(room);
        assertThat(join(players.get(1), "x")).isEqualTo(room);
        Object second = join(first, "x", "a3", "a4");
        assertThat(second).isNotEqualTo(room);
        assertThat(rooms(first, "")).isEqualTo("Room x 2 false, Room x 2 false, Room y 0 false");

        lock(first, true);
        assertThat(rooms(first, "x")).isEqualTo("Room x 2 false, Room x 2 true");
        assertFails(Code.REFUSED, () -> enter(first, "Royale", ""));
        assertThat(join(players.get(4), "x")).isEqualTo(second);
        assertThat(join(players.get(4), "x")).as("a second join").isEqualTo(second);
        lock(first, false);
        assertFails(Code.REFUSED, () -> first.request("Regret"));
        assertThat(first.request("Cancel", "Royale")).isEqualTo(false);
        assertThat(join(host.connect("a6"), "x")).isEqualTo(room);
        assertThat(rooms(first, "")).isEqualTo("Room x 3 false, Room x 3 false, Room y 0 false");

        host.server().advanceClock(30_000);
        assertThat(rooms(first, "y")).isEqualTo("");
    }

    private void badRequestsNameTheirCause() {
        TestPlayer player = connect("b1", "b2", "b3", "b4").getFirst();
        assertThat(assertFails(Code.REFUSED, () -> player.request("Join", "Party", List.of(), "")))
                .contains("add Primary to the tag of Party");
        assertThat(assertFails(Code.REFUSED, () -> join(player, "x", "b1", "b2", "b3", "b4")))
                .contains("party of 4", "Capacity 3");
        assertThat(assertFails(Code.REFUSED, () -> enter(player, "Ranked", "", "b1", "b2", "b3")))
                .contains("party of 3", "TeamSize 2");
        assertThat(assertFails(Code.REFUSED, () -> enter(player, "Casual", ""))).contains("Casual is not a queue");
        assertThat(assertFails(Code.REFUSED, () -> join(player, "m".repeat(129))))
                .contains("the limit is 128");
        assertThat(join(player, "m".repeat(128))).asString().startsWith("match-");
        assertThat(assertFails(Code.REFUSED, () -> join(player, "broken"))).contains("No such map.");
        connect("b5", "b6", "b7", "b8").forEach(each -> enter(each, "Royale", "broken"));
        assertThat(news())
                .containsExactlyInAnyOrder("b5 Unavailable", "b6 Unavailable", "b7 Unavailable", "b8 Unavailable");
    }

    private void ratingsWidenAndTeamsAreBalanced() {
        connect("c1000", "c1010", "c1100", "c1150", "c5000").forEach(player -> enter(player, "Ranked", "eu"));
        enter(host.connect("c1050"), "Ranked", "us");
        host.server().advanceClock(1999);
        assertThat(news()).isEmpty();
        host.server().advanceClock(1);
        assertThat(news()).containsExactly("Ranked eu true 4: 1000+1150 1010+1100");

        List<TestPlayer> players = connect("c4500", "c5500", "c5001");
        enter(players.getFirst(), "Ranked", "eu", "c4500", "c5500");
        enter(players.getLast(), "Ranked", "eu");
        assertThat(news()).containsExactly("Ranked eu true 4: 4500+5500 5000+5001");
    }

    private void aSmallMatchStartsAfterTheWait() {
        connect("d1", "d2", "d3", "d4", "d5", "d6").forEach(player -> enter(player, "Royale", "eu"));
        assertThat(news()).containsExactly("Royale eu true 4: 1 2 3 4");
        host.server().advanceClock(29_999);
        assertThat(news()).isEmpty();
        host.server().advanceClock(1);
        assertThat(news()).containsExactly("Royale eu true 2: 5 6");
    }

    private void aPartyIsToldWhenItBreaksUp() {
        List<TestPlayer> party = connect("e1", "e2");
        enter(party.getFirst(), "Ranked", "e", "e1", "e2");
        enter(party.getFirst(), "Ranked", "e", "e1", "e2");
        assertThat(party.getLast().request("Cancel", "Ranked")).isEqualTo(true);
        assertThat(news()).containsExactly("e1 PartyChanged");

        enter(party.getFirst(), "Ranked", "e", "e1", "e2");
        enter(party.getFirst(), "Royale", "e");
        assertThat(news()).containsExactly("e2 PartyChanged");

        enter(party.getFirst(), "Ranked", "e", "e1", "e2");
        join(party.getFirst(), "a ticket moves with its player");
        party.getLast().close();
        log.storyWith("e1 PartyChanged");
        assertThat(news()).containsExactly("e1 PartyChanged");
    }

    private void theOthersKeepTheirWaitingTimeWhenAMatchIsCalledOff() {
        List<TestPlayer> players = connect("f1", "f2", "f3", "f4");
        enter(players.getFirst(), "Royale", "slow");
        host.server().advanceClock(29_000);
        players.stream().skip(1).forEach(player -> enter(player, "Royale", "slow"));
        host.server().awaitRest();
        assertThat(players.getLast().request("Cancel", "Royale")).isEqualTo(true);
        host.server().advanceClock(1000);
        assertThat(news()).isEmpty();
        host.server().advanceClock(1000);
        assertThat(news()).containsExactly("Royale slow true 3: 1 2 3");
        assertThat(players.getLast().events()).doesNotContain("appear Duel");
    }

    private List<TestPlayer> connect(String... accounts) {
        List<TestPlayer> players = Stream.of(accounts).map(host::connect).toList();
        host.server().awaitRest();
        return players;
    }

    private Object join(TestPlayer player, String mode, String... party) {
        Object room = player.request("Join", "Room", List.of(party), mode);
        host.server().awaitRest();
        return room;
    }

    private static Object rooms(TestPlayer player, String mode) {
        return player.request("Rooms", mode);
    }

    private static void lock(TestPlayer player, boolean locked) {
        WorldObject room = player.settle().client().objects(Family.AREA).getFirst();
        Wait.of(room.requestAsync("Lock", locked));
    }

    private void enter(TestPlayer player, String queue, String mode, String... party) {
        player.request("Enter", queue, List.of(party), mode);
        host.server().awaitRest();
    }

    /** What the hooks have logged since the last time. */
    private List<String> news() {
        host.server().awaitRest();
        List<String> news = log.story();
        log.clear();
        return news;
    }
}
