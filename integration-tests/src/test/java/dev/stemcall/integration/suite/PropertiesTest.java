package dev.stemcall.integration.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.wire.WireWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PropertiesTest extends OnBothBackends {
    @Override
    protected TestHost start(Project project) {
        return project.pair("Properties", language)
                .script(
                        "Other",
                        language.other(),
                        "RemoteRequest Server FromTheOtherLanguage() -> string",
                        "server: { FromTheOtherLanguage: (p) => `${(p.Gold += 1)} ${p.Bag.join('')} ${p.Counts.get('b')}` }",
                        "@ServerRemoteCall def FromTheOtherLanguage(p) { \"${p.Gold += 1} ${p.Bag.join('')} $p.Counts.b\" }")
                .start();
    }

    private TestPlayer playerIn(String area) {
        TestPlayer player = host().connect();
        player.request("Enter", area);
        return player;
    }

    @Test
    void propertiesStartAtZero() {
        assertThat(host().connect().request("Zeroes")).isEqualTo("0 '' Calm null 0 0 true");
    }

    @Test
    void changesAreMergedAndComeAheadOfTheCallsSentAfterThem() {
        TestPlayer ann = host().connect();
        ann.request("Earn");
        assertThat(ann.events()).containsExactly("Player.Gold = 101", "Paid()");
    }

    @Test
    void arraysAndDictionariesAreLiveViewsThatBothLanguagesAndTheClientSee() {
        TestPlayer ann = host().connect();
        assertThat(ann.request("UseViews")).isEqualTo("723");
        assertThat(ann.events()).containsExactlyInAnyOrder("Player.Bag = [7, 2, 3]", "Player.Counts = {b=2}");
        ann.request("Earn");
        assertThat(ann.request("FromTheOtherLanguage")).isEqualTo("102 723 2");
        assertThat(ann.get("Gold")).isEqualTo(102);
    }

    @Test
    void aDictionaryInAnotherOrderIsAChangeAndTheSameOneIsNot() {
        TestPlayer ann = host().connect();
        TreeMap<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2));
        for (Map<String, Integer> each : List.of(counts, counts, counts.reversed())) {
            ann.request("Count", each);
        }
        assertThat(ann.events()).containsExactly("Player.Counts = {a=1, b=2}", "Player.Counts = {b=2, a=1}");
    }

    @Test
    void assigningCopiesAndEarlierViewsKeepTheirContents() {
        assertThat(host().connect().request("Reassign")).isEqualTo("1 9");
    }

    @Test
    void aChangeThatCannotBeKeptThrows() {
        assertThat(host().connect().request("Misuse")).isEqualTo("threw ".repeat(9) + "threw; 0 0 a 1");
    }

    @Test
    void aNewcomerGetsASnapshotAndThenChanges() {
        TestPlayer ann = playerIn("hall");
        ann.request("Earn");
        Object chest = ann.request("Furnish");
        TestPlayer bob = playerIn("hall");
        assertThat(bob.events()).containsExactly("appear Area", "appear Player", "appear Chest");
        assertThat(bob.see(ann.id()).get("Gold")).isEqualTo(101);
        assertThat(bob.see(chest).get("Label")).isEqualTo("oak");
        assertThat(bob.see(chest).area().get("Weather")).isEqualTo("rain");
        ann.request("Earn");
        assertThat(bob.events()).endsWith("Player.Gold = 202");
    }

    @Test
    void anOwnersPropertyFollowsTheOwner() {
        TestPlayer ann = playerIn("attic");
        TestPlayer bob = playerIn("attic");
        Object chest = ann.request("Furnish");
        assertThat(ann.see(chest).get("Loot")).isEqualTo("ruby");
        ann.request("Give", chest, bob.id());
        assertThat(bob.settle().see(chest).get("Loot")).isEqualTo("ruby");
        assertThat(ann.see(chest).get("Loot")).isEqualTo("");
    }

    @Test
    void noByteOfAPrivateValueReachesAnotherClient() {
        RawClient early = rawIn("cellar");
        RawClient stranger = host().raw();
        RawClient owner = rawIn("cellar");
        owner.ask(host().id("Write"), new WireWriter().string("words").toBytes())
                .ask(host().id("Furnish"), new byte[0]);
        assertThat(bytesReceived(owner)).contains("diary words", "oak", "ruby").doesNotContain("hidden");
        assertThat(bytesReceived(early)).contains("oak", "rain").doesNotContain("words", "ruby");
        assertThat(bytesReceived(rawIn("cellar"))).contains("oak", "rain").doesNotContain("words", "ruby");
        assertThat(bytesReceived(stranger)).isEmpty();
    }

    private RawClient rawIn(String area) {
        return host().raw()
                .ask(host().id("Enter"), new WireWriter().string(area).toBytes());
    }

    /** All that comes before the answer to one more request. */
    private String bytesReceived(RawClient client) {
        client.ask(host().id("Zeroes"), new byte[0]);
        return Stream.generate(client::next)
                .map(frame -> new String(frame.body().array(), StandardCharsets.ISO_8859_1))
                .takeWhile(bytes -> !bytes.contains("Calm null"))
                .collect(Collectors.joining());
    }
}
