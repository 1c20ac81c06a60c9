package dev.stemcall.host.execution;

/**
 * The host's source of time. Any thread. A script thread whose clock is not a {@link WatchdogClock}, as in a simulation,
 * has no watchdog and starts no thread.
 */
public interface Clock {
    Clock SYSTEM = new SystemClock();

    /** Since an arbitrary moment. */
    long nanos();

    /** The date, in milliseconds since 1970 UTC. It never goes back. */
    long epochMillis();

    /** Blocks the calling thread, which is never a node's. */
    void pause(long millis);
}
