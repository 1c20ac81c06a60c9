package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** The differences between the languages that show while a script runs. Each expectation gives JavaScript's side first. */
class DifferencesTest extends OnBothBackends {
    private static final Map<String, Object> CELL = Map.of("x", 1, "rank", "King");

    @Test
    void onlyGroovyReachesTheMachine() {
        assertThat(host().connect().request("Reach")).isEqualTo(language.pick(false, true));
    }

    @Test
    void eachLanguageHasItsOwnClassesForValues() {
        assertThat(host().connect()
                        .request("Types", 1, 1, 1, 1, 1, 1, 1, "King", CELL, List.of(), new byte[0], Map.of()))
                .isEqualTo(language.pick(
                        "Number Number Number BigInt BigInt Number Number String Object Array Uint8Array Map",
                        "Integer Long Long Long BigInteger Float Double Rank Cell List byte[] Map"));
    }

    @Test
    void aNameThatGroovyHasTakenIsTheSameOnTheWire() {
        assertThat(host().connect().request("Lowest")).isEqualTo("class");
    }

    @Test
    void onlyJavaScriptMayChangeARecord() {
        assertThat(host().connect().request("Shift", CELL)).isEqualTo(language.pick("changed 2", "copied 2"));
    }

    @Test
    void anOverflowFailsAtOnceInGroovyAndWhenItIsSentInJavaScript() {
        TestPlayer ann = host().connect();
        assertFails(Code.SCRIPT_ERROR, () -> ann.request("Times", 2, Integer.MAX_VALUE));
        assertThat(log.story()).isEqualTo(language.pick(List.of("4294967294"), List.of()));
    }

    @Test
    void onlyGroovyUsesTheJdkAndTheHostsJars() {
        assertThat(host().connect().request("Libraries")).isEqualTo(language.pick(false, true));
    }

    @Test
    void aWrongSendThrowsWhenItRuns() {
        TestPlayer ann = host().connect();
        assertFails(Code.SCRIPT_ERROR, () -> ann.request("Misspeak"));
        assertThat(log.await("argument number")).contains(language.file("Differences"));
    }

    @Test
    void onlyGroovyCanBlockTheNode() {
        host().connect().request("Block");
        assertThat(log.storyWith("timer"))
                .isEqualTo(language.pick(List.of("can't block", "timer"), List.of("blocked", "timer")));
    }

    @Test
    void storageGivesGroovyItsRecordBackButAnEnumAsText() {
        assertThat(host().connect().request("Stored", CELL)).hasToString("Cell{x=1, rank=King}");
        assertThat(log.story()).containsExactly(language.pick("Object String", "Cell String"));
    }

    @Test
    void aStoredMapsEnumKeysAreFoundByMemberAndByName() {
        assertThat(host().connect().request("Keys")).isEqualTo(language.pick("5", "5 5"));
    }

    @Test
    void anUpdateThatFallsThroughLosesNothing() {
        TestPlayer ann = host().connect();
        ann.request("Score", "best", 5);
        assertFails(Code.SCRIPT_ERROR, () -> ann.request("Score", "best", 3));
        assertThat(ann.request("Best", "best")).isEqualTo(5);
    }

    @Test
    void groovyDeletesOnlyThroughTheListFormOfUpdate() {
        TestPlayer ann = host().connect();
        ann.request("Forget", "last");
        ann.request("Score", "last", 5);
        if (language == Language.GROOVY) {
            assertFails(Code.SCRIPT_ERROR, () -> ann.request("Forget", "last"));
            assertThat(log.await("update([key]) { [null] }")).contains("Differences.groovy:");
        }
        ann.request(language.pick("Forget", "ForgetAll"), "last");
        assertThat(ann.request("Best", "last")).isNull();
    }

    @Test
    void neitherDropsAFractionFromAnIntegerResult() {
        TestPlayer ann = host().connect();
        assertThat(ann.request("Half", 8)).isEqualTo(4);
        assertFails(Code.SCRIPT_ERROR, () -> ann.request("Half", 7));
        assertThat(log.await("3.5")).startsWith(language.file("Differences") + ":");
    }

    @Test
    void onlyGroovyFindsAPropertyWithItsFirstLetterInLowerCase() {
        assertOnlyGroovyAnswers(9, "Misspell");
    }

    private void assertOnlyGroovyAnswers(int answer, String call, Object... arguments) {
        TestPlayer ann = host().connect();
        if (language == Language.GROOVY) {
            assertThat(ann.request(call, arguments)).isEqualTo(answer);
        } else {
            assertFails(Code.SCRIPT_ERROR, () -> ann.request(call, arguments));
        }
    }

    @Test
    void aHelperThatWaitsHoldsOnlyAGroovyCallerUp() {
        host().connect().request("Helper");
        assertThat(log.storyWith("helper"))
                .isEqualTo(language.pick(List.of("caller", "helper"), List.of("helper", "caller")));
    }

    @Test
    void onlyGroovyGetsStuckInALibraryWhichFailsTheHealthCheck() throws IOException {
        TestHost host = project()
                .pair("Differences", language)
                .set("timeouts.script_ms=300")
                .start();
        Semaphore gate = new Semaphore(0);
        System.getProperties().put("differences.gate", gate);
        TestPlayer ann = host.connect();
        CompletableFuture<Object> request = ann.client().requestAsync("Library");
        try {
            Wait.until(() -> gate.hasQueuedThreads() || request.isDone(), log::text);
            assertThat(gate.hasQueuedThreads()).isEqualTo(language == Language.GROOVY);

            if (language == Language.GROOVY) {
                assertThat(log.await("can't be stopped")).contains("acquireUninterruptibly", "Differences.groovy");
                assertThat(health(host)).isEqualTo(503);
            }
        } finally {
            gate.release();
            System.getProperties().remove("differences.gate");
        }
        assertFails(Code.TIMEOUT, () -> Wait.of(request));
        assertThat(health(host)).isEqualTo(200);
    }

    private static int health(TestHost host) throws IOException {
        URI url = URI.create("http://127.0.0.1:" + host.server().adminAddress().getPort() + "/health");
        return ((HttpURLConnection) url.toURL().openConnection()).getResponseCode();
    }
}
