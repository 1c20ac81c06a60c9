package dev.stemcall.integration.embedding;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.cli.Stemcall;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.api.Storage;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.integration.kit.Archive;
import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.kit.Walkthrough;
import dev.stemcall.wire.Code;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
    private static final JavaNamespace ASK =
            JavaNamespace.of("Desk", "///@ RemoteRequest Server Ask(int32 n) -> int32");

    private final Project project = new Project().write("notes.txt", "");

    @AfterEach
    void close() {
        project.close();
    }

    private TestHost start(JavaNamespace namespace) {
        return project.start(
                builder -> builder.namespace(namespace).development(true).manualClock());
    }

    @Test
    void aThrownRefusalUndoesItsStepButOneThatIsAnsweredOrFollowsAFailedStageDoesNot() {
        Refusal no = new Refusal("no");
        BiConsumer<Invocation, String> put = (call, key) -> {
            var _ = call.host().storage().put(key, true);
        };
        TestHost host = start(JavaNamespace.of("Desk", "")
                .admin("thrown", List.of(), call -> {
                    call.await(call.host().storage().put("thrown", true), _ -> {});
                    throw no;
                })
                .admin("answered", List.of(), call -> {
                    put.accept(call, "answered");
                    call.answer(no);
                })
                .admin(
                        "caught",
                        List.of(),
                        call -> call.await(CompletableFuture.failedFuture(no), _ -> {}, _ -> {
                            put.accept(call, "caught");
                            throw no;
                        }))
                .admin(
                        "keys",
                        List.of(),
                        call -> call.await(
                                call.host().storage().list("", null, 10),
                                entries -> call.answer(
                                        entries.stream().map(Storage.Entry::key).toList()))));
        try (Log log = new Log()) {
            Stream.of("thrown", "answered", "caught")
                    .forEach(name -> assertFails(Code.REFUSED, () -> host.admin(name)));
            assertThat(host.admin("keys")).isEqualTo("[\"answered\",\"caught\"]");
            assertThat(log.text()).doesNotContain("undone");
        }
    }

    @Test
    void theManualsProgramSharesAPropertyWithAScript() {
        Launched host = project.shell("""
                PACKAGE=%s
                PATH="$JAVA_HOME/bin:$PATH"
                [ "$(uname -m)" = x86_64 ] || export JDK_JAVA_OPTIONS=-Ddebug.jdk.graal.jvmciConfigCheck=ignore
                """.formatted(Archive.quotedFolder())
                + Walkthrough.of("reference/embedding.md").commands());
        try (TestPlayer ann = host.connect("")) {
            assertThat(ann.request("Redeem", "WELCOME")).isEqualTo(60);
            assertThat(ann.calls()).containsExactly("Receipt(50 gold)");
            assertThat(ann.request("Spend", 3)).isEqualTo(57);
            assertThat(assertFails(Code.REFUSED, () -> ann.request("Redeem", "x")))
                    .isEqualTo("There is no such voucher.");
        }
        assertThat(host.output()).contains("JavaScript is compiled");
    }

    @Test
    void aPlayersNextCallWaitsForAnAwaitThatSpansAReload() {
        CompletableFuture<Integer> slow = new CompletableFuture<>();
        List<Integer> begun = new CopyOnWriteArrayList<>();
        TestHost host = start(ASK.server("Ask", call -> {
            begun.add(call.integer("n"));
            call.await(call.integer("n") == 1 ? slow : CompletableFuture.completedFuture(0), call::answer);
        }));
        TestPlayer ann = host.connect();
        var first = ann.client().requestAsync("Ask", 1);
        var second = ann.client().requestAsync("Ask", 2);
        Wait.until(() -> !begun.isEmpty(), () -> begun);
        host.reload();
        assertThat(host.connect().request("Ask", 3)).isEqualTo(0);
        assertThat(begun).containsExactly(1, 3);

        slow.complete(7);
        assertThat(List.of(Wait.of(first), Wait.of(second))).containsExactly(7, 0);
    }

    @Test
    void hooksTimersGuardsAndNodeRequestsWorkOnTwoNodes() {
        project.set("cluster.nodes=2");
        TestHost host = start(JavaNamespace.of("Hall", """
                ///@ Area Hall Visible
                ///@ Property Hall int32 Ticks
                ///@ Timer Tick 1s On Hall
                ///@ RemoteRequest Node Count() -> int32 On Hall
                ///@ RemoteCall Client Say(string text) Relay OtherClients
                ///@ RemoteRequest Server Who() -> string
                """)
                .on(Hook.LOGIN, call -> call.answer(Map.of("account", call.text("token"), "roles", List.of())))
                .on(
                        Hook.CONNECT,
                        call -> call.await(call.host().area("Hall", "main").add(call.player()), _ -> {}))
                .server("Who", call -> call.answer(call.player().account()))
                .timer(
                        "Tick",
                        call -> call.set(call.area(), "Ticks", call.get(call.area(), "Ticks", Integer.class) + 1))
                .node("Count", call -> call.answer(call.get(call.area(), "Ticks", Integer.class)))
                .relay("Say", call -> call.answer(!call.text("text").isBlank()))
                .admin(
                        "Ticks",
                        List.of("hall"),
                        call -> call.await(
                                call.nodeRequest(call.host().area("Hall", call.text("hall")), "Count"), call::answer)));
        TestPlayer ann = host.connect("ann");
        TestPlayer bob = host.connect("bob");
        assertThat(bob.request("Who")).isEqualTo("bob");

        ann.client().relay(RelayAudience.OTHER_CLIENTS, "Say", " ");
        ann.client().relay(RelayAudience.OTHER_CLIENTS, "Say", "hi");
        assertThat(bob.nextCall()).isEqualTo("Say(hi) from " + ann.id());
        host.server().advanceClock(3000);
        assertThat(host.admin("Ticks", "main")).isEqualTo("3");
    }

    @Test
    void aMistakeIsLoggedWithItsJavaLine() {
        try (Log log = new Log()) {
            TestPlayer ann = start(ASK.server("Ask", call -> call.answer(call.integer("m"))))
                    .connect();
            assertThat(assertFails(Code.SCRIPT_ERROR, () -> ann.request("Ask", 1)))
                    .contains("Ask has no argument m; it has [player, n]");
            assertThat(log.await("<java>/Desk")).contains("EmbeddingTest.java:");
        }
    }

    @Test
    void aHandlerThatBlocksIsStoppedAndTheNodeGoesOn() {
        project.set("timeouts.script_ms=200");
        TestPlayer ann = start(ASK.server("Ask", call -> {
                    new CountDownLatch(call.integer("n")).await();
                    call.answer(5);
                }))
                .connect();
        assertFails(Code.TIMEOUT, () -> ann.request("Ask", 1));
        assertThat(ann.request("Ask", 0)).isEqualTo(5);
    }

    @Test
    void theCommandsSeeJavaTagsAndHandlers() {
        JavaNamespace desk = ASK.server("Ask", call -> call.answer(call.integer("n") + 1));
        project.write("tests/desk.js", """
                import { assert, test } from "stemcall/test";
                test("asks", async (game) => assert.equal(await (await game.connect()).ServerCall.Ask(1), 2));
                """);
        Path out = project.folder().resolve("out");
        Path catalog = out.resolve("remote-calls.json");

        assertThat(execute(desk, "check", project.scripts())).isZero();
        assertThat(execute(ASK, "check", project.scripts())).isOne();
        assertThat(execute(
                        desk,
                        "test",
                        project.scripts(),
                        "--set=timeouts.script_ms=60000",
                        "--set=timeouts.request_ms=60000"))
                .isZero();
        assertThat(execute(desk, "generate", "java", project.scripts(), "--out", out))
                .isZero();
        assertThat(out.resolve("stemcall/game/GameContract.java")).content().contains("Ask");
        assertThat(execute(desk, "catalog", project.scripts(), "--write", "--out", out))
                .isZero();
        assertThat(catalog).content().contains("script.remote-call.server.Ask", "\"backend\": \"Java\"");
        assertThat(execute(desk, "diff", catalog, project.scripts())).isZero();
    }

    private static int execute(JavaNamespace namespace, Object... words) {
        return Stemcall.execute(Stream.of(words).map(String::valueOf).toArray(String[]::new), namespace);
    }

    @Test
    void tagsAndHandlersMustMatch() {
        assertThatThrownBy(() -> start(ASK))
                .isInstanceOf(LoadFailed.class)
                .hasMessageContainingAll("<java>/Desk:1", ".server(\"Ask\", call ->");
        assertThatThrownBy(() -> start(ASK.server("Ask", _ -> {}).server("Tell", _ -> {})))
                .hasMessageContaining("Tell has no declaration");
    }
}
