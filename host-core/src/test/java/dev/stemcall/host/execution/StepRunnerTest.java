package dev.stemcall.host.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.transaction.Effect;
import dev.stemcall.wire.BadValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The order of commits, rollbacks and callbacks, with handlers written against the backends' interface. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StepRunnerTest {
    @AutoClose
    private final ManualLoop loop = new ManualLoop("limits.heap_percent=100", "timeouts.script_ms=100");

    private final ScriptVersion version = new ScriptVersion(loop.thread, _ -> {});
    private final ScriptScope scope = version.open(_ -> new FakeEngine(), null);
    private final ScriptContext context = (ScriptContext) scope;
    private final List<String> events = new ArrayList<>();

    @BeforeEach
    void activate() {
        version.activate();
    }

    private void change(String name) {
        loop.thread.journal().record(Effect.of(() -> events.add("commit " + name), () -> events.add("undo " + name)));
    }

    private void start(Handler handler) {
        Signature signature = new Signature(Section.SERVER, "Work", List.of(), null);
        loop.thread.start(
                new Binding(handler, scope, signature, new Origin("Game.js", 7)),
                new Object[0],
                HandlerCallback.of(
                        value -> {
                            if (value == null) {
                                throw new BadValue("null");
                            }
                            change("reply");
                        },
                        failure -> events.add(failure.code().toString())));
    }

    private void runUntilStopped() {
        while (!loop.thread.watchdog().isStopping()) {
            loop.tickWatchdog();
        }
    }

    @Test
    void theReplyIsPartOfTheStepAndALateStopDoesNotUndoIt() {
        start((_, outcome) -> {
            change("gold");
            outcome.succeed("done");
            runUntilStopped();
        });
        assertThat(events).containsExactly("commit gold", "commit reply");
    }

    @Test
    void aFailureIsToldAfterTheRollback() {
        start((_, outcome) -> {
            change("gold");
            outcome.fail(new Refusal("no"));
        });
        start((_, outcome) -> {
            change("bag");
            outcome.succeed(null);
        });
        assertThat(events).containsExactly("undo gold", "Refused", "undo bag", "ScriptError");
    }

    @Test
    void aStopUndoesEvenAStepThatWasToBeKept() {
        start((_, _) -> {
            context.currentStep().keep();
            change("gold");
            runUntilStopped();
        });
        assertThat(events).containsExactly("undo gold", "Timeout");
    }

    @Test
    void theLastStepOfAGivenUpHandlerCommitsBeforeItsCallbackAndItsAnswerIsIgnored() {
        start((_, outcome) -> context.await(new CompletableFuture<>(), (_, _) -> {
            change("refund");
            context.await(CompletableFuture.completedFuture(0), (_, _) -> change("too late"));
            outcome.succeed("done");
        }));
        loop.thread.giveUp(_ -> true, "the host is shutting down");
        assertThat(events).containsExactly("commit refund", "Timeout");
        loop.turn();
        assertThat(events).hasSize(2);
        assertThat(loop.thread.waiting()).isZero();
    }

    @Test
    void aLoopThatAnUndoneStepLeftBehindEndsAfterOneUndoneStep() {
        start((_, outcome) -> {
            sleepForEver();
            outcome.fail(new Refusal("no"));
        });
        loop.advance(10);
        assertThat(events).containsExactly("Refused", "undo tick");
    }

    private void sleepForEver() {
        context.await(loop.thread.sleep(1), (_, _) -> {
            change("tick");
            sleepForEver();
        });
    }

    @Test
    void whatHoldsAnOldVersionIsNamedUntilItEnds() {
        start((_, outcome) -> {
            context.after(100, (_, timer) -> timer.succeed(null));
            outcome.succeed("done");
        });
        version.retire();
        loop.turn();
        assertThat(loop.thread.oldVersions().report())
                .isEqualTo(new OldVersions.Report(1, Map.of("a timer from Work (Game.js:7)", 1L)));
        loop.advance(100);
        assertThat(version.isClosed()).isTrue();
        assertThat(loop.thread.oldVersions().report()).isEqualTo(new OldVersions.Report(0, Map.of()));
    }
}
