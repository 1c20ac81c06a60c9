package dev.stemcall.client.internal;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The one timer thread of all clients. What runs on it must not block, or run the application's code. */
final class Timers {
    private static final ScheduledThreadPoolExecutor THREAD = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(work, "stemcall-client-timer");
        thread.setDaemon(true);
        return thread;
    });

    static {
        THREAD.setRemoveOnCancelPolicy(true);
    }

    private Timers() {}

    static Future<?> after(double millis, Runnable work) {
        return THREAD.schedule(work, (long) Math.ceil(millis * 1e6), TimeUnit.NANOSECONDS);
    }
}
