package dev.stemcall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.metadata.BakedSide;
import dev.stemcall.contract.metadata.Binding;
import dev.stemcall.contract.metadata.Metadata;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Contracts from tags written without their prefix, one on a line. */
public final class Tags {
    /** The tags and options of calls, types and plain kinds. */
    public static final String BASICS = """
            Enum Faction(Neutral = 0, Red = 1, Blue = 200)
            Enum Wide int64 (Low = -9007199254740991, High = 0x10)
            Struct Cell(int16 x, Vector2 at, Faction side)
            RefType Item(string name, Item? inner, hstring=>Cell?[] marks)
            RefType Ledger(int64 total, Faction side)
            HString Sword "two \\"words\\" \\\\"
            Area Dungeon Visible
            Entity Door OutlivesOwner
            Property Player int32 Gold Sync Owner
            Property Player Ledger Books
            Property Door bool Open Sync Viewers
            Timer Tick 50ms On Dungeon
            RemoteCall Server Keep(Item item) MaxBytes 256 MaxCollectionSize 8 MaxRate 5 Role game-master Concurrent
            RemoteRequest Server Knock(uint8[] code) -> Cell? On Door AnyViewer Timeout 2s
            RemoteRequest Client Confirm() -> void
            RemoteCall Client Chat(string text) Relay OtherClients|SingleClient
            RemoteCall All Reset(any why)
            RemoteRequest Node Audit() -> Ledger On Player
            """;

    /** Every tag and option. */
    public static final String EVERYTHING = BASICS + """
            RefType Pack(string name = "a \\"b\\" // c", Faction side = Red, Spot at = {y: -1.5e-3}, uint8[] icon = [255], int64=>any notes = {"7": [1, null]})
            Struct Spot(float32 x = 0.1, float64 y, uint64 big = 18446744073709551615)
            Area Duel Visible Primary Capacity 8 ViewRadius 12.5 SyncEvery 50ms CloseWhenEmpty 30s Rejoin 1m
            Entity Chest Viewpoint Persist
            Property Chest Vector2 At = {"x": 1, "y": 2} Sync Viewers Persist Lazy Location Precision 0.010 History 500ms
            Property Chest Pack[] Packs = [{}, {"side": Blue}] Sync Owner Persist
            Property Duel uint16 Round = 1 Persist
            Property Player float32 Rating = 1500 Persist
            RemoteCall Server Steer(Vector2 heading) On Chest Input 30
            Queue Ranked Into Duel Teams 2..4 TeamSize 2 By Rating Spread 100 Widen 2.5 Wait 30s
            Queue Casual Into Duel
            Http POST /hooks/pay Pay MaxBytes 1024 MaxRate 5
            Http GET /scores/:board Scores
            Leaderboard Wins Sum Reset Weekly Lazy
            Leaderboard Lap Best Lowest
            """;

    private Tags() {}

    public static SourceFile file(String path, String tags) {
        return new SourceFile(path, tags.lines().map(tag -> "///@ " + tag).collect(Collectors.joining("\n")));
    }

    public static Contract parse(SourceFile... files) {
        Problems problems = new Problems();
        Contract contract = TagParser.parse(List.of(files), problems);
        assertThat(problems.all()).isEmpty();
        return contract;
    }

    public static Contract parse(String tags) {
        return parse(file("Game.js", tags));
    }

    public static List<String> problems(String tags) {
        Problems problems = new Problems();
        TagParser.parse(List.of(file("Game.js", tags)), problems);
        return problems.all().stream().map(Problem::toString).toList();
    }

    public static Metadata bake(BakedSide side, Contract contract) {
        return Metadata.bake(side, contract, call -> {
            String section = call.target().reachesClients() ? "client" : "server";
            return new Binding("JavaScript", Map.of(section, call.name() + "(...)"));
        });
    }
}
