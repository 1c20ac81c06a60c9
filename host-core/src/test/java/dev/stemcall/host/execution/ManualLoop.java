package dev.stemcall.host.execution;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A script thread whose loop is the test's own thread, and whose time moves only when the test says so. A watchdog
 * keeps its own thread, which {@link #tickWatchdog} lets take one step.
 */
public final class ManualLoop implements WatchdogClock, AutoCloseable {
    public final Settings settings;
    public final ScriptThread thread;

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final Semaphore paused = new Semaphore(0);
    private final Semaphore mayGoOn = new Semaphore(0);
    private final AtomicLong nanos = new AtomicLong();
    private volatile long pauseMillis;

    /** What the watchdog reads of the script's thread. Unless a test says otherwise, all of its time counts. */
    volatile Usage usage = new Usage(0, 0);

    volatile boolean blocked = true;

    /** With the default settings, but for these. */
    public ManualLoop(String... overrides) {
        channel.freezeTime();
        settings = SettingsLoader.load(Path.of("target"), Map.of(), List.of(overrides));
        thread = new ScriptThread(channel.eventLoop(), settings, RunMode.PRODUCTION, this);
    }

    /** Runs what is due now. */
    public void turn() {
        while (channel.hasPendingTasks()) {
            channel.runPendingTasks();
        }
    }

    /** A millisecond at a time, so that each task runs when it is due. */
    public void advance(long millis) {
        turn();
        for (long i = 0; i < millis; i++) {
            move(1);
            turn();
        }
    }

    /** Ends the watchdog's pause, and waits for its next. The loop runs nothing, as when a script has its thread. */
    void tickWatchdog() {
        paused.acquireUninterruptibly();
        move(pauseMillis);
        mayGoOn.release();
        paused.acquireUninterruptibly();
        paused.release();
    }

    private void move(long millis) {
        nanos.addAndGet(TimeUnit.MILLISECONDS.toNanos(millis));
        channel.advanceTimeBy(millis, TimeUnit.MILLISECONDS);
    }

    public long millis() {
        return TimeUnit.NANOSECONDS.toMillis(nanos());
    }

    @Override
    public long nanos() {
        return nanos.get();
    }

    @Override
    public Usage usage(Thread scriptThread) {
        return usage;
    }

    @Override
    public boolean isBlocked(Thread scriptThread) {
        return blocked;
    }

    @Override
    public long epochMillis() {
        return nanos() / 1_000_000;
    }

    @Override
    public void pause(long millis) {
        pauseMillis = millis;
        paused.release();
        mayGoOn.acquireUninterruptibly();
    }

    @Override
    public void close() {
        thread.close();
        mayGoOn.release(Short.MAX_VALUE);
        channel.finishAndReleaseAll();
    }
}
