package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.ScriptTimer;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.transaction.Effect;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.transaction.StepUndone;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The timers and sleeps of one version of the scripts. Each starts, or is cancelled, when its step commits. Belongs to the
 * thread that its version does.
 */
final class ScriptTimers {
    private static final Signature TIMER = new Signature(Section.TIMERS, "a timer", List.of(), null);
    private static final Object[] NO_ARGUMENTS = {};

    private final StepRunner steps;
    private final Journal journal;
    private final TimerQueue time;
    private final VersionLifetime lifetime;
    private final Map<Long, Timer> timers = new LinkedHashMap<>();
    private long lastId;

    ScriptTimers(StepRunner steps, Journal journal, TimerQueue time, VersionLifetime lifetime) {
        this.steps = steps;
        this.journal = journal;
        this.time = time;
        this.lifetime = lifetime;
    }

    ScriptTimer begin(ScriptScope scope, Handler handler, long millis, boolean repeats) {
        HandlerRun parent = lifetime.isLoading() ? null : steps.currentRun();
        boolean setup = parent == null || parent.setup;
        Binding binding = new Binding(handler, scope, TIMER, parent == null ? Origin.NONE : parent.binding.origin());
        Timer timer = new Timer(
                repeats ? "a repeating timer" : "a timer",
                parent == null ? binding : parent.binding,
                () -> setup,
                _ -> {});
        timer.schedule(millis, repeats, () -> steps.start(binding, NO_ARGUMENTS, HandlerCallback.IGNORED, setup));
        return timer;
    }

    /** A loop of sleeps that {@code start} left running is a timer like any other, and ends at a reload too. */
    CompletableFuture<@Nullable Void> sleep(long millis) {
        HandlerRun sleeper = steps.currentRun();
        CompletableFuture<@Nullable Void> awake = new CompletableFuture<>();
        new Timer("a sleep", sleeper.binding, () -> sleeper.setup && !sleeper.isRunning(), awake::completeExceptionally)
                .schedule(millis, false, () -> awake.complete(null));
        return awake;
    }

    void cancel(long id) {
        Timer timer = timers.get(id);
        if (timer != null) {
            timer.cancel();
        }
    }

    void endSetup() {
        List.copyOf(timers.values()).stream()
                .filter(timer -> timer.endsAtReload.getAsBoolean())
                .forEach(Timer::drop);
    }

    void endAll() {
        List.copyOf(timers.values()).forEach(Timer::drop);
    }

    /** Each timer, in words that lead to the code that started it. */
    Stream<String> describe() {
        return timers.values().stream().map(timer -> timer.sort + " from " + timer.starter.place());
    }

    private void atCommit(Runnable commit, Runnable undo) {
        if (lifetime.isLoading()) {
            lifetime.stage(commit);
        } else {
            steps.requireThread();
            journal.record(Effect.of(commit, undo));
        }
    }

    private final class Timer implements ScriptTimer {
        final String sort;
        final Binding starter;
        final BooleanSupplier endsAtReload;
        private final Consumer<Throwable> neverFires;
        private final long id = ++lastId;
        private @Nullable Cancellable entry;

        Timer(String sort, Binding starter, BooleanSupplier endsAtReload, Consumer<Throwable> neverFires) {
            this.sort = sort;
            this.starter = starter;
            this.endsAtReload = endsAtReload;
            this.neverFires = neverFires;
        }

        @Override
        public long id() {
            return id;
        }

        void schedule(long millis, boolean repeats, Runnable fire) {
            timers.put(id, this);
            atCommit(() -> start(millis, repeats, fire), () -> {
                remove();
                neverFires.accept(new StepUndone());
            });
        }

        private void start(long millis, boolean repeats, Runnable fire) {
            if (lifetime.state() != VersionLifetime.State.LIVE && endsAtReload.getAsBoolean()) {
                drop();
                return;
            }
            lifetime.hold();
            entry = repeats
                    ? time.every(millis, fire)
                    : time.after(millis, () -> {
                        fire.run();
                        remove();
                    });
        }

        @Override
        public void cancel() {
            atCommit(this::remove, () -> {});
        }

        void drop() {
            neverFires.accept(new RunStep.Dropped());
            remove();
        }

        private void remove() {
            timers.remove(id);
            if (entry != null) {
                entry.cancel();
                entry = null;
                lifetime.release();
            }
        }
    }
}
