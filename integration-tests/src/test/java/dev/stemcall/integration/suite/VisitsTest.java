package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Transport;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Arriving, leaving, being replaced and shutting down. The words of a token choose what the hooks do. */
class VisitsTest extends OnBothBackends {
    private static final byte[] AT_ONCE = new byte[4];

    @Override
    protected TestHost start(Project project) {
        TestHost host = project.pair("Visits", language).start(ServerBuilder::manualClock);
        log.clear();
        return host;
    }

    private void advanceAfter(String line, long millis) {
        log.storyWith(line);
        host().server().advanceClock(millis);
    }

    @Test
    void callsBehindHelloAndSendsFromConnectWaitForWelcome() {
        RawClient client = host().open(Transport.TCP)
                .write(RawClient.hello("slow-connect"))
                .ask(host().id("Work"), AT_ONCE);
        assertThat(log.storyWith("connect")).containsExactly("login", "connect");
        host().server().advanceClock(100);
        assertThat(Stream.generate(client::next).map(RawClient.Frame::kind).takeWhile(kind -> kind != FrameKind.REPLY))
                .startsWith(FrameKind.WELCOME)
                .containsSubsequence(FrameKind.APPEAR, FrameKind.CALL);
        assertThat(log.story()).containsExactly("login", "connect", "work starts", "work ends");
    }

    @Test
    void connectHooksRunInPathOrderAcrossLanguagesAndEachIsAwaited() {
        Project project = project();
        for (String stem : List.of("C", "A", "B")) {
            project.script(
                    stem,
                    stem.equals("B") ? language.other() : language,
                    "",
                    "on: { async connect() { console.log('> %s'); await Host.sleep(5); console.log('> done'); } }"
                            .formatted(stem),
                    "@On void connect() { println '> %s'; Host.await(Host.sleep(5)); println '> done' }"
                            .formatted(stem));
        }
        project.start().connect();
        assertThat(log.story()).containsExactly("A", "done", "B", "done", "C", "done");
    }

    @Test
    void aConnectThatFailsClosesTheConnectionAndNoDisconnectRuns() {
        assertThat(assertFails(Code.REFUSED, () -> host().connect("refused"))).isEqualTo("the server is full");
        assertFails(Code.SCRIPT_ERROR, () -> host().connect("asking"));
        host().connect("next");
        assertThat(log.story()).containsOnly("login", "connect");
    }

    @Test
    void aKickInConnectGivesTheClientItsWholeReasonAndItDoesNotRetry() {
        assertThat(assertFails(
                        Code.REFUSED,
                        () -> host().connect(builder -> builder.token("kicked").resume(true))))
                .isEqualTo("x".repeat(300));
        host().connect("next");
        assertThat(log.story()).containsExactly("login", "connect", "login", "connect");
    }

    @Test
    void aClientThatLeavesDuringLoginLeavesNoGhost() {
        RawClient impatient = host().open(Transport.TCP).write(RawClient.hello("slow-login"));
        log.storyWith("login");
        impatient.close();
        host().awaitConnections(0);
        log.clear();
        host().server().advanceClock(500);
        host().server().awaitRest();
        assertThat(log.story()).isEmpty();

        RawClient again = host().open(Transport.TCP).write(RawClient.hello("slow-login"));
        advanceAfter("login", 500);
        again.next(FrameKind.WELCOME);
        assertThat(log.story()).containsExactly("login", "connect");
    }

    @Test
    void leavingFinishesCallsThenRunsDisconnectThenLeavesAreasThenTakesEntities() {
        TestPlayer ann = host().connect("pet");
        log.clear();
        var _ = ann.client().requestAsync("Work", 100);
        var _ = ann.client().requestAsync("Work", 0);
        ann.close();
        host().awaitConnections(0);
        advanceAfter("work starts", 100);
        assertThat(log.storyWith("leaveArea with 1"))
                .containsExactly(
                        "work starts",
                        "work ends",
                        "work starts",
                        "work ends",
                        "disconnect Shutdown in 1",
                        "leaveArea with 1");
        assertThat(host().connect("next").request("Pets")).isEqualTo(0);
    }

    @Test
    void aLostLinkIsUnavailable() {
        host().open(Transport.WEBSOCKET).arrive("dropper").close();
        assertThat(log.storyWith("disconnect Unavailable in 0")).hasSize(3);
    }

    @Test
    void aKickDropsTheCallsThatHaveNotStarted() {
        TestPlayer ann = host().connect("rude");
        ann.call("Kick", "be nice");
        var _ = ann.client().requestAsync("Work", 0);
        ann.settle();
        advanceAfter("kicking", 10);
        assertThat(assertCode(Code.REFUSED, ann.closed())).isEqualTo("be nice");
        assertThat(log.storyWith("disconnect Refused in 0")).doesNotContain("work starts");
    }

    @Test
    void aSecondLoginArrivesOnlyOnceTheFirstHasSaved() {
        TestPlayer first = host().connect("slow-save");
        first.request("Work", 0);
        log.clear();
        CompletableFuture<TestPlayer> second = CompletableFuture.supplyAsync(() -> host().connect("slow-save"));
        assertCode(Code.REPLACED, first.closed());
        advanceAfter("disconnect Replaced in 0", 300);
        assertThat(Wait.of(second).get("Score")).isEqualTo(1);
        assertThat(log.story()).containsExactly("login", "disconnect Replaced in 0", "connect");

        Wait.of(second).close();
        advanceAfter("disconnect Shutdown in 0", 300);
    }

    @Test
    void shutdownAnswersRunningCallsMakesEveryoneLeaveAndThenRunsStop() {
        TestHost host = project()
                .pair("Visits", language)
                .set("timeouts.shutdown_ms=60000")
                .start();
        TestPlayer ann = host.connect("ann");
        CompletableFuture<Object> work = ann.client().requestAsync("Work", 200);
        log.storyWith("work starts");
        host.server().close();
        assertThat(Wait.of(work)).isNull();
        assertCode(Code.SHUTDOWN, ann.closed());
        assertThat(log.story())
                .containsExactly(
                        "start", "login", "connect", "work starts", "work ends", "disconnect Shutdown in 0", "stop");
    }

    @Test
    void aHandlerThatOutlastsTheShutdownDoesNotCostTheHooksTheirTurn() {
        TestHost host = project()
                .pair("Visits", language)
                .set("timeouts.shutdown_ms=400")
                .start();
        var _ = host.connect("ann").client().requestAsync("Work", 100_000);
        log.storyWith("work starts");
        host.server().close();
        assertThat(log.storyWith("stop")).endsWith("work starts", "disconnect Shutdown in 0", "stop");
    }

    @Test
    void stopGetsTheTimeThatThePlayersDidNotNeed() {
        Project project = project()
                .script(
                        "Saver",
                        language,
                        "",
                        "on: { async stop() { await Host.sleep(1100); console.log('> saved'); } }",
                        "@On void stop() { Host.await(Host.sleep(1100)); println '> saved' }")
                .set("timeouts.shutdown_ms=4000");
        project.start().close();
        assertThat(log.story()).containsExactly("saved");
    }
}
