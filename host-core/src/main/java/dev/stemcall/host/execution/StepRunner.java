package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.HandlerCancelled;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.execution.HandlerRun.State;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one place where script code is entered, and where each step is committed or rolled back. Script code is never entered
 * from script code. A handler that doesn't wait costs one small object. Belongs to the script thread.
 */
final class StepRunner implements RunStep.Runner {
    private static final Logger LOG = LoggerFactory.getLogger(StepRunner.class);

    private final Journal journal;
    private final Watchdog watchdog;
    private final ScriptErrors errors;
    private final TaskQueue tasks;
    private final TimerQueue time;
    private final long asyncMillis;

    /** The handlers that are awaiting, with their time limits. */
    private final Map<HandlerRun, Cancellable> suspended = new LinkedHashMap<>();

    private BooleanSupplier mayRun = () -> true;
    private volatile @Nullable Error fatalError;
    private long stepsNumbered;

    /** From the beginning of a step until its commit or rollback has ended. */
    private boolean busy;

    // The step that is running.
    private @Nullable HandlerRun current;
    private @Nullable RunStep step;
    private boolean doomed;

    StepRunner(
            Journal journal,
            Watchdog watchdog,
            ScriptErrors errors,
            TaskQueue tasks,
            TimerQueue time,
            long asyncMillis) {
        this.journal = journal;
        this.watchdog = watchdog;
        this.errors = errors;
        this.tasks = tasks;
        this.time = time;
        this.asyncMillis = asyncMillis;
    }

    void runOnlyWhile(BooleanSupplier condition) {
        mayRun = condition;
    }

    /** Runs a handler that must not wait. One that does is undone. */
    void startSynchronous(Binding binding, @Nullable Object[] arguments, HandlerCallback callback) {
        Handler checked = (given, outcome) -> {
            binding.handler().run(given, outcome);
            if (currentRun().isRunning()) {
                outcome.fail(new ScriptError(binding.origin(), binding + " must not await", List.of()));
            }
        };
        start(new Binding(checked, binding.scope(), binding.signature(), binding.origin()), arguments, callback, false);
    }

    /** Runs a handler until it ends or first waits. */
    void start(Binding binding, @Nullable Object[] arguments, HandlerCallback callback, boolean setup) {
        HandlerRun run = new HandlerRun(binding, callback, setup, errors, watchdog);
        if (begin(run, false)) {
            try {
                binding.handler().run(arguments, run);
            } catch (Throwable error) {
                run.fail(error);
            } finally {
                end(run, State.RUNNING);
            }
        }
        if (run.isRunning()) {
            binding.scope().lifetime().hold();
            suspended.put(run, time.after(asyncMillis, () -> timeOut(run)));
        } else {
            finish(run);
        }
    }

    @Override
    public void resume(HandlerRun run, boolean undo, Runnable code) {
        State before = run.state();
        if (begin(run, undo)) {
            try {
                code.run();
            } catch (Throwable error) {
                run.fail(error);
            } finally {
                end(run, before);
            }
        }
        Cancellable timeLimit = run.isRunning() ? null : suspended.remove(run);
        if (timeLimit != null) {
            timeLimit.cancel();
            run.binding.scope().lifetime().release();
        }
        finish(run);
    }

    private void finish(HandlerRun run) {
        if (run.ticket == 0) {
            run.finishStep();
        } else {
            journal.withHold(run.ticket, run::finishStep);
        }
    }

    private boolean begin(HandlerRun run, boolean undo) {
        ScriptScope scope = run.binding.scope();
        if (busy) {
            throw new IllegalStateException("script code was entered inside a step");
        } else if (scope.lifetime().state() == VersionLifetime.State.CLOSED || !mayRun.getAsBoolean()) {
            run.abandon(new Failure(Code.UNAVAILABLE, "the scripts have stopped"));
            return false;
        }
        busy = true;
        current = run;
        doomed = undo;
        journal.begin();
        journal.holdOutput(run.ticket);
        watchdog.enter(scope.instance(), run.binding.isHook(Hook.STOP) || run.binding.isHook(Hook.START));
        return true;
    }

    private void end(HandlerRun run, State before) {
        RunStep ended = step;
        current = null;
        step = null;
        String stopped = watchdog.leave();
        State result = run.state() == before ? null : run.state();
        // A stop that comes after the answer is too late.
        boolean wasStopped = stopped != null && result != State.SUCCEEDED;
        boolean undo = doomed || wasStopped || (result == State.FAILED && (ended == null || !ended.isKept()));
        if (undo && ended != null) {
            ended.markUndone();
        }
        run.ticket = Math.max(run.ticket, journal.ticket());
        closeJournal(undo);
        if (wasStopped) {
            run.stopped(Objects.requireNonNull(stopped));
        }
    }

    private void closeJournal(boolean undo) {
        try {
            if (undo) {
                journal.rollback();
            } else {
                journal.commit();
            }
        } catch (OutOfMemoryError halfDone) {
            fatalError = halfDone;
        } catch (RuntimeException | StackOverflowError fault) {
            LOG.error("Internal error at the end of a step", fault);
        } finally {
            busy = false;
        }
    }

    /** Set once a step could be neither committed nor undone, so that the node's state is unknown. Any thread. */
    @Nullable
    Error fatalError() {
        return fatalError;
    }

    private void timeOut(HandlerRun run) {
        String why = "it did not finish within " + asyncMillis + " ms (timeouts.async_ms)";
        giveUp(run, errors.timedOut(run.binding, null, "was cancelled: " + why), why);
    }

    /** Gives up a handler for a reason of the host's, as soon as no step is running. */
    void giveUp(HandlerRun run, String why) {
        if (busy) {
            tasks.defer(() -> giveUp(run, why));
        } else if (run.isRunning()) {
            giveUp(run, errors.cutShort(run.binding, why), why);
        }
    }

    private void giveUp(HandlerRun run, Failure failure, String why) {
        List<Runnable> interrupts = run.waits().interrupts(new HandlerCancelled(why));
        run.beginLastStep(failure);
        resume(
                run,
                false,
                () -> interrupts.stream().filter(_ -> !watchdog.isStopping()).forEach(Runnable::run));
    }

    /** A count that rises with each step that leaves code waiting. */
    long waitingSteps() {
        return stepsNumbered;
    }

    int awaitingCount() {
        return suspended.size();
    }

    List<HandlerRun> awaiting() {
        return List.copyOf(suspended.keySet());
    }

    /** Logs an error that no outcome carries. Any thread. */
    void report(ScriptError error) {
        if (!tasks.inThread()) {
            tasks.submit(() -> errors.report(error, HandlerCallback.IGNORED));
        } else if (current == null) {
            errors.report(error, HandlerCallback.IGNORED);
        } else {
            current.report(error);
        }
    }

    /** For sampling from another thread, which may see an earlier or a later one. */
    @Nullable
    HandlerRun peekRun() {
        return current;
    }

    void requireThread() {
        tasks.requireThread();
    }

    HandlerRun currentRun() {
        tasks.requireThread();
        return Objects.requireNonNull(current, "no handler is running");
    }

    RunStep currentStep() {
        HandlerRun run = currentRun();
        if (step == null) {
            step = new RunStep(this, tasks, run, ++stepsNumbered, doomed);
        }
        return step;
    }

    /** Any thread. */
    @Nullable
    RunStep currentStepOrNull() {
        return tasks.inThread() && current != null ? currentStep() : null;
    }

    @Override
    public boolean isCurrent(RunStep other) {
        return other.equals(step);
    }

    @Override
    public boolean isInside(HandlerRun run, boolean undo) {
        return run.equals(current) && doomed == undo;
    }
}
