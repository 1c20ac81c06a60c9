package dev.stemcall.contract.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.model.Contract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractDiffTest {
    private static final String SHIPPED = Tags.EVERYTHING + """
            Enum Sky(Clear = 0, Rain = 1)
            RemoteCall Client Weather(Sky sky) MaxBytes 64
            """;

    private static Contract edited(String from, String to) {
        assertThat(SHIPPED).contains(from);
        return Tags.parse(SHIPPED.replace(from, to.replace('&', '\n')));
    }

    /** The expected change is the first, so a case that starts with "compatible" has none that breaks. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Server Keep          # Server Store         # breaking: Server call Keep was removed
            Client Confirm       # Server Confirm       # breaking: Client call Confirm was removed
            Node Audit           # Node Count           # compatible: Node call Audit was removed
            Area Dungeon         # RemoteCall Server Go() & Area Dungeon # compatible: Server call Go was added
            string text          # string? text         # breaking: the signature of Client call Chat was
            string text          # string words         # breaking: the signature of Client call Chat was
            Item? inner          # Item[] inner         # breaking: record Item was
            int64 total          # int32 total          # compatible: record Ledger was
            MaxBytes 256         # MaxBytes 255         # breaking: MaxBytes of Server call Keep was 256 and is now 255
            MaxBytes 256         # MaxBytes 0           # compatible: MaxBytes of Server call Keep was 256 and is now none
            MaxBytes 64          # MaxBytes 65          # breaking: MaxBytes of Client call Weather
            MaxBytes 64          # MaxBytes 63          # compatible: MaxBytes of Client call Weather
            MaxCollectionSize 8  # MaxCollectionSize 7  # breaking: MaxCollectionSize of Server call Keep
            MaxRate 5            # MaxRate 4            # breaking: MaxRate
            MaxRate 5            # MaxRate 6            # compatible: MaxRate
            AnyViewer            # AnyViewer Role admin # breaking: Role of Server call Knock was none
            Role game-master     # ''                   # compatible: Role
            AnyViewer            # ''                   # breaking: AnyViewer
            |SingleClient        # ''                   # breaking: Relay
            |SingleClient        # |SingleClient|AllClients # compatible: Relay
            Timeout 2s           # Timeout 1s           # compatible: Timeout
            Blue = 200           # Blue = 2             # breaking: the number of Faction.Blue was 200 and is now 2
            Blue = 200           # Blue = 200, Gold = 3 # compatible: member Faction.Gold was added
            Neutral = 0,         # ''                   # breaking: member Faction.Neutral was removed
            , Rain = 1           # ''                   # compatible: member Sky.Rain was removed
            Rain = 1             # Snow = 1             # breaking: member Sky.Rain was removed
            Enum Sky             # Enum Sky uint16      # breaking: the integer type of enum Sky
            HString Sword        # HString              # breaking: HString "Sword" was removed
            Dungeon              # Cave                 # breaking: kind Dungeon was removed
            Dungeon Visible      # Dungeon              # compatible: kind Dungeon was
            int32 Gold           # int64 Gold           # breaking: the type of property Player.Gold
            Gold Sync Owner      # Gold Sync Viewers    # compatible: Sync of property Player.Gold
            Open Sync Viewers    # Open Sync Owner      # breaking: Sync of property Door.Open
            Ledger Books         # Ledger Notes         # compatible: property Player.Books was removed
            Tick 50ms            # Tick 1s              # compatible: timer Tick
            Input 30             # Input 60             # breaking: Input of Server call Steer was 30 and is now 60
            side = Red           # side = Blue          # compatible: property Chest.Packs was
            Rating = 1500        # Rating = 1000        # compatible: property Player.Rating was
            Precision 0.010      # Precision 0.5        # compatible: property Chest.At was
            Capacity 8           # Capacity 9           # compatible: kind Duel was
            Widen 2.5            # ''                   # compatible: queue Ranked was
            /hooks/pay           # /pay                 # breaking: route POST /hooks/pay was removed
            :board Scores        # :name Board          # compatible: route Scores was
            MaxBytes 1024        # MaxBytes 512         # breaking: route Pay was
            """)
    void judgesAChange(String from, String to, String expected) {
        assertThat(ContractDiff.between(Tags.parse(SHIPPED), edited(from, to)))
                .first()
                .asString()
                .startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            uint16 Round      # int32 Round        # compatible: saved values of Duel.Round are converted
            uint16 Round      # float32? Round     # compatible: saved values of Duel.Round are converted
            uint16 Round      # int16 Round        # migration: saved values of Duel.Round may not fit, because int16 can't hold every uint16
            float32 Rating    # int64 Rating       # migration: saved values of Player.Rating may not fit
            Round             # Turn               # migration: saved values of Duel.Round go to the migrate hook
            Round = 1 Persist # Round = 1          # migration: saved values of Duel.Round go to the migrate hook
            RefType Pack(     # RefType Pack(Pack? more, # compatible: saved values of Chest.Packs are converted
            float32 x = 0.1,  # ''                 # migration: saved values of Chest.Packs may not fit, because Spot has no field x
            Neutral = 0,      # ''                 # migration: saved values of Chest.Packs may not fit, because Faction has no member Neutral
            Chest             # Crate              # migration: what was saved of the kind Chest stays on disk
            Reset Weekly      # Reset Daily        # migration: the scores of the leaderboard Wins stay on disk
            Best Lowest       # Best               # migration: the scores of the leaderboard Lap were counted by its older rule
            """, quoteCharacter = '~', nullValues = "''")
    void saysWhatHappensToSavedData(String from, String to, String expected) {
        assertThat(ContractDiff.between(Tags.parse(SHIPPED), edited(from, to == null ? "" : to)))
                .filteredOn(change -> change.text().matches(".*\\b(saved|scores)\\b.*"))
                .singleElement()
                .asString()
                .startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Gift(int64 gold, string note) # compatible: durable calls of Gift that still wait are converted
            Gift(int32 gems)              # migration: durable calls of Gift that still wait may fail, because Gift has no field gold
            Present(int32 gold)           # migration: durable calls of Gift that still wait may fail, because it is no longer declared
            """)
    void saysWhatHappensToDurableCalls(String call, String expected) {
        String tags = "Property Player int32 Gold Persist\nRemoteCall Node %s On Player\n";
        assertThat(ContractDiff.between(
                        Tags.parse(tags.formatted("Gift(int32 gold)")), Tags.parse(tags.formatted(call))))
                .anySatisfy(change -> assertThat(change.toString()).startsWith(expected));
    }

    @Test
    void otherSpellingsAreNoChange() {
        assertThat(ContractDiff.between(Tags.parse(SHIPPED), edited("int32 ", "int ")))
                .isEmpty();
        assertThat(ContractDiff.between(
                        Tags.parse(SHIPPED), edited("OtherClients|SingleClient", "SingleClient|OtherClients")))
                .isEmpty();
    }

    @Test
    void renumberedMembersCanBeHadAlone() {
        assertThat(ContractDiff.renumbered(Tags.parse(SHIPPED), edited("Clear = 0, Rain = 1", "Fog = 0, Rain = 2")))
                .containsExactly(new Change("the number of Sky.Rain was 1 and is now 2", Change.Impact.BREAKING));
    }
}
