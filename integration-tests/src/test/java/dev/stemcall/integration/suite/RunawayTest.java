package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A script that won't stop costs only its own call. */
class RunawayTest extends OnBothBackends {
    private static final int SCRIPT_MILLIS = 400;

    @Override
    protected TestHost start(Project project) {
        return project.pair("Runaway", language)
                .set("timeouts.script_ms=" + SCRIPT_MILLIS)
                .start(ServerBuilder::manualClock);
    }

    /** Runs an action, and checks that script variables, properties and the node's health are as they were. */
    private void assertPlayGoesOn(TestHost host, Consumer<TestPlayer> action) {
        TestPlayer ann = host.connect();
        int calls = Integer.parseInt(((String) ann.request("Count")).replaceAll(" .*", ""));
        action.accept(ann);
        assertThat(ann.request("Count")).isEqualTo((calls + 1) + " 2");
        assertThat(host.server().faults()).isEmpty();
        assertThat(log.story()).isEmpty();
    }

    private String placeOf(String request) {
        return Texts.placeOf(language.file("Runaway"), "// " + request + "\n");
    }

    @Test
    void anEndlessLoopIsStoppedAtItsLine() {
        assertPlayGoesOn(host(), ann -> assertFails(Code.TIMEOUT, () -> ann.request("Loop")));
        assertThat(log.await("Loop")).startsWith(placeOf("Loop") + ":");
    }

    /** Any line of nested loops may be hit, and an async function in JavaScript is reported at its head. */
    @ParameterizedTest
    @CsvSource({"LoopInTry, 2", "LoopAfterAwait, 0"})
    void soIsOneInsideTryOrAfterAnAwait(String request, int linesBelow) {
        assertPlayGoesOn(host(), ann -> assertFails(Code.TIMEOUT, () -> ann.request(request)));
        int loop = lineOf(placeOf(request));
        assertThat(lineOf(log.await(request))).isBetween(loop - 2, loop + linesBelow);
    }

    private int lineOf(String place) {
        assertThat(place).startsWith(language.file("Runaway") + ":");
        return Integer.parseInt(place.split(":", 3)[1]);
    }

    @Test
    void soIsAnEndlessChainOfCallbacks() {
        assertPlayGoesOn(host(), ann -> assertFails(Code.TIMEOUT, () -> ann.request("Chain")));
        assertThat(log.await("Chain")).startsWith(language.file("Runaway") + ":");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Enter", "Delay"})
    void soAreHooksAndTimers(String request) {
        assertPlayGoesOn(host(), ann -> {
            ann.request(request);
            host().server().advanceClock(1);
            log.await(placeOf(request) + ":");
        });
    }

    @Test
    void endlessRecursionFailsOnlyItsCall() {
        assertPlayGoesOn(
                host(),
                ann -> assertThat(assertThrows(Failure.class, () -> ann.request("Recurse"))
                                .code())
                        .isIn(Code.SCRIPT_ERROR, Code.TIMEOUT));
        assertThat(log.await("Recurse")).startsWith(placeOf("Recurse") + ":");
    }

    /** JavaScript's loop of awaits never yields, so it is script_ms that ends it. */
    @Test
    void aHandlerThatAwaitsForTooLongIsGivenUpAndNeverResumes() {
        TestHost host = start(project().set("timeouts.async_ms=50"));
        assertPlayGoesOn(host, ann -> {
            for (String request : List.of("AsyncLoop", "Hang", "Oversleep")) {
                assertFails(Code.TIMEOUT, () -> ann.request(request));
                assertThat(log.await(request)).startsWith(language.file("Runaway") + ":");
            }
            host.server().advanceClock(1000);
        });
    }

    @Test
    void anInterruptThatComesLateDoesNotHitTheNextCall() {
        TestPlayer ann = host().connect();
        for (int millis = SCRIPT_MILLIS; millis <= SCRIPT_MILLIS + 24; millis += 6) {
            var _ = ann.client().requestAsync("Busy", millis);
            ann.request("Busy", 10);
        }
    }

    @Test
    void anEndlessLoopAtTopLevelFailsOnlyTheReload() {
        Project project = project().pair("Runaway", language).set("timeouts.load_ms=1000");
        TestHost host = project.start();
        TestPlayer ann = host.connect();
        project.script(
                "Stuck",
                language,
                "",
                "on: (() => { for (;;); })()",
                "Stuck() { while (true) {} }\n@On void start() {}");
        CompletableFuture<Void> reload = CompletableFuture.runAsync(
                () -> assertThatThrownBy(host::reload)
                        .isInstanceOf(LoadFailed.class)
                        .hasMessageContaining(language.file("Stuck") + ":2"),
                Thread::startVirtualThread);
        assertThat(ann.request("Count")).isEqualTo("1 1");
        reload.join();
        assertThat(ann.request("Count")).isEqualTo("2 2");
    }
}
