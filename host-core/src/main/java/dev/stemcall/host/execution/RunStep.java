package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Step;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A step that leaves code waiting, or must be kept even if it throws. A plain call has none of these.
 *
 * <p>What an undone step left waiting still runs once, so that it can reset script variables. But that step is undone too:
 * a {@code catch} must not refund what was never charged. Belongs to the script thread.
 */
final class RunStep implements Step {
    /** Ends a wait without resuming the script. */
    static final class Dropped extends RuntimeException {
        Dropped() {
            super(null, null, false, false);
        }
    }

    /** What a step needs of the thread that runs it. */
    interface Runner {
        boolean isCurrent(RunStep step);

        /** Whether a step of this run is running, and is or is not certain to be undone. */
        boolean isInside(HandlerRun run, boolean doomed);

        /** Runs code as a new step. Only between steps. */
        void resume(HandlerRun run, boolean doomed, Runnable code);
    }

    private static final Cancellable NOTHING = () -> {};

    private final Runner runner;
    private final TaskQueue tasks;
    private final HandlerRun run;
    private final long number;

    /** Whether it continues a step that was undone. */
    private final boolean doomed;

    private boolean kept;
    private boolean undone;

    RunStep(Runner runner, TaskQueue tasks, HandlerRun run, long number, boolean doomed) {
        this.runner = runner;
        this.tasks = tasks;
        this.run = run;
        this.number = number;
        this.doomed = doomed;
    }

    @Override
    public boolean isCurrent() {
        return runner.isCurrent(this);
    }

    @Override
    public boolean canContinueNow() {
        return isCurrent() || (!doomed && run.state() != HandlerRun.State.GIVEN_UP && runner.isInside(run, undone));
    }

    @Override
    public boolean isAbandoned() {
        return doomed || run.isGivenUp();
    }

    @Override
    public void resume(Runnable code) {
        whenDone(CompletableFuture.completedFuture(true), (_, _) -> code.run(), false);
    }

    @Override
    public void keep() {
        kept = true;
    }

    boolean isKept() {
        return kept;
    }

    void markUndone() {
        undone = true;
    }

    @Override
    public Cancellable onGiveUp(Consumer<Failure> interrupt) {
        return run.isRunning() ? run.waits().addAwait(number, interrupt) : NOTHING;
    }

    @Override
    public void atEndOfRun(Runnable task) {
        run.atEnd(task);
    }

    /** With {@code throwsIfGivenUp}, {@code resume} gets the failure in the run's last step. */
    <T extends @Nullable Object> void whenDone(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume, boolean throwsIfGivenUp) {
        if (isAbandoned()) {
            return;
        }
        PendingAwaits waits = run.waits();
        Cancellable await = throwsIfGivenUp ? waits.addAwait(0, failure -> resume.accept(null, failure)) : NOTHING;
        waits.beginFuture();
        onScriptThread(future, (value, error) -> {
            await.cancel();
            waits.endFuture();
            if (!isAbandoned() && !(error instanceof Dropped)) {
                runner.resume(run, undone, () -> resume.accept(value, error));
            }
        });
    }

    /** For a function that is part of an operation, which goes on even if its handler is given up. */
    <T extends @Nullable Object> void callBack(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> function) {
        VersionLifetime lifetime = run.binding.scope().lifetime();
        lifetime.hold();
        onScriptThread(future, (value, error) -> {
            lifetime.release();
            runner.resume(run, undone, () -> function.accept(value, error));
        });
    }

    private <T extends @Nullable Object> void onScriptThread(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> task) {
        var _ = future.whenComplete((value, error) -> tasks.submit(() -> task.accept(
                value, error instanceof CompletionException && error.getCause() != null ? error.getCause() : error)));
    }
}
