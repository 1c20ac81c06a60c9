package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Resumer;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.transaction.Journal;
import io.netty.util.concurrent.EventExecutor;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * What the rest of the host uses of a thread that runs scripts: starting handlers, its clocks and its task queue. Belongs to
 * its loop's thread.
 */
public final class ScriptThread implements Resumer, AutoCloseable {
    /**
     * The group of every thread that compiles, loads or runs scripts. The JDK caches what it learns of a class for each
     * thread group, and a backend that unloads a class can clear only the cache of its own.
     */
    public static final ThreadGroup GROUP = new ThreadGroup("scripts");

    private final EventExecutor loop;
    private final Clock clock;
    private final Settings.Timeouts timeouts;
    private final TaskQueue tasks;
    private final TimerQueue gameTime;
    private final TimerQueue realTime;
    private final ScriptErrors errors;
    private final Watchdog watchdog;
    private final ScriptLog scriptLog;
    private final StepRunner steps;
    private final OldVersions oldVersions;
    private final Journal journal = new Journal();
    private final Profile profile = new Profile();
    private volatile @Nullable LongSupplier dateOffset;

    public ScriptThread(EventExecutor loop, Settings settings, RunMode mode) {
        this(loop, settings, mode, Clock.SYSTEM);
    }

    /** The loop must schedule its tasks by the same clock. */
    public ScriptThread(EventExecutor loop, Settings settings, RunMode mode, Clock clock) {
        this.loop = loop;
        this.clock = clock;
        this.timeouts = mode.inspect() ? RunMode.withoutScriptLimits(settings.timeouts()) : settings.timeouts();
        this.tasks = new TaskQueue(loop);
        this.gameTime = new TimerQueue(loop, clock, mode.manualClock(), tasks::runNow);
        this.realTime = new TimerQueue(loop, clock, false, tasks::runNow);
        this.errors = new ScriptErrors(new ThrottledLog(realTime, mode.underTest()), mode, clock);
        this.scriptLog = new ScriptLog(settings.limits().logChars(), clock);
        this.watchdog = new Watchdog(timeouts.scriptMs(), settings.limits().heapPercent(), clock, this::sample);
        this.steps = new StepRunner(journal, watchdog, errors, tasks, realTime, timeouts.asyncMs());
        this.oldVersions = new OldVersions(realTime);
        this.dateOffset = mode.manualClock() ? gameTime::advancedMillis : null;
    }

    /** On the watchdog's thread, which has just seen an entry begin. If that has ended since, the next one gets the sample. */
    private void sample(long millis) {
        HandlerRun running = steps.peekRun();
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

    public OldVersions oldVersions() {
        return oldVersions;
    }

    /** Set once the thread's state is unknown, because memory ran out at the end of a step. Any thread. */
    public @Nullable Error fatalError() {
        return steps.fatalError();
    }

    /** Shows scripts a date that is this many milliseconds ahead of the system's. Any thread, before they load. */
    public void offsetDate(LongSupplier millis) {
        dateOffset = millis;
    }

    /** Makes the date of a manual clock start this far ahead. Any thread, before the scripts load. */
    public void startDateAhead(long millis) {
        dateOffset = () -> millis + gameTime.advancedMillis();
    }

    /** The date that scripts see, in milliseconds since 1970. */
    public long dateMillis() {
        LongSupplier offset = dateOffset;
        return clock.epochMillis() + (offset == null ? 0 : offset.getAsLong());
    }

    @Nullable
    LongSupplier dateOffset() {
        return dateOffset;
    }

    /** Moves a manual clock on by at most this much. It stops after a timer that leaves work waiting, and says how far it got. */
    public long advanceUntilBusy(long millis) {
        long awaitsBefore = steps.waitingSteps();
        long moved = 0;
        do {
            long next = Math.min(millis - moved, gameTime.millisToNext());
            gameTime.advance(next);
            moved += next;
        } while (moved < millis && isAtRest() && steps.waitingSteps() == awaitsBefore);
        return moved;
    }

    StepRunner steps() {
        return steps;
    }

    /** From now on, script code is entered only while this holds. */
    public void runOnlyWhile(BooleanSupplier condition) {
        steps.runOnlyWhile(condition);
    }

    /** Guards the script API, which Groovy could reach from threads of its own, and any script while it loads. */
    public void requireCurrent() {
        tasks.requireThread();
    }

    /** Runs a handler until it ends or first waits. Not inside a step. */
    public void start(Binding binding, @Nullable Object[] arguments, HandlerCallback callback) {
        steps.start(binding, arguments, callback, false);
    }

    /** Runs a hook that must not await. The callback has been told when this returns. */
    public void startSynchronous(Binding binding, @Nullable Object[] arguments, HandlerCallback callback) {
        steps.startSynchronous(
                binding,
                Arrays.copyOf(arguments, binding.signature().parameters().size()),
                callback);
    }

    /** The handler whose step is running. An operator's step has none. */
    public @Nullable Binding currentHandler() {
        HandlerRun run = steps.peekRun();
        return run == null ? null : run.binding;
    }

    /** The callback of the handler whose step is running, if there is one. */
    public HandlerCallback currentCallback() {
        HandlerRun run = steps.peekRun();
        return run == null ? HandlerCallback.IGNORED : run.callback;
    }

    /** Runs a hook or a timer, which may have left out trailing parameters. */
    public void startTrimmed(Binding binding, @Nullable Object[] arguments, HandlerCallback callback) {
        int count = binding.signature().parameters().size();
        steps.start(binding, Arrays.copyOf(arguments, count), callback, binding.isHook(Hook.START));
    }

    @Override
    public <T extends @Nullable Object> void whenDone(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
        steps.currentStep().whenDone(future, resume, false);
    }

    /** Like {@link #whenDone}, for a function that an operation calls. It runs even if its handler has been given up. */
    public <T extends @Nullable Object> void callBack(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> function) {
        steps.currentStep().callBack(future, function);
    }

    /** {@code Host.sleep}. */
    public CompletableFuture<@Nullable Void> sleep(long millis) {
        return steps.currentRun().binding.scope().sleep(millis);
    }

    /** Marks work that another thread does for a script, so that a test with a manual clock can wait for it. */
    public <T extends @Nullable Object> CompletableFuture<T> trackWork(CompletableFuture<T> work) {
        return gameTime.isManual() ? tasks.track(work) : work;
    }

    /** Like {@link #trackWork}, for the host's own work. Its result completes on this thread, between steps. */
    public <T extends @Nullable Object> CompletableFuture<T> onThread(CompletableFuture<T> work) {
        return trackWork(work).whenCompleteAsync((_, _) -> {}, this::submit);
    }

    /** Whether nothing is deferred, and all {@linkplain #trackWork tracked work} is finished. */
    public boolean isAtRest() {
        return tasks.isIdle();
    }

    /** How many handlers are awaiting. */
    public int waiting() {
        return steps.awaitingCount();
    }

    /** Gives up the awaiting handlers that match. Each runs its last step now, or else after the step that is running. */
    public void giveUp(Predicate<Binding> which, String why) {
        steps.awaiting().stream().filter(run -> which.test(run.binding)).forEach(run -> steps.giveUp(run, why));
    }

    /** Runs a task after those deferred before it, when no script is running. */
    public void defer(Runnable task) {
        tasks.defer(task);
    }

    /** {@link #defer}, from any thread. Once the loop has ended, the task is dropped. */
    public void submit(Runnable task) {
        tasks.submit(task);
    }

    /** Runs a task once the sockets have had a turn, which a task given to {@code execute} would not wait for. */
    public void nextTurn(Runnable task) {
        tasks.nextTurn(task);
    }

    /** Runs the deferred tasks now. Not inside a step. */
    public void runDeferred() {
        tasks.runNow();
    }

    /** Runs a task, and logs an internal error instead of throwing it. */
    public static void guarded(Runnable task) {
        TaskQueue.guarded(task);
    }

    @Override
    public void close() {
        steps.runOnlyWhile(() -> false);
        gameTime.close();
        realTime.close();
        watchdog.close();
    }
}
