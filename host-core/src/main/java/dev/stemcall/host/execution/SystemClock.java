package dev.stemcall.host.execution;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Real time. When the system's date is set back, this one stands still until the system's has caught up. Any thread. */
final class SystemClock implements WatchdogClock {
    private final AtomicLong latestMillis = new AtomicLong();

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public long epochMillis() {
        return latestMillis.accumulateAndGet(System.currentTimeMillis(), Math::max);
    }

    @Override
    public void pause(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    /** A thread that blocks in a system call is runnable to the JVM, so native code counts as blocked. */
    @Override
    public Usage usage(Thread thread) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        ThreadInfo info = threads.getThreadInfo(thread.threadId());
        long cpuNanos = threads.getThreadCpuTime(thread.threadId());
        return new Usage(
                cpuNanos,
                cpuNanos < 0 || info == null || info.isInNative() || info.getThreadState() != Thread.State.RUNNABLE,
                ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount());
    }
}
