package dev.stemcall.host.execution;

/** A clock that also shows a watchdog what another thread does with its time. */
public interface WatchdogClock extends Clock {
    /**
     * One reading of a thread.
     *
     * @param cpuNanos how long it has had a CPU, in total
     * @param blocked whether it waits for something other than a CPU, such as a lock or a socket
     * @param loadedClasses how many classes the process has loaded, which rises while an engine does work for the first time
     */
    record Usage(long cpuNanos, boolean blocked, long loadedClasses) {}

    Usage usage(Thread thread);
}
