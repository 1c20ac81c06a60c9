package dev.stemcall.integration.javaclient;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Commands.Result;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code test}, {@code client} and {@code load}, starting from the project in docs/guide/testing.md. */
@Timeout(180)
class ScriptCommandsTest {
    private static final Path FIXTURES = Project.ROOT.resolve("integration-tests/src/test/resources/javaclient");

    @AutoClose
    private final Project project = new Project().writeExamples("guide/testing.md");

    @Test
    void theManualsTestsPass() {
        Result result = stemcall("test", project.scripts());
        assertThat(result.out()).endsWith("2 passed, 0 failed\n");
        assertThat(result.status()).isZero();
        assertThat(stemcall("test", project.scripts(), "--filter", "WAGES").out())
                .endsWith("1 passed, 0 failed\n");
        assertThat(stemcall("test", project.scripts(), "--filter", "none such").status())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void theTestApiWorksInBothLanguages(int nodes) {
        Result result = stemcall("test", FIXTURES.resolve("vault"), "--nodes", nodes);
        assertThat(result.out()).endsWith(" passed, 0 failed\n");
    }

    @Test
    void aTestLogsInAsAnyAccountAndAnswersFetches() {
        Result result = stemcall("test", FIXTURES.resolve("doubles"), "--set", "auth.jwt_secret=" + "s".repeat(32));
        assertThat(result.out()).endsWith("4 passed, 0 failed\n");
    }

    @Test
    void aTestRestartsItsHostAndUsesItsStorage() {
        Result result = stemcall("test", FIXTURES.resolve("restarts"));
        assertThat(result.out()).endsWith("2 passed, 0 failed\n");
    }

    @Test
    void failuresShowTheirPlacesAndTheServersErrors() {
        project.write("Bug.js", """
                ///@ RemoteRequest Server Crash() -> void
                import { namespace } from "stemcall";
                export default namespace("Bug", { server: { Crash: (player) => player.missing.field } });
                """);
        project.write("tests/broken.js", """
                import { assert, test } from "stemcall/test";
                test("broken sum", async (game) => {
                  await game.connect();
                  assert.equal(1 + 1, 3);
                });
                test("broken server", async (game) => {
                  await (await game.connect()).ServerCall.Crash();
                });
                test("broken unawaited", async (game) => {
                  (await game.connect()).ServerCall.Rename("x");
                  await game.settle();
                });
                """);
        project.write("tests/BrokenTest.groovy", """
                class BrokenTest {
                    @Test void 'broken gold'(Game game) {
                        assert game.connect().Gold == 1
                    }
                }
                """);
        Result result = stemcall("test", project.scripts(), "--filter", "broken");
        assertThat(result.out())
                .contains(
                        "tests/BrokenTest.groovy:3: ",
                        "tests/broken.js:4: AssertionError: expected 3, got 2",
                        "server ERROR Bug.js:3: Crash failed",
                        "FAIL  broken unawaited",
                        "too short")
                .endsWith("0 passed, 4 failed\n");
        assertThat(result.status()).isEqualTo(1);
        project.write("tests/runaway.js", "import { test } from 'stemcall/test'; test('loop', () => { for (;;); });");
        // By itself, because so short a limit would also stop the others while their engines are cold.
        assertThat(stemcall("test", project.scripts(), "--filter", "runaway", "--set", "timeouts.script_ms=200")
                        .out())
                .contains("without yielding")
                .endsWith("0 passed, 1 failed\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"js", "groovy"})
    void aScriptClientRunsItsHandlersAndHooksInOrder(String language) throws Exception {
        Path scripts = FIXTURES.resolve("player-" + language);

        try (TestHost host = project.serve(scripts)) {
            Result result = stemcall(
                    "client", scripts, "--url", host.url("ws"), "--seconds", 30, "--set", "timeouts.async_ms=1000");
            assertThat(result.err())
                    .isEqualTo("Refused: ready client, appear Area, appear Door, change 3, Creak 3 by 0, Twice 42, "
                            + "Creak 4 by me, vanish Door, Refused, read-only\n");
            assertThat(result.status()).isEqualTo(1);
        }
    }

    @Test
    void theManualsBotPlaysAloneAndInASwarm() {
        try (TestHost host = project.start()) {
            int port = host.port();
            assertThat(stemcall("call", "Rename", "Ann", "--port", port).out())
                    .matches("\\{\"call\":\"Renamed\",\"arguments\":\\{\"who\":\\d+,\"nick\":\"Ann\"}}\n\"Ann\"\n");
            assertThat(stemcall("client", project.scripts(), "--port", port, "--seconds", 0.2)
                            .status())
                    .isZero();

            // On a slow machine a run may be over before a bot has had an answer.
            Pattern answered = Pattern.compile("Rename +\\d+( +[\\d.]+){5}");
            Wait.until(
                    () -> {
                        Result result =
                                stemcall("load", project.scripts(), "--port", port, "--bots", 8, "--seconds", 2);
                        assertThat(result.err()).contains("2 s: 8 online");
                        assertThat(result.out())
                                .contains("8 bots for 2 s", "failed 0")
                                .containsPattern("\\(connect\\) +8 ");
                        assertThat(result.status()).isZero();
                        return answered.matcher(result.out()).find();
                    },
                    () -> "a row for Rename");
        }
    }

    @Test
    void aSwarmEndsWhenItsBotsAreLostAndSaysWhy() {
        Path scripts = FIXTURES.resolve("player-groovy");
        try (TestHost host = project.serve(scripts)) {
            Result result = stemcall("load", scripts, "--port", host.port(), "--bots", 3, "--seconds", 60);
            assertThat(result.out())
                    .contains("a bot was lost: Refused: ready client", "3 x Raze failed with Refused")
                    .doesNotContain("for 60 s");
            assertThat(result.status()).isEqualTo(1);
        }
    }

    @Test
    void scriptsWithoutAClientSideAreNamedAsSuch() {
        project.delete("Bot.js");
        assertThat(stemcall("load", project.scripts()).err()).contains("the scripts have no client side");
    }

    @Test
    void aTestFailsForWhatItDidNotAwaitAndShowsAllItsErrors() {
        project.write("Bug.js", """
                import { Host, namespace } from "stemcall";
                export default namespace("Bug", { server: {
                  Crash(player, n) { throw new Error("fault " + n); },
                  Update(player) { Host.storage.update("k", async (old) => 1); } } });
                ///@ RemoteRequest Server Crash(int32 n) -> void
                ///@ RemoteRequest Server Update() -> void
                """);
        project.write("tests/loose.js", """
                import { assert, test } from "stemcall/test";
                test("loose wrong", async (game) => { assert.fails((await game.connect()).ServerCall.Rename("Ann")); });
                test("loose endless", () => { assert.fails(new Promise(() => {})); });
                test("loose caught", () => assert.fails(() => assert.equal(1, 2)));
                for (const n of [1, 2]) test("loose twin " + n, () => { Promise.reject(new Error("lost")); });
                test("loose errors", async (game) => {
                  const ann = await game.connect();
                  for (let n = 1; n <= 7; n++) await assert.fails(ann.ServerCall.Crash(n), "ScriptError");
                  await ann.ServerCall.Update();
                });
                """);

        assertThat(stemcall("test", project.scripts(), "--filter", "loose").out())
                .contains(
                        "tests/loose.js:2: AssertionError: expected a failure",
                        "tests/loose.js:3: AssertionError: the test ended before this assert.fails did; await it",
                        "tests/loose.js:4: AssertionError: expected 2, got 1",
                        "FAIL  loose twin 2",
                        "Error: fault 7",
                        "Bug.js:4: unhandled error")
                .endsWith("0 passed, 6 failed\n");
    }

    @Test
    void anErrorOnTheServerFailsTheTestThatDidNotExpectIt() {
        project.delete("tests").delete("Lobby.js").delete("Bot.js").write("Bug.js", """
                import { Host, namespace } from "stemcall";
                const crash = (what) => { throw new Error(what + " broke"); };
                export default namespace("Bug", {
                  timers: { Tick: () => crash("timer") },
                  on: { disconnect: (player) => player.Cursed && crash("hook") },
                  server: {
                    Poke: (player) => crash("call"),
                    Ask: (player) => crash("request"),
                    Nap: (player) => Host.sleep(60000),
                    Curse(player) { player.Cursed = true; },
                  },
                  admin: { Mend: () => crash("admin") },
                });
                ///@ Timer Tick 1s
                ///@ Property Player bool Cursed
                ///@ RemoteCall Server Poke()
                ///@ RemoteCall Server Curse()
                ///@ RemoteCall Server Nap()
                ///@ RemoteRequest Server Ask() -> void
                """);
        project.write("tests/errors.js", """
                import { assert, test } from "stemcall/test";
                test("a timer", (game) => game.advance(1000));
                test("a hook", async (game) => (await game.connect()).ServerCall.Curse());
                test("a call, seen only once", async (game) => {
                  const ann = await game.connect();
                  ann.ServerCall.Poke();
                  await game.nextFailure(ann);
                  ann.ServerCall.Poke();
                });
                test("in vain", (game) => game.expectError("nothing"));
                test("expected", async (game) => {
                  const ann = await game.connect();
                  ann.ServerCall.Poke();
                  await game.nextFailure(ann);
                  await assert.fails(ann.ServerCall.Ask(), "ScriptError");
                  await assert.fails(game.admin("Mend"), "ScriptError");
                  game.expectError("timer broke");
                  await game.advance(3000);
                  ann.ServerCall.Nap();
                });
                """);
        project.write("tests/ErrorsTest.groovy", """
                class ErrorsTest {
                    @Test void unawaited(Game game) { game.connect().ServerCall.Ask() }
                    @Test void foreseen(Game game) {
                        Player ann = game.connect()
                        game.fails('ScriptError') { ann.ServerCall.Ask() }
                        game.expectError('Bug.js:2')
                        game.advance(1000)
                    }
                }
                """);

        Result result = stemcall("test", project.scripts(), "--set", "timeouts.script_ms=60000");

        assertThat(result.out())
                .contains(
                        "Bug.js:2: an unexpected error on the server: ",
                        "failed: Error: timer broke",
                        "failed: Error: hook broke",
                        "failed: Error: call broke",
                        "tests/errors.js:10: expected an error on the server with \"nothing\", but there was none",
                        "pass  expected",
                        "pass  foreseen")
                .endsWith("2 passed, 5 failed\n");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void botsThatAreRefusedAtLoginAreToldOfTokens() {
        project.write("Gate.js", """
                import { Refusal, namespace } from "stemcall";
                export default namespace("Gate", { on: { login() { throw new Refusal("members only"); } } });
                """);
        try (TestHost host = project.start()) {
            Result result = stemcall("load", project.scripts(), "--port", host.port(), "--bots", 1);

            assertThat(result.err()).contains("members only", "--tokens FILE");
            assertThat(result.status()).isEqualTo(1);
        }
    }
}
