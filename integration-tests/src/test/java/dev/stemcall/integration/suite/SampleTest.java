package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.cli.serve.EditorTypes;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.host.ScriptCheck;
import dev.stemcall.host.loading.Backends;
import dev.stemcall.integration.kit.Commands;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.Programs;
import dev.stemcall.wire.Code;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** The game in scripts/, played as it is shipped. */
public class SampleTest {
    private static final Path VERSION_1 = Project.ROOT.resolve("integration-tests/src/test/resources/sample/version-1");
    private static final String TOKEN = "a token that the client keeps";

    @AutoClose
    private final Project project = new Project();

    private static WorldObject entity(TestPlayer player, String kind, long owner) {
        Supplier<Optional<WorldObject>> found = () -> player.client().objects(Family.ENTITY).stream()
                .filter(entity -> entity.kind().equals(kind) && entity.ownerId() == owner)
                .findFirst();
        Wait.until(() -> found.get().isPresent(), () -> "no " + kind);
        return found.get().orElseThrow();
    }

    private static String nextCall(TestPlayer player, String name) {
        return Stream.generate(player::nextCall)
                .filter(call -> call.startsWith(name))
                .findFirst()
                .orElseThrow();
    }

    private static WorldObject avatar(TestPlayer player) {
        return entity(player, "Avatar", player.id());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void severalPlayersPlayTogether(int nodes) {
        TestHost host = project.set("cluster.nodes=" + nodes).start(builder -> builder.scripts(Project.SAMPLE));
        play(host.connect(), host.connect(), host.connect());
    }

    /** For three new guests, on whichever nodes. */
    public static void play(TestPlayer ann, TestPlayer bob, TestPlayer cat) {
        cat.request("Join", "friends");
        ann.request("Rename", "Ann");
        Wait.until(() -> "Ann".equals(bob.see(ann.id()).get("Nick")), bob::events);
        assertThat(assertFails(Code.REFUSED, () -> cat.request("Rename", "ANN")))
                .isEqualTo("That name is taken.");

        ann.client().relay(RelayAudience.ALL_CLIENTS_IN_AREA, "Say", " ");
        ann.client().relay(RelayAudience.ALL_CLIENTS_IN_AREA, "Say", "follow me");
        assertThat(nextCall(bob, "Say")).isEqualTo("Say(follow me) from " + ann.id());

        WorldObject annAsBobSeesHer = entity(bob, "Avatar", ann.id());
        Object start = annAsBobSeesHer.get("Position");
        assertFails(Code.FORBIDDEN, () -> annAsBobSeesHer.request("Drink"));
        assertThat(ann.request("Buy", "Potion", 1)).isEqualTo(20);
        avatar(ann).request("Drink");
        avatar(ann).call("Steer", Map.of("x", 1, "y", 0));
        Wait.until(() -> annAsBobSeesHer.get("Haste").equals(149), bob::events);
        assertThat(annAsBobSeesHer.get("Position")).isNotEqualTo(start);

        assertThat(avatar(bob).request("Throw", annAsBobSeesHer.get("Position")))
                .isEqualTo(true);
        Wait.until(() -> avatar(ann).get("Hearts").equals(2), ann::events);
        assertThat(bob.see(ann.id()).get("Gold")).as("another player's gold").isEqualTo(0);

        ann.request("Join", "friends");
        Wait.until(() -> !annAsBobSeesHer.alive(), bob::events);
        entity(cat, "Avatar", ann.id());
        cat.request("Whisper", "ann", "come over");
        assertThat(nextCall(ann, "Whispered")).isEqualTo("Whispered(" + cat.id() + ", come over)");
        assertThat(cat.calls()).noneMatch(call -> call.startsWith("Say"));
    }

    @Test
    void theFirstVersionStillPassesItsOwnTests() {
        assertThat(succeeds("test", VERSION_1, "--nodes", 2)).contains("5 passed, 0 failed");
    }

    @Test
    void itImportsWhatTheFirstVersionSaved() {
        try (TestHost old = project.serve(VERSION_1)) {
            for (TestPlayer player : List.of(old.connect(TOKEN), old.connect(TOKEN + " too"))) {
                player.call("RequestRename", "Ann");
                player.request("Buy", "Potion", 2);
            }
        }
        try (TestHost host = project.serve(Project.SAMPLE)) {
            TestPlayer ann = host.connect(TOKEN);
            assertThat(List.of(ann.get("Nick"), ann.get("Gold"), ann.get("Items")))
                    .hasToString("[Ann, 10, {Potion=2}]");
            assertThat(host.connect(TOKEN + " too").get("Nick"))
                    .as("the second Ann")
                    .asString()
                    .contains("#");
            ann.request("Buy", "Potion", 1);
        }
        assertThat(project.serve(Project.SAMPLE).connect(TOKEN).get("Items"))
                .as("imported only once")
                .hasToString("{Potion=3}");
    }

    @Test
    void theInventorySurvivesARestartBySigterm() {
        Launched first = project.launch(Launched.CHEAP, "run", Project.SAMPLE.toString());
        try (TestPlayer ann = first.connect(TOKEN)) {
            ann.request("Buy", "Potion", 2);
            assertThat(first.terminate()).as(first.output()).isZero();
            assertThat(ann.closed().code()).isEqualTo(Code.SHUTDOWN);
        }

        TestPlayer again =
                project.start(builder -> builder.scripts(Project.SAMPLE)).connect(TOKEN);
        assertThat(again.get("Gold")).isEqualTo(10);
        assertThat(again.get("Items")).hasToString("{Potion=2}");
    }

    @Test
    void itsScriptTestsPassWithTheirPlayersOnDifferentNodes() {
        assertThat(succeeds("test", Project.SAMPLE, "--nodes", 2)).contains("6 passed, 0 failed");
    }

    @Test
    void itsBotsPlayWithoutAFailure() {
        TestHost host = project.start(builder -> builder.scripts(Project.SAMPLE));
        try (Log log = new Log()) {
            // On a slow machine a run may be over before a bot has got that far.
            AtomicInteger seconds = new AtomicInteger();
            Wait.until(
                    () -> succeeds(
                                    "load",
                                    Project.SAMPLE,
                                    "--port",
                                    host.port(),
                                    "--bots",
                                    2,
                                    "--seconds",
                                    seconds.incrementAndGet())
                            .contains("Throw"),
                    log::text);
            assertThat(log.text()).doesNotContain("failed", "Refused");
        }
    }

    @Test
    void itsJavaScriptChecksAgainstItsEditorTypes() throws Exception {
        Path tsc = Project.ROOT.resolve("node_modules/typescript/bin/tsc");
        if (!Files.exists(tsc)) {
            Programs.missing("typescript is not installed: run npm ci");
        }
        List<SourceFile> scripts =
                ScriptFolder.read(Project.SAMPLE, name -> Backends.forFile(name).isPresent(), new Problems());
        EditorTypes.of(project.folder()).update(() -> scripts);
        Map<String, Object> options = Map.of(
                "checkJs", true, "strict", true, "module", "esnext", "lib", List.of("es2024"), "types", List.of());
        Map<String, Object> configuration = Map.of(
                "compilerOptions", options,
                "include", List.of(Project.SAMPLE.toString(), ".stemcall/types/*.d.ts"),
                "exclude", List.of(Project.SAMPLE.resolve("public").toString()));
        JsonMapper.shared().writeValue(project.folder().resolve("jsconfig.json"), configuration);

        String node = Programs.find("node", List.of()).toString();
        assertThat(Programs.run(project.folder(), List.of(node, tsc.toString(), "-p", "jsconfig.json", "--listFiles")))
                .contains("Movement.js", "arena.js");
    }

    @Test
    void itsCatalogIsUpToDate() {
        succeeds("catalog", Project.SAMPLE, "--check", "--out", Project.SAMPLE.resolve("catalog"));
    }

    private static String succeeds(Object... words) {
        Commands.Result result = Commands.stemcall(words);
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result.out();
    }

    @Test
    void everyCallFromAClientIsBounded() {
        assertThat(ScriptCheck.run(Project.SAMPLE, project.settings()).warnings())
                .isEmpty();
    }
}
