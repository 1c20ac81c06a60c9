package dev.stemcall.client.internal.realtime;

import java.util.OptionalInt;

/**
 * Chooses the moment that smoothed values show: far enough in the past that the next update has arrived. It never runs
 * backwards. Host times here count from the first Time frame, and {@code now} is the local clock. Safe for any thread.
 */
public final class Timeline {
    private static final double FIRST_DELAY_MILLIS = 100;
    private static final double MARGIN_MILLIS = 20;
    private static final double MAX_JITTER_MILLIS = 250;
    private static final double JITTER_MEMORY_MILLIS = 4000;
    /** A difference beyond this is a stall or a clock that was set, and is not adjusted to gradually. */
    private static final double LEAP_MILLIS = 1000;
    /** How much faster or slower than real time the shown time may run. */
    private static final double MAX_SLEW = 0.1;

    private boolean started;
    private boolean used;
    /** The latest Time frame, as it came. */
    private int raw;

    private double time;
    private double interval = 50;
    /** The recent maximum of the local time of arrival minus the host's time. */
    private double peak;
    /** The local time minus the shown time. */
    private double lag;

    private double lastNow;

    /** Takes a Time frame. */
    public synchronized void dated(int next, double now) {
        int difference = next - raw;
        if (!started) {
            started = true;
            raw = next;
            peak = now - time;
            lag = peak + FIRST_DELAY_MILLIS;
            lastNow = now;
        } else if (difference >= 0 || difference <= -LEAP_MILLIS) {
            shown(now);
            raw = next;
            int elapsed = Math.max(difference, 0);
            time += elapsed;
            double transit = now - time;
            double decayed = peak + (transit - peak) * Math.min(1, elapsed / JITTER_MEMORY_MILLIS);
            peak = clamp(decayed, transit, transit + MAX_JITTER_MILLIS);
        }
    }

    /** Forgets the host's clock, for a new login. */
    public synchronized void restart() {
        started = false;
    }

    /** The body of a Seen frame; empty before the first Time. */
    public synchronized OptionalInt seen(double now) {
        if (!started) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(used ? raw + (int) Math.floor(Math.min(shown(now) - time, LEAP_MILLIS)) : raw);
    }

    /** Notes that the application shows smoothed values. */
    synchronized void use() {
        used = true;
    }

    /** The time of the latest world frames. */
    synchronized double time() {
        return time;
    }

    /** The time between two updates of a moving value; near the high end of those seen. */
    synchronized double interval() {
        return interval;
    }

    synchronized void learn(double gap) {
        interval += (gap - interval) / (gap > interval ? 4 : 32);
    }

    synchronized double shown(double now) {
        if (!started) {
            return time;
        }
        double excess = lag - (peak + interval + MARGIN_MILLIS);
        double step = MAX_SLEW * Math.max(0, now - lastNow);
        lastNow = Math.max(now, lastNow);
        lag -= excess > LEAP_MILLIS ? excess : clamp(excess, -step, step);
        return lastNow - lag;
    }

    static double clamp(double value, double min, double max) {
        return Math.min(Math.max(value, min), max);
    }
}
