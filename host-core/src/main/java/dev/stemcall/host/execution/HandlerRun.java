package dev.stemcall.host.execution;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a handler, from its first line through its awaits to its result. Work that it started may go on after that.
 * Belongs to the script thread.
 */
final class HandlerRun implements Outcome {
    enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        /** It is being given up, and its awaits throw. */
        LAST_STEP,
        GIVEN_UP
    }

    final Binding binding;

    /** Whether it descends from loading or from {@code start}, so that its timers end at a reload. */
    final boolean setup;

    /** What its steps so far have made their output wait for. Its later steps may tell of the same values. */
    long ticket;

    final HandlerCallback callback;
    private final ScriptErrors errors;
    private final Watchdog watchdog;
    private State state = State.RUNNING;

    /** The callback gets this once the step has ended. */
    private @Nullable Failure pendingFailure;

    private @Nullable Throwable stoppedAt;
    private @Nullable PendingAwaits waits;
    private @Nullable List<Runnable> endTasks;

    HandlerRun(Binding binding, HandlerCallback callback, boolean setup, ScriptErrors errors, Watchdog watchdog) {
        this.binding = binding;
        this.callback = callback;
        this.setup = setup;
        this.errors = errors;
        this.watchdog = watchdog;
    }

    State state() {
        return state;
    }

    boolean isRunning() {
        return state == State.RUNNING;
    }

    boolean isGivenUp() {
        return state == State.LAST_STEP || state == State.GIVEN_UP;
    }

    PendingAwaits waits() {
        if (waits == null) {
            waits = new PendingAwaits(binding.scope().lifetime());
        }
        return waits;
    }

    void atEnd(Runnable task) {
        if (!isRunning()) {
            task.run();
            return;
        } else if (endTasks == null) {
            endTasks = new ArrayList<>();
        }
        endTasks.add(task);
    }

    @Override
    public void succeed(@Nullable Object value) {
        if (!isRunning() || watchdog.isStopping()) {
            return;
        }
        end(State.SUCCEEDED, null);
        try {
            callback.succeeded(value);
        } catch (BadValue bad) {
            String message = "the value returned by " + binding + " is not valid: " + bad.getMessage();
            end(State.FAILED, describe(new ScriptError(binding.origin(), message, List.of())));
        } catch (RuntimeException | VirtualMachineError fault) {
            end(State.FAILED, describe(fault));
        }
    }

    @Override
    public void fail(Throwable error) {
        if (watchdog.isStopping()) {
            stoppedAt = stoppedAt == null ? error : stoppedAt;
        } else if (isRunning()) {
            end(State.FAILED, error instanceof Refusal refusal ? refusal : describe(error));
        } else if (!isGivenUp() || (state == State.LAST_STEP && !(error instanceof Refusal))) {
            describe(error);
        }
    }

    /** For an error that no outcome carries. */
    void report(ScriptError error) {
        if (watchdog.isStopping()) {
            fail(error);
        } else {
            errors.report(error, callback);
        }
    }

    private Failure describe(Throwable error) {
        return errors.report(binding, error, callback);
    }

    /** From now on its result is ignored, and nothing that it waits for resumes it. */
    void beginLastStep(Failure failure) {
        end(State.LAST_STEP, failure);
    }

    /** The watchdog has stopped its step. */
    void stopped(String why) {
        abandon(errors.timedOut(binding, stoppedAt, "was stopped: " + why));
        stoppedAt = null;
    }

    /** Nothing resumes it. Its callback gets the failure, unless it has a result already. */
    void abandon(Failure failure) {
        end(State.GIVEN_UP, isRunning() ? failure : pendingFailure);
    }

    /** Between steps, tells the callback if the handler has failed. */
    void finishStep() {
        if (isGivenUp()) {
            state = State.GIVEN_UP;
            waits().abandon();
        }
        Failure failure = pendingFailure;
        if (failure != null) {
            pendingFailure = null;
            callback.failed(failure);
        }
    }

    private void end(State next, @Nullable Failure failure) {
        state = next;
        pendingFailure = failure;
        List<Runnable> tasks = endTasks;
        if (tasks != null) {
            endTasks = null;
            tasks.forEach(TaskQueue::guarded);
        }
    }
}
