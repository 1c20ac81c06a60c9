package dev.stemcall.host.execution;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.backend.Run;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One run of a handler, from its first line through its awaits to its end. Belongs to the script thread. */
final class HandlerRun implements Outcome, Run {
    private enum State {
        RUNNING,
        ENDED,
        GIVEN_UP
    }

    final Binding binding;

    /** Whether it descends from loading or from {@code start}, so that its timers end at a reload. */
    final boolean setup;

    private final ScriptThread thread;
    final HandlerCallback ending;
    private State state = State.RUNNING;
    private @Nullable Cancellable deadline;
    private int waits;

    HandlerRun(ScriptThread thread, Binding binding, HandlerCallback ending, boolean setup) {
        this.thread = thread;
        this.binding = binding;
        this.ending = ending;
        this.setup = setup;
    }

    boolean running() {
        return state == State.RUNNING;
    }

    @Override
    public boolean wasGivenUp() {
        return state == State.GIVEN_UP;
    }

    @Override
    public void resume(Runnable code) {
        thread.whenDone(this, CompletableFuture.completedFuture(true), (_, _) -> code.run());
    }

    /** The handler has yielded without ending. */
    void suspend(Cancellable timeLimit) {
        deadline = timeLimit;
        version().hold();
    }

    void beginWait() {
        if (state != State.GIVEN_UP) {
            waits++;
            version().hold();
        }
    }

    /** Returns whether the script may go on. */
    boolean endWait() {
        if (state == State.GIVEN_UP) {
            return false;
        }
        waits--;
        version().release();
        return true;
    }

    @Override
    public void succeed(@Nullable Object value) {
        if (state == State.RUNNING && !thread.isStopping()) {
            end(State.ENDED);
            try {
                ending.succeeded(value);
            } catch (BadValue bad) {
                String message = "the value returned by " + binding + " won't do: " + bad.getMessage();
                ending.failed(
                        thread.errors().report(binding, new ScriptError(binding.origin(), message, List.of()), ending));
            }
        }
    }

    @Override
    public void fail(Throwable error) {
        if (thread.isStopping()) {
            thread.stoppedAt(error);
        } else if (state == State.RUNNING) {
            end(State.ENDED);
            ending.failed(
                    error instanceof Refusal refusal ? refusal : thread.errors().report(binding, error, ending));
        } else if (state == State.ENDED) {
            thread.errors().report(binding, error, ending);
        }
    }

    /** Nothing that it waits for will resume it. */
    void giveUp(Failure failure) {
        boolean wasRunning = running();
        for (; waits > 0; waits--) {
            version().release();
        }
        end(State.GIVEN_UP);
        if (wasRunning) {
            ending.failed(failure);
        }
    }

    private void end(State next) {
        state = next;
        if (deadline != null) {
            deadline.cancel();
            deadline = null;
            version().release();
            thread.ended(this);
        }
    }

    private ScriptVersion version() {
        return binding.scope().version();
    }
}
