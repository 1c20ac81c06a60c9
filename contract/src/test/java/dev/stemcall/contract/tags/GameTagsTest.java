package dev.stemcall.contract.tags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.KindOptions;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.contract.model.MatchQueue;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.PropertyOptions;
import dev.stemcall.wire.InitialValue;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.ZeroValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Initial values, and the tags for sight, persistence, matches and services. */
class GameTagsTest {
    private final Contract contract = Tags.parse(Tags.EVERYTHING);

    private Property property(String kind, String name) {
        return contract.kind(kind).orElseThrow().property(name).orElseThrow();
    }

    private static Origin at(String tag) {
        return new Origin(
                "Game.js",
                1
                        + (int) Tags.EVERYTHING
                                .lines()
                                .takeWhile(line -> !line.startsWith(tag))
                                .count());
    }

    @Test
    void readsTheOptionsOfKindsAndProperties() {
        assertThat(contract.kind("Duel").orElseThrow().options())
                .isEqualTo(new KindOptions(true, true, 8, 12.5, 50, 30_000, 60_000, false, false, false));
        assertThat(contract.kind("Chest").orElseThrow())
                .extracting(Kind::viewpoint, Kind::persist, Kind::outlivesOwner)
                .containsOnly(true);
        assertThat(property("Chest", "At").options())
                .isEqualTo(new PropertyOptions(
                        new RecordValue(RecordType.VECTOR2, 1f, 2f), new BigDecimal("0.01"), true, Persist.LAZY, 500));
        assertThat(property("Player", "Gold").options()).isEqualTo(PropertyOptions.NONE);
        assertThat(property("Player", "Rating").persist()).isEqualTo(Persist.STRICT);
    }

    @Test
    void readsQueuesRoutesAndLeaderboards() {
        assertThat(contract.queues())
                .containsExactly(
                        new MatchQueue("Ranked", "Duel", 2, 4, 2, "Rating", 100, 2.5, 30_000, at("Queue Ranked")),
                        new MatchQueue("Casual", "Duel", 2, 2, 1, null, 0, 0, 0, at("Queue Casual")));
        assertThat(contract.routes())
                .containsExactly(
                        new HttpRoute("POST", "/hooks/pay", "Pay", 1024, 5, at("Http POST")),
                        new HttpRoute("GET", "/scores/:board", "Scores", 65_536, 20, at("Http GET")));
        assertThat(contract.leaderboards())
                .containsExactly(
                        new Leaderboard(
                                "Wins",
                                Leaderboard.Operator.SUM,
                                false,
                                Leaderboard.Reset.WEEKLY,
                                true,
                                at("Leaderboard Wins")),
                        new Leaderboard(
                                "Lap",
                                Leaderboard.Operator.BEST,
                                true,
                                Leaderboard.Reset.NEVER,
                                false,
                                at("Leaderboard Lap")));
    }

    @Test
    void anInitialValueIsCanonicalAndHasItsRecordsDefaults() {
        List<?> packs = (List<?>) property("Chest", "Packs").initial();
        RecordValue first = (RecordValue) packs.get(0);
        assertThat(first).isEqualTo(InitialValue.of(first.type()));
        assertThat(first.get("name")).isEqualTo("a \"b\" // c");
        assertThat(first.get("icon")).isEqualTo(new byte[] {-1});
        assertThat(first.get("notes")).hasToString("{7=[1.0, null]}");
        assertThat(((RecordValue) first.get("at")).values())
                .containsExactly(0.1f, -0.0015, new BigInteger("18446744073709551615"));
        assertThat(((RecordValue) packs.get(1)).get("side")).isEqualTo("Blue");
        assertThat(((RecordValue) ZeroValue.of(first.type())).get("side")).isEqualTo("Neutral");
    }

    @Test
    void eachObjectGetsItsOwnCopyOfAnInitialValue() {
        Property packs = property("Chest", "Packs");
        List<?> changed = (List<?>) packs.startValue();
        ((byte[]) ((RecordValue) changed.remove(0)).get("icon"))[0] = 0;
        assertThat(packs.startValue())
                .isEqualTo(new GameTagsTest().property("Chest", "Packs").startValue());
    }

    @Test
    void valuesAreNoPartOfAnId() {
        String tags = "Struct S(int32 a = 1)\nRemoteCall Server Go(S s)\nProperty Player S P = {a: 2}";
        Contract with = Tags.parse(tags);
        Contract without = Tags.parse(tags.replace(" = 1", "").replace(" = {a: 2}", ""));
        assertThat(with.calls().get(0).id()).isEqualTo(without.calls().get(0).id());
        assertThat(with.properties().get(0).id())
                .isEqualTo(without.properties().get(0).id());
        assertThat(with.records().get(0).fields())
                .isEqualTo(without.records().get(0).fields());
    }

    @Test
    void theHostKnowsAnHstringThatAClientMayFillIn() {
        assertThat(Tags.parse("""
                RefType Sent(hstring=>hstring a = {"key": "value"})
                RefType Secret(hstring a = "secret")
                RemoteCall Server Go(Sent sent)
                RemoteCall Node Tell(Secret secret)
                """).hstrings()).containsExactly("key", "value");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Http GET / Home\nHttp GET /a/:x A\nHttp GET /a/top B\nHttp POST /a/:x C\nHttp GET /a D",
                "Property Player float64 A = 281474976710656 Sync Owner Precision 1",
                "Area A Primary Capacity 6\nQueue Q Into A Teams 3 TeamSize 2",
                "Area A ViewRadius 5\nProperty Player Vector3 At Location",
                "Enum E(null = 0, true = 1)\nProperty Player E? A = \"null\""
            })
    void acceptsWhatIsJustAllowed(String tags) {
        assertThat(Tags.problems(tags)).isEmpty();
    }

    @Test
    void aDeclarationMayHideANewerBuiltIn() {
        assertThat(HiddenBuiltIns.in(Tags.parse(
                        "Entity Door\nProperty Door bool locked\nProperty Player int32 ping\nEntity HttpRoute")))
                .map(Object::toString)
                .containsExactly(
                        "Game.js:3: Player.ping hides the built-in member ping; rename the property if you need both",
                        "the declared HttpRoute hides Groovy's built-in HttpRoute; rename it if you need both");
    }
}
