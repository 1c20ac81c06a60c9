package dev.stemcall.host.execution;

import dev.stemcall.host.backend.Cancellable;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tasks in order of time, on the real clock or on one that only {@link #advance} moves. Tasks due at the same time run in
 * the order made. Belongs to one loop's thread.
 */
public final class TimerQueue {
    /** Later than any process lives, yet far from overflowing. */
    private static final long MAX_DELAY_NANOS = Long.MAX_VALUE / 8;

    private final EventExecutor loop;
    private final boolean manual;
    private final Runnable afterEach;
    private final Clock clock;
    private final long originNanos;
    private final TreeSet<Entry> entries = new TreeSet<>();
    private volatile long manualNanos;
    private long made;
    private boolean closed;
    private @Nullable Future<?> alarm;
    private long alarmNanos = Long.MAX_VALUE;

    TimerQueue(EventExecutor loop, Clock clock, boolean manual, Runnable afterEach) {
        this.loop = loop;
        this.clock = clock;
        this.originNanos = clock.nanos();
        this.manual = manual;
        this.afterEach = afterEach;
    }

    public long nanos() {
        return manual ? manualNanos : clock.nanos() - originNanos;
    }

    public Cancellable after(long millis, Runnable task) {
        // No delay is zero, so a task that sets itself again can't keep one run of the queue going forever.
        return add(nanos() + Math.max(toNanos(Math.max(0, millis)), manual ? 1_000_000 : 1), 0, task);
    }

    /** Each run is due a whole number of periods after the start. Runs that were missed are skipped, not made up. */
    public Cancellable every(long millis, Runnable task) {
        long periodNanos = toNanos(Math.max(1, millis));
        return add(nanos() + periodNanos, periodNanos, task);
    }

    /** Like {@link #every}, at whole multiples of the period on this clock, so that such tasks share their wake-ups. */
    public Cancellable everyAligned(long millis, Runnable task) {
        long periodNanos = toNanos(Math.max(1, millis));
        return add((nanos() / periodNanos + 1) * periodNanos, periodNanos, task);
    }

    /** Moves a manual clock on, stopping at each task's own time. */
    public void advance(long millis) {
        if (!manual) {
            throw new IllegalStateException("only a manual clock can be advanced");
        }
        long until = manualNanos + toNanos(Math.max(0, millis));
        runDue(until);
        manualNanos = until;
    }

    /** How far a manual clock is from its next task, or {@code Long.MAX_VALUE} if it has none. */
    public long millisToNext() {
        return entries.isEmpty() ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.toMillis(entries.first().dueNanos - nanos());
    }

    boolean isManual() {
        return manual;
    }

    /** How far {@link #advance} has moved the clock in total. Any thread. */
    long advancedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(manualNanos);
    }

    /** Drops every task, and those that are added later. */
    void close() {
        closed = true;
        entries.clear();
    }

    private static long toNanos(long millis) {
        return Math.min(TimeUnit.MILLISECONDS.toNanos(millis), MAX_DELAY_NANOS);
    }

    private Entry add(long dueNanos, long periodNanos, Runnable task) {
        Entry entry = new Entry(dueNanos, periodNanos, task);
        if (!closed) {
            entries.add(entry);
            setAlarm();
        }
        return entry;
    }

    private void setAlarm() {
        if (manual || entries.isEmpty() || entries.first().dueNanos >= alarmNanos || loop.isShuttingDown()) {
            return;
        }
        if (alarm != null) {
            alarm.cancel(false);
        }
        alarmNanos = entries.first().dueNanos;
        // Netty clamps a negative delay too, but in a branch whose first use makes the JIT compile this path again.
        alarm = loop.schedule(this::ring, Math.max(0, alarmNanos - nanos()), TimeUnit.NANOSECONDS);
    }

    private void ring() {
        alarm = null;
        alarmNanos = Long.MIN_VALUE;
        try {
            runDue(nanos());
        } finally {
            alarmNanos = Long.MAX_VALUE;
            setAlarm();
        }
    }

    private void runDue(long until) {
        while (!entries.isEmpty() && entries.first().dueNanos <= until) {
            Entry entry = entries.removeFirst();
            if (manual) {
                manualNanos = entry.dueNanos;
            }
            if (entry.periodNanos > 0) {
                entry.dueNanos += ((nanos() - entry.dueNanos) / entry.periodNanos + 1) * entry.periodNanos;
                entries.add(entry);
            }
            TaskQueue.guarded(entry.task);
            afterEach.run();
        }
    }

    private final class Entry implements Cancellable, Comparable<Entry> {
        final long order = made++;
        final long periodNanos;
        final Runnable task;
        long dueNanos;

        Entry(long dueNanos, long periodNanos, Runnable task) {
            this.dueNanos = dueNanos;
            this.periodNanos = periodNanos;
            this.task = task;
        }

        @Override
        public int compareTo(Entry other) {
            return dueNanos == other.dueNanos
                    ? Long.compare(order, other.order)
                    : Long.compare(dueNanos, other.dueNanos);
        }

        @Override
        public void cancel() {
            entries.remove(this);
        }
    }
}
