package dev.stemcall.fuzz;

import dev.stemcall.contract.metadata.BakedSide;
import dev.stemcall.contract.metadata.Binding;
import dev.stemcall.contract.metadata.Metadata;
import dev.stemcall.contract.metadata.MetadataFormat;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            """.concat(gameTags()).replaceAll("(?m)^(?=.)", "///@ ");

    private Contracts() {}

    /** The tags for values, sight, persistence, matches and services that the parser's own tests use. */
    private static String gameTags() {
        try {
            return Files.readString(
                    Path.of(System.getProperty("stemcall.root"), "contract/src/test/resources/game.tags"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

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
