package dev.stemcall.host.execution;

/** A clock that also shows a watchdog what another thread does with its time. */
public interface WatchdogClock extends Clock {
    /**
     * One reading of a thread.
     *
     * @param cpuNanos how long it has had a CPU, in total; negative if the JVM can't tell
     * @param loadedClasses how many classes the process has loaded, which rises while an engine does work for the first time
     */
    record Usage(long cpuNanos, long loadedClasses) {}

    Usage usage(Thread thread);

    /** Whether it waits for something other than a CPU, such as a lock or a socket. Finding out pauses all threads briefly. */
    boolean isBlocked(Thread thread);
}
