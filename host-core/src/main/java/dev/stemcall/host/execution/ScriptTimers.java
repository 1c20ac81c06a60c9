package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The timers and sleeps that one version of the scripts has begun. Belongs to the thread that its version does. */
final class ScriptTimers {
    private static final Signature TIMER = new Signature(Section.TIMERS, "a timer", List.of(), null);
    private static final Object[] NO_ARGUMENTS = {};

    /** Ends a sleep without waking the sleeper. */
    static final class Abandoned extends RuntimeException {
        Abandoned() {
            super(null, null, false, false);
        }
    }

    private final ScriptThread thread;
    private final ScriptVersion version;
    private final Set<Running> running = new LinkedHashSet<>();

    ScriptTimers(ScriptThread thread, ScriptVersion version) {
        this.thread = thread;
        this.version = version;
    }

    Cancellable begin(ScriptScope scope, Handler handler, long millis, boolean repeats) {
        HandlerRun parent = version.isLoading() ? null : thread.current();
        boolean setup = parent == null || parent.setup;
        Binding binding = new Binding(handler, scope, TIMER, parent == null ? Origin.NONE : parent.binding.origin());
        Running timer = new Running(() -> setup, () -> {});
        Runnable fire =
                () -> thread.start(new HandlerRun(thread, binding, HandlerCallback.IGNORED, setup), NO_ARGUMENTS);
        if (parent == null) {
            version.stage(() -> timer.start(millis, repeats, fire));
        } else {
            timer.start(millis, repeats, fire);
        }
        return timer;
    }

    /** A loop of sleeps that {@code start} left running is a timer like any other, and ends at a reload too. */
    CompletableFuture<@Nullable Void> sleep(long millis, HandlerRun sleeper) {
        CompletableFuture<@Nullable Void> awake = new CompletableFuture<>();
        new Running(() -> sleeper.setup && !sleeper.running(), () -> awake.completeExceptionally(new Abandoned()))
                .start(millis, false, () -> awake.complete(null));
        return awake;
    }

    void endSetup() {
        List.copyOf(running).stream()
                .filter(timer -> timer.endsAtReload.getAsBoolean())
                .forEach(Running::abandon);
    }

    void endAll() {
        List.copyOf(running).forEach(Running::abandon);
    }

    private final class Running implements Cancellable {
        final BooleanSupplier endsAtReload;
        private final Runnable abandoned;
        private @Nullable Cancellable entry;
        private boolean cancelled;

        Running(BooleanSupplier endsAtReload, Runnable abandoned) {
            this.endsAtReload = endsAtReload;
            this.abandoned = abandoned;
        }

        void start(long millis, boolean repeats, Runnable fire) {
            if (cancelled || (!version.isLive() && endsAtReload.getAsBoolean())) {
                abandon();
                return;
            }
            running.add(this);
            version.hold();
            entry = repeats
                    ? thread.gameTime().every(millis, fire)
                    : thread.gameTime().after(millis, () -> {
                        fire.run();
                        cancel();
                    });
        }

        void abandon() {
            abandoned.run();
            cancel();
        }

        @Override
        public void cancel() {
            cancelled = true;
            if (entry != null) {
                thread.requireCurrent();
                entry.cancel();
                entry = null;
                running.remove(this);
                version.release();
            }
        }
    }
}
