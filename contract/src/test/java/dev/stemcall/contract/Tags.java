package dev.stemcall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.generate.Templates;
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
    public static final String EVERYTHING = BASICS + Templates.text(Tags.class, "/game.tags");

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
