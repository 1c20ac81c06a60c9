package dev.stemcall.host.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.wire.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default limits on a script's time, each at the limit and one step past it. The watchdog's step is 20 ms. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScriptLimitsTest {
    @AutoClose
    private final ManualLoop loop = new ManualLoop("limits.heap_percent=100");

    private final FakeEngine engine = new FakeEngine();
    private final ScriptScope scope = new ScriptVersion(loop.thread, _ -> {}).open(_ -> engine, null);
    private final List<Object> endings = new ArrayList<>();

    private void start(Handler handler) {
        Signature signature = new Signature(Section.SERVER, "Work", List.of(), null);
        loop.thread.start(
                new Binding(handler, scope, signature, new Origin("Game.js", 7)),
                new Object[0],
                HandlerCallback.of(endings::add, failure -> endings.add(failure.code())));
    }

    private void spend(long millis) {
        for (long end = loop.millis() + millis; loop.millis() < end; ) {
            loop.tickWatchdog();
        }
    }

    /** An idle watchdog looks every 47 ms, so it may stop a script that much late, but never early. */
    @ParameterizedTest
    @CsvSource({"2000, done, 0", "2047, TIMEOUT, 1"})
    void scriptMs(long millis, String ending, int interrupts) {
        start((_, outcome) -> {
            spend(millis);
            outcome.succeed("done");
        });
        assertThat(endings).map(ScriptLimitsTest::name).containsExactly(ending);
        assertThat(engine.interrupts).hasValue(interrupts);
    }

    /** After a second without scripts it looks every 139 ms, until it has found one. */
    @ParameterizedTest
    @CsvSource({"2119, done", "2139, TIMEOUT"})
    void scriptMsOnAQuietNode(long millis, String ending) {
        start((_, outcome) -> outcome.succeed("started the watchdog"));
        spend(1000);
        for (long each : new long[] {millis, 2047}) {
            start((_, outcome) -> {
                spend(each);
                outcome.succeed("done");
            });
            loop.tickWatchdog();
        }
        assertThat(endings).map(ScriptLimitsTest::name).endsWith(ending, "TIMEOUT");
    }

    /** Each tick of 20 ms gives the script some CPU time, in which it may load a class. */
    @ParameterizedTest
    @CsvSource({"2, 0, 1000, done", "2, 0, 1001, TIMEOUT", "20, 1, 350, done", "20, 1, 351, TIMEOUT"})
    void waitingForACpuDoesNotCountNorDoFiveSecondsOfFirstTimeWork(
            long cpuMillis, long classes, int ticks, String ending) {
        loop.blocked = false;
        start((_, outcome) -> {
            for (long tick = 0; tick < ticks; tick++) {
                loop.usage = new WatchdogClock.Usage(tick * cpuMillis * 1_000_000, tick * classes);
                loop.tickWatchdog();
            }
            outcome.succeed("done");
        });
        assertThat(endings).map(ScriptLimitsTest::name).containsExactly(ending);
    }

    private static String name(Object ending) {
        return ending instanceof Code code ? code.name() : ending.toString();
    }

    @Test
    void scriptMsStartsAfreshAfterEachAwaitAndForEachCall() {
        for (int i = 0; i < 2; i++) {
            start((_, outcome) -> {
                spend(2000);
                loop.thread.whenDone(CompletableFuture.completedFuture(0), (_, _) -> {
                    spend(2000);
                    outcome.succeed("done");
                });
            });
            loop.turn();
        }
        assertThat(endings).containsExactly("done", "done");
    }

    @Test
    void aScriptThatIgnoresItsInterruptsIsAFaultAfterTwoSecondsAndUntilItEnds() {
        Watchdog watchdog = loop.thread.watchdog();
        watchdog.enter(engine);
        spend(2047);
        spend(2000);
        assertThat(watchdog.fault()).isNull();
        spend(1);
        assertThat(watchdog.fault()).contains("can't be stopped");
        watchdog.leave();
        assertThat(watchdog.fault()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"30000,", "30047, it ran for 30000 ms without yielding"})
    void loadMs(long millis, String stopped) {
        try (Watchdog watchdog = loop.thread.loadWatchdog()) {
            watchdog.enter(engine);
            spend(millis);
            assertThat(watchdog.leave()).isEqualTo(stopped);
        }
    }

    @ParameterizedTest
    @CsvSource({"29999, done", "30000, TIMEOUT"})
    void asyncMsCoversAllOfAHandlersAwaitsTogether(long millis, String ending) {
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<String> second = new CompletableFuture<>();
        start((_, outcome) -> loop.thread.whenDone(
                first, (_, _) -> loop.thread.whenDone(second, (value, _) -> outcome.succeed(value))));
        loop.advance(20_000);
        first.complete("");
        loop.advance(millis - 20_000);
        second.complete("done");
        loop.turn();
        assertThat(endings).map(ScriptLimitsTest::name).containsExactly(ending);
        assertThat(loop.thread.waiting()).isZero();
    }
}
