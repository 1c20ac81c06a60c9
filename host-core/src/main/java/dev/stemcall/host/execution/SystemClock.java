package dev.stemcall.host.execution;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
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

    @Override
    public Usage usage(Thread thread) {
        return new Usage(
                ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()),
                ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount());
    }

    /** A thread that blocks in a system call is runnable to the JVM, so native code counts as blocked. */
    @Override
    public boolean isBlocked(Thread thread) {
        // Asking for a frame makes the JVM pause the thread. Without that, it can crash on Groovy's continuations
        // (JDK-8392031).
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.threadId(), 1);
        return info == null || info.isInNative() || info.getThreadState() != Thread.State.RUNNABLE;
    }
}
