package dev.stemcall.contract.tags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.model.Timer;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TagParserTest {
    @Test
    void callIdsAreThoseOfTheProtocol() {
        Contract contract = Tags.parse("""
                RemoteCall Server RequestRename(string name) MaxBytes 256
                RemoteRequest Server Add(int a, int32 b) -> int
                RemoteCall Client Paint(Faction side, string=>int32[]? marks) On Door
                RemoteCall Server Keep(Item item)
                Enum Faction(Red = 1)
                Entity Door
                RefType Item(string name, Item? inner)
                """);
        assertThat(contract.calls())
                .extracting(call -> "%s %08x".formatted(call.signature(), call.id()))
                .containsExactly(
                        "Server RequestRename(string name) c70f95b5",
                        "Server Add(int32 a,int32 b)->int32 a1b26785",
                        "Client Door.Paint(Faction:uint8 side,string=>int32[]? marks) 2852f4e4",
                        "Server Keep(Item{string name,Item? inner} item) 813ecf5c");
    }

    @Test
    void readsCallsTypesAndKinds() {
        Contract contract = Tags.parse(Tags.BASICS);
        assertThat(contract.calls())
                .extracting(Call::options)
                .startsWith(
                        new CallOptions(256, 8, 5, "game-master", null, false, List.of(), true, 0, 0),
                        new CallOptions(0, 0, 0, null, "Door", true, List.of(), false, 2000, 0),
                        CallOptions.NONE);
        assertThat(contract.calls().get(3).options().relay())
                .containsExactly(RelayAudience.OTHER_CLIENTS, RelayAudience.SINGLE_CLIENT);
        assertThat(contract.enums().get(1).members()).isEqualTo(Map.of("Low", 1 - (1L << 53), "High", 16L));
        assertThat(contract.hstrings()).containsExactly("Sword", "two \"words\" \\");
        assertThat(contract.timers()).containsExactly(new Timer("Tick", 50, "Dungeon", new Origin("Game.js", 12)));
        assertThat(contract.kinds())
                .extracting(kind ->
                        kind.name() + " " + kind.visible() + " " + kind.outlivesOwner() + " " + kind.properties())
                .containsExactly(
                        "Player false false [Player.Gold, Player.Books]",
                        "Area true false []",
                        "Dungeon true false []",
                        "Door false true [Door.Open]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "///@RemoteCall Server Go(int a,string[]b)MaxBytes 64",
                " \t///@  RemoteCall\u00a0Server Go ( int32 a , string [ ] b ) MaxBytes 0x40 ; // why",
                "///@ RemoteCall Server Go(int a, \\\r\n///@   string[] b) \\\r\n   MaxBytes 64\r\n",
                "///@ RemoteCall Server Go(int a, \\ // first\n// string[] b) // second \\\n/// MaxBytes 64",
                "let a; ///@ not a tag\n//@ nor this\n///@ RemoteCall Server Go(int a, string[] b) MaxBytes 64 \\"
            })
    void layoutIsFree(String text) {
        assertThat(Tags.parse(new SourceFile("Game.js", text)).calls())
                .extracting(TagWriter::of)
                .containsExactly("RemoteCall Server Go(int32 a, string[] b) MaxBytes 64 MaxCollectionSize 0");
    }

    @Test
    void aFinalQuestionMarkCoversTheWholeType() {
        assertThat(TypeGraph.typesOf(Tags.parse("RemoteCall Server Go(int=>bool? a, int=>bool?[] b, bool=>int=>bool c)")
                        .calls()
                        .get(0)))
                .containsExactly(
                        new NullableType(new DictionaryType(Scalar.INT32, Scalar.BOOL)),
                        new DictionaryType(Scalar.INT32, new ArrayType(new NullableType(Scalar.BOOL))),
                        new DictionaryType(Scalar.BOOL, new DictionaryType(Scalar.INT32, Scalar.BOOL)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {"50ms # 50", "2 s # 2000", "5m # 300000"})
    void durationsHaveUnits(String period, long millis) {
        assertThat(Tags.parse("Timer Tick " + period).timers().get(0).periodMillis())
                .isEqualTo(millis);
    }

    @Test
    void textsMayHoldWhatLooksLikeACommentOrAnotherAlphabet() {
        assertThat(Tags.parse("HString \"http://a; b\" Щит ui.ok fire-ball Щит \"\" // no")
                        .hstrings())
                .containsExactly("http://a; b", "Щит", "ui.ok", "fire-ball");
    }

    @Test
    void callsArgumentsAndMembersMayBeNamedLikeKeywords() {
        Contract contract = Tags.parse("""
                Enum Word(class = 0, null = 1)
                RemoteCall Server class(int int, Word function, bool MaxBytes)
                RemoteCall Client class()
                RemoteCall Node class()
                """);
        assertThat(contract.calls()).extracting(Call::name).containsExactly("class", "class", "class");
    }

    @Test
    void filesShareTypesButNotTimerNames() {
        Contract contract = Tags.parse(
                Tags.file("A.js", "RemoteCall Server Go(Later a)\nTimer Tick 1s"),
                Tags.file("sub/B.groovy", "Struct Later(bool b)\nTimer Tock 2s"));
        assertThat(contract.calls().get(0).parameters().get(0).type())
                .isSameAs(contract.records().get(0));
        assertThat(contract.timers()).extracting(timer -> timer.origin().stem()).containsExactly("A", "B");
    }

    @Test
    void aFaultIsReportedOnceAndCostsOnlyWhatDependsOnIt() {
        Problems problems = new Problems();
        Contract contract = TagParser.parse(List.of(Tags.file("Game.js", """
                RefType Outer(Inner[] inner)
                RefType Inner(Missing a)
                Enum Side(Red)
                RemoteCall Server Lost(Outer a, Side b)
                RemoteCall Server Kept() MaxBytes -1
                Property Player Outer Bag
                Struct Fine(bool a)
                """)), problems);
        assertThat(problems.all())
                .extracting(problem -> problem.origin().line())
                .containsExactly(2, 3, 5);
        assertThat(contract.calls()).extracting(Call::name).containsExactly("Kept");
        assertThat(contract.records()).extracting(RecordType::name).containsExactly("Fine");
        assertThat(contract.enums()).isEmpty();
        assertThat(contract.kind("Player").orElseThrow().properties()).isEmpty();
    }

    @Test
    void mangledTagsGiveProblemsAndASoundContract() {
        Random random = new Random(1);
        String noise = "(){}:.[]?,=>-|\\\"/; \n0aé\0";
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            StringBuilder text = new StringBuilder(Tags.EVERYTHING);
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(6), String.valueOf(noise.charAt(random.nextInt(noise.length()))));
            }
            Problems problems = new Problems();
            Contract sound = TagParser.parse(List.of(Tags.file("Game.js", text.toString())), problems);
            refused += problems.isEmpty() ? 0 : 1;
            assertThat(ContractJson.read(ContractJson.write(sound)).calls())
                    .as("%s", text)
                    .hasSize(sound.calls().size() - sound.calls(Target.NODE).size());
        }
        assertThat(refused).isGreaterThan(1000);
    }

    @Test
    void theManualsTagsAreSound() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("stemcall.root"), "docs/reference/tags.md"));
        assertThat(Tags.parse(new SourceFile("tags.md", manual)).calls()).hasSizeGreaterThan(4);
    }
}
