package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Resumer;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one place where script code is entered. Script code is never entered from script code: whatever a script sets off is
 * deferred until it has yielded. Belongs to its loop's thread. A handler that doesn't wait costs one small object.
 */
public final class ScriptThread implements Resumer, AutoCloseable {
    /**
     * The group of every thread that compiles, loads or runs scripts. The JDK caches what it learns of a class for each
     * thread group, and a backend that unloads a class can clear only the cache of its own.
     */
    public static final ThreadGroup GROUP = new ThreadGroup("scripts");

    private static final Logger LOG = LoggerFactory.getLogger(ScriptThread.class);

    /** How many deferred tasks run before the sockets get a turn. */
    private static final int DEFERRED_PER_TURN = 256;

    private final EventExecutor loop;
    private final Clock clock;
    private final Settings.Timeouts timeouts;
    private final boolean manualClock;
    private final TimerQueue gameTime;
    private final TimerQueue realTime;
    private final ScriptErrors errors;
    private final Watchdog watchdog;
    private final ScriptLog scriptLog;
    private final Journal journal = new Journal();
    private final Profile profile = new Profile();
    private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
    private final Set<HandlerRun> suspended = new LinkedHashSet<>();
    private BooleanSupplier mayRun = () -> true;
    private @Nullable HandlerRun current;
    private @Nullable Throwable stoppedAt;
    private int errands;
    private boolean turnRequested;
    private boolean runningDeferred;

    public ScriptThread(EventExecutor loop, Settings settings, RunMode mode) {
        this(loop, settings, mode, Clock.SYSTEM);
    }

    /** The loop must schedule its tasks by the same clock. */
    public ScriptThread(EventExecutor loop, Settings settings, RunMode mode, Clock clock) {
        this.loop = loop;
        this.clock = clock;
        this.timeouts = mode.inspect() ? RunMode.withoutScriptLimits(settings.timeouts()) : settings.timeouts();
        this.manualClock = mode.manualClock();
        this.gameTime = new TimerQueue(loop, clock, mode.manualClock(), this::runDeferred);
        this.realTime = new TimerQueue(loop, clock, false, this::runDeferred);
        this.errors = new ScriptErrors(new ThrottledLog(realTime, mode.underTest()), mode);
        this.scriptLog = new ScriptLog(settings.limits().logChars(), clock);
        this.watchdog = new Watchdog(timeouts.scriptMs(), settings.limits().heapPercent(), clock, this::sample);
    }

    /** On the watchdog's thread, which has just seen an entry begin. If that has ended since, the next one gets the sample. */
    private void sample(long millis) {
        HandlerRun running = current;
        if (running != null) {
            profile.add(running.binding, millis);
        }
    }

    /** The step that is running. */
    public Journal journal() {
        return journal;
    }

    public Profile profile() {
        return profile;
    }

    public EventExecutor loop() {
        return loop;
    }

    public Clock clock() {
        return clock;
    }

    /** The clock of scripts' timers, which a test may hold still. */
    public TimerQueue gameTime() {
        return gameTime;
    }

    /** The clock of time limits. */
    public TimerQueue realTime() {
        return realTime;
    }

    public ScriptErrors errors() {
        return errors;
    }

    Logger scriptLog() {
        return scriptLog;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    /** Watches the loading of scripts for this thread, on whichever thread that is. */
    public Watchdog loadWatchdog() {
        return watchdog.forLoading(timeouts.loadMs());
    }

    /** From now on, script code is entered only while this holds. */
    public void runOnlyWhile(BooleanSupplier condition) {
        mayRun = condition;
    }

    /** Guards the script API, which Groovy could reach from threads of its own, and any script while it loads. */
    public void requireCurrent() {
        if (!loop.inEventLoop()) {
            throw new IllegalStateException(
                    "this works only in a handler, a hook or a timer, not while scripts load or on"
                            + " another thread; move it into the start hook, or await the other thread's result");
        }
    }

    /** Runs a handler until it ends or first waits. Not from script code. */
    public void start(Binding binding, @Nullable Object[] arguments, HandlerCallback ending) {
        start(new HandlerRun(this, binding, ending, false), arguments);
    }

    /** Runs a hook or a timer, which may have left out trailing parameters. */
    public void startTrimmed(Binding binding, @Nullable Object[] arguments, HandlerCallback ending) {
        boolean setup = binding.signature().equals(Hook.START.signature());
        start(
                new HandlerRun(this, binding, ending, setup),
                Arrays.copyOf(arguments, binding.signature().parameters().size()));
    }

    void start(HandlerRun activity, @Nullable Object[] arguments) {
        if (enter(activity)) {
            try {
                activity.binding.handler().run(arguments, activity);
            } catch (Throwable error) {
                activity.fail(error);
            } finally {
                leave(activity);
            }
        }
        if (activity.running()) {
            suspended.add(activity);
            activity.suspend(realTime.after(timeouts.asyncMs(), () -> {
                String why = "was given up: it had not finished after timeouts.async_ms, " + timeouts.asyncMs() + " ms";
                activity.giveUp(errors.timedOut(activity.binding, null, why));
            }));
        }
    }

    @Override
    public <T extends @Nullable Object> void whenDone(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
        whenDone(current(), future, resume);
    }

    <T extends @Nullable Object> void whenDone(
            HandlerRun activity, CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
        activity.beginWait();
        var _ = future.whenComplete((value, thrown) -> submit(() -> {
            Throwable error =
                    thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
            if (activity.endWait() && !(error instanceof ScriptTimers.Abandoned) && enter(activity)) {
                try {
                    resume.accept(value, error);
                } catch (Throwable failure) {
                    activity.fail(failure);
                } finally {
                    leave(activity);
                }
            }
        }));
    }

    /** {@code Host.sleep}. */
    public CompletableFuture<@Nullable Void> sleep(long millis) {
        HandlerRun activity = current();
        return activity.binding.scope().version().timers().sleep(millis, activity);
    }

    @Nullable
    HandlerRun currentRun() {
        return loop.inEventLoop() ? current : null;
    }

    HandlerRun current() {
        requireCurrent();
        return Objects.requireNonNull(current, "no handler is running");
    }

    private boolean enter(HandlerRun activity) {
        if (current != null) {
            throw new IllegalStateException("script code was entered from script code");
        } else if (activity.binding.scope().version().isClosed() || !mayRun.getAsBoolean()) {
            activity.giveUp(new Failure(Code.UNAVAILABLE, "the scripts have stopped"));
            return false;
        }
        current = activity;
        watchdog.enter(activity.binding.scope().instance());
        return true;
    }

    private void leave(HandlerRun activity) {
        current = null;
        String stopped = watchdog.leave();
        if (stopped != null) {
            Failure failure = errors.timedOut(activity.binding, stoppedAt, "was stopped: " + stopped);
            stoppedAt = null;
            activity.giveUp(failure);
        }
    }

    boolean isStopping() {
        return watchdog.isStopping();
    }

    void stoppedAt(Throwable error) {
        if (stoppedAt == null) {
            stoppedAt = error;
        }
    }

    void ended(HandlerRun activity) {
        suspended.remove(activity);
    }

    /** Marks work that another thread does for a script, so that a test with a manual clock can wait for it. */
    public <T extends @Nullable Object> CompletableFuture<T> errand(CompletableFuture<T> work) {
        if (!manualClock) {
            return work;
        }
        errands++;
        CompletableFuture<T> told = new CompletableFuture<>();
        // The script's resumption is queued first, so there is no moment at which neither counts.
        var _ = work.whenComplete((value, error) -> {
            var _ = error == null ? told.complete(value) : told.completeExceptionally(error);
            submit(() -> errands--);
        });
        return told;
    }

    /** Whether nothing is deferred, and no {@link #errand} is out. */
    public boolean isAtRest() {
        return errands == 0 && deferred.isEmpty();
    }

    /** How many handlers are awaiting. */
    public int waiting() {
        return suspended.size();
    }

    /** Gives up the awaiting handlers that match. */
    public void giveUp(Predicate<Binding> which, String why) {
        for (HandlerRun activity : List.copyOf(suspended)) {
            if (activity.running() && which.test(activity.binding)) {
                activity.giveUp(errors.cutShort(activity.binding, why));
            }
        }
    }

    /** Runs a task after those deferred before it, when no script is running. */
    public void defer(Runnable task) {
        deferred.add(task);
        if (!turnRequested && !runningDeferred && !loop.isShuttingDown()) {
            turnRequested = true;
            loop.execute(this::deferredTurn);
        }
    }

    /** {@link #defer}, from any thread. Once the loop has ended, the task is dropped. */
    public void submit(Runnable task) {
        if (loop.inEventLoop()) {
            defer(task);
            return;
        }
        try {
            loop.execute(() -> defer(task));
        } catch (RejectedExecutionException ended) {
            LOG.debug("A task came after the script thread had ended");
        }
    }

    /** Runs a task once the sockets have had a turn, which a task given to {@code execute} would not wait for. */
    public void nextTurn(Runnable task) {
        if (!loop.isShuttingDown()) {
            var _ = loop.schedule(() -> guarded(task), 0, TimeUnit.NANOSECONDS);
        }
    }

    /** Lets what the last script set off happen now. For callers that are between two steps of their own. */
    public void runDeferred() {
        if (deferred.isEmpty() || runningDeferred) {
            return;
        }
        runningDeferred = true;
        for (int i = 0; i < DEFERRED_PER_TURN && !deferred.isEmpty(); i++) {
            guarded(deferred.remove());
        }
        runningDeferred = false;
        if (!deferred.isEmpty() && !turnRequested) {
            turnRequested = true;
            nextTurn(this::deferredTurn);
        }
    }

    private void deferredTurn() {
        turnRequested = false;
        runDeferred();
    }

    /** A fault of ours in one task must not take the tasks behind it along. */
    public static void guarded(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | VirtualMachineError fault) {
            LOG.error("Internal error", fault);
        }
    }

    @Override
    public void close() {
        mayRun = () -> false;
        gameTime.close();
        realTime.close();
        watchdog.close();
    }
}
