package dev.stemcall.fuzz;

import dev.stemcall.contract.metadata.BakedSide;
import dev.stemcall.contract.metadata.Binding;
import dev.stemcall.contract.metadata.Metadata;
import dev.stemcall.contract.metadata.MetadataFormat;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import java.util.List;
import java.util.Map;

/** The contract that the targets start from. */
final class Contracts {
    static final String EVERY_TAG = """
            Enum Faction(Neutral = 0, Red = 1, Blue = 200)
            Enum Wide int64 (Low = -9007199254740991, High = 0x10)
            Struct Cell(int16 x, Vector2 at, Faction side)
            RefType Item(string name, Item? inner, hstring=>Cell?[] marks)
            HString Sword "two \\"words\\""
            Area Dungeon Visible
            Entity Door OutlivesOwner
            Property Player int32 Gold Sync Owner
            Property Door bool Open Sync Viewers
            Timer Tick 50ms On Dungeon
            RemoteCall Server Keep(Item item) MaxBytes 256 MaxCollectionSize 8 MaxRate 5 Role game-master Concurrent
            RemoteRequest Server Knock(uint8[] code, float32[][] grid) -> Cell? On Door AnyViewer Timeout 2s
            RemoteCall Server Count(bool a, int8 b, uint16 c, uint32 d, int64 e, uint64 f, ident g, float64 h, Wide i)
            RemoteCall Server Sort(uint64=>Faction=>bool[] a, string=>ident=>int32?[]? b, bool=>float64[] c)
            RemoteCall Client Chat(string text) Relay OtherClients|SingleClient
            RemoteCall All Reset(any why)
            RemoteRequest Node Audit() -> void On Player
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
            """.replaceAll("(?m)^(?=.)", "///@ ");

    private Contracts() {}

    static Contract parse(String text, Problems problems) {
        return TagParser.parse(List.of(new SourceFile("Game.js", text)), problems);
    }

    static Contract withEveryTag() {
        Problems problems = new Problems();
        Contract contract = parse(EVERY_TAG, problems);
        problems.throwIfAny();
        return contract;
    }

    static byte[] bake(BakedSide side, Contract contract) {
        return MetadataFormat.encode(Metadata.bake(
                side, contract, call -> new Binding("JavaScript", Map.of("server", call.name()))));
    }
}
