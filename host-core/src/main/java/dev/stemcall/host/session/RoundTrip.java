package dev.stemcall.host.session;

import dev.stemcall.host.execution.Clock;
import java.util.function.DoubleConsumer;

/** Measures one link's round trip by the host's Pings, each of which carries the host's clock. */
final class RoundTrip {
    private static final long MIN_GAP_NANOS = 500_000_000;
    private static final long STALE_NANOS = 3_000_000_000L;
    private static final double WEIGHT = 0.25;

    private final Clock clock;
    private long pingValue;
    private long pingNanos;
    private boolean pinged;
    private boolean open;
    private boolean wanted;
    private double millis = -1;

    RoundTrip(Clock clock) {
        this.clock = clock;
    }

    boolean mayPingAgain() {
        return !pinged || clock.nanos() - pingNanos >= MIN_GAP_NANOS;
    }

    /** Whether the result has been read, and the client's own Pings don't keep it fresh. */
    boolean needsPing() {
        return wanted && (!pinged || (!open && clock.nanos() - pingNanos >= STALE_NANOS));
    }

    /** Gives the body of a Ping. While one is unanswered, later ones are not timed. */
    long ping() {
        long value = clock.epochMillis();
        if (!open) {
            pingValue = value;
            pingNanos = clock.nanos();
        }
        pinged = true;
        open = true;
        return value;
    }

    void pong(long value, DoubleConsumer measured) {
        if (open && value >= pingValue) {
            open = false;
            double sample = (clock.nanos() - pingNanos) / 1e6 - (value - pingValue);
            if (sample >= -1) {
                millis = millis < 0 ? Math.max(0, sample) : millis + WEIGHT * (Math.max(0, sample) - millis);
                measured.accept(millis);
            }
        }
    }

    void keepMeasuring() {
        wanted = true;
    }
}
