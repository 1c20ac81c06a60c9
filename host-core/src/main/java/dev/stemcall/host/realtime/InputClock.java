package dev.stemcall.host.realtime;

import dev.stemcall.host.execution.TimerQueue;

/**
 * Tells how far back a player may make up for inputs that were late. That is a quarter of a second, plus any time for which
 * the node itself has just been stalled, since inputs pile up meanwhile through no fault of the player's. Belongs to the
 * node's thread.
 */
public final class InputClock {
    private static final long JITTER_NANOS = 200_000_000;
    private static final long BEAT_MILLIS = 25;
    private static final int IDLE_BEATS = 40;

    private final TimerQueue time;
    private long lastBeatNanos;

    /** After a stall the next beat may come before the sockets are read, so the beat before it counts. */
    private long earlierBeatNanos;

    private int beatsLeft;

    public InputClock(TimerQueue time) {
        this.time = time;
    }

    long nanos() {
        return time.nanos();
    }

    /** Time before this that a player has left unused is lost. */
    long earliestNanos() {
        if (beatsLeft == 0) {
            lastBeatNanos = time.nanos();
            earlierBeatNanos = lastBeatNanos - BEAT_MILLIS * 1_000_000;
            time.after(BEAT_MILLIS, this::beat);
        }
        beatsLeft = IDLE_BEATS;
        return earlierBeatNanos - JITTER_NANOS;
    }

    private void beat() {
        earlierBeatNanos = lastBeatNanos;
        lastBeatNanos = time.nanos();
        if (--beatsLeft > 0) {
            time.after(BEAT_MILLIS, this::beat);
        }
    }
}
