package dev.stemcall.integration.kit;

import dev.stemcall.host.execution.Clock;

/** The system's clock, until a test pauses it and moves it by hand. Any thread. */
public final class PausableClock implements Clock {
    private final long epochAtZeroMillis = System.currentTimeMillis() - System.nanoTime() / 1_000_000;
    private long behindNanos;
    private long stoppedAtNanos;
    private boolean stopped;

    public synchronized void stop() {
        stoppedAtNanos = nanos();
        stopped = true;
    }

    public synchronized void advance(long millis) {
        stoppedAtNanos += millis * 1_000_000;
    }

    public synchronized void start() {
        behindNanos = System.nanoTime() - nanos();
        stopped = false;
    }

    @Override
    public synchronized long nanos() {
        return stopped ? stoppedAtNanos : System.nanoTime() - behindNanos;
    }

    @Override
    public long epochMillis() {
        return epochAtZeroMillis + nanos() / 1_000_000;
    }

    @Override
    public void pause(long millis) {
        Clock.SYSTEM.pause(millis);
    }
}
