package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where steps begin and end, and which are kept. A step leaves its trace as a key in storage. */
class StepsTest extends OnBothBackends {
    @Override
    protected TestHost start(Project project) {
        return project.pair("Steps", language).start(ServerBuilder::manualClock);
    }

    /** Lets timers fire, and takes the keys out of storage. */
    private static String keys(TestHost host) {
        host.server().advanceClock(10);
        return host.admin("Take").replace("\"", "");
    }

    private CompletableFuture<String> begin(String handler) {
        CompletableFuture<String> answer = host().server().admin(handler, List.of());
        host().server().awaitRest();
        return answer;
    }

    @ParameterizedTest
    @CsvSource({
        "Throw, ''",
        "Return, put",
        "ReturnLater, first second",
        "ThrowLater, first",
        "AwaitSettled, a b kept",
        "Refund, refund",
        "IgnoreFailure, settled"
    })
    void aRefusalKeeps(String handler, String kept) {
        assertFails(Code.REFUSED, () -> host().admin(handler));
        assertThat(keys(host())).isEqualTo(kept);
        assertThat(log.text()).doesNotContain(language.file("Steps"));
    }

    @Test
    void anAnswerThatDoesNotFitUndoesItsStep() {
        assertFails(Code.SCRIPT_ERROR, () -> host().admin("BadAnswer"));
        assertThat(keys(host())).isEmpty();
    }

    @Test
    void theCallbacksOfAnUndoneStepGetUnavailableAndChangeNothing() {
        assertFails(Code.REFUSED, () -> host().admin("Leftover"));
        assertThat(keys(host())).isEmpty();
        assertThat(log.story()).containsExactly("Unavailable");
        assertThat(log.text()).doesNotContain(language.file("Steps"), "undone");
    }

    @Test
    void cancellingATimerIsUndoneToo() {
        host().admin("StartInterval");
        assertFails(Code.REFUSED, () -> host().admin("Cancel", "fail"));
        assertThat(keys(host())).isEqualTo("interval");
        host().admin("Cancel", "");
        assertThat(keys(host())).isEmpty();
    }

    @Test
    void makingAnotherHandlerFailUndoesNothing() {
        CompletableFuture<String> other = begin("AwaitShared");
        host().admin("FailShared");
        assertFails(Code.REFUSED, () -> Wait.of(other));
        assertThat(keys(host())).isEqualTo("waker");
    }

    @Test
    void aFailureIsLoggedOnlyIfItsHandlerEndsWithoutAwaitingIt() {
        CompletableFuture<String> answer = begin("CatchEach");
        host().server().advanceClock(1);
        Wait.of(answer);
        assertThat(log.story()).containsExactly("caught");
        assertThat(log.text()).doesNotContain("broken");

        answer = begin("Forget");
        host().server().advanceClock(1);
        Wait.of(answer);
        assertThat(log.text()).contains("broken");
    }

    @Test
    void theAwaitsOfAGivenUpHandlerThrowInOneLastStep() {
        TestHost host = start(project().set("timeouts.async_ms=50"));
        assertFails(Code.TIMEOUT, () -> host.admin("Oversleep"));
        assertThat(log.story()).containsExactly("Timeout");
        assertFails(Code.TIMEOUT, () -> host.admin("Nested"));
        host.admin("Wake");
        host.server().advanceClock(1000);
        assertThat(log.story()).containsExactly("Timeout", "inner", "outer");
        assertThat(log.text()).doesNotContain(" failed", "unhandled error");
        host.admin("SayKeys");
        assertThat(log.await("keys: ")).endsWith("keys: finally refund");
    }

    @Test
    void advancingTheClockLetsEachTickFinishAndMovesTheDate() {
        host().admin("Ticks", "on");
        host().server().advanceClock(60_000);
        assertThat(host().admin("Ticks", "off")).isEqualTo("60");
        assertThat(keys(host())).isEqualTo("tick");
        long now = System.currentTimeMillis();
        assertThat(host().admin("Dates").replaceAll("[\\[\\]]", "").split(","))
                .allSatisfy(date -> assertThat(Double.parseDouble(date)).isGreaterThanOrEqualTo(now + 60_000.0));
    }
}
