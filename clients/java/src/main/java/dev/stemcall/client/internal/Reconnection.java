package dev.stemcall.client.internal;

import dev.stemcall.wire.Code;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether and when to log in again after a player has ended. Guarded by the connection's lock. */
final class Reconnection {
    /** The endings that say nothing against this player. */
    private static final Set<Code> TEMPORARY = EnumSet.of(
            Code.UNAVAILABLE, Code.NOT_FOUND, Code.SHUTDOWN, Code.SLOW_READER, Code.TIMEOUT, Code.RATE_LIMITED);

    private static final double FIRST_DELAY_MILLIS = 500;
    private static final double MAX_DELAY_MILLIS = 15_000;
    /** A login that has lasted this long resets the delay. */
    private static final double STABLE_MILLIS = 10_000;

    private final Random random;
    private boolean enabled;
    private int attempts;
    private double welcomedAt = Double.NaN;
    private @Nullable Duration planned;

    Reconnection(boolean enabled, Random random) {
        this.enabled = enabled;
        this.random = random;
    }

    void welcomed(double nowMillis) {
        welcomedAt = nowMillis;
    }

    /** Returns the delay before the next login, or null if there is to be none. */
    @Nullable
    Duration plan(Code ending, double nowMillis) {
        if (nowMillis - welcomedAt >= STABLE_MILLIS) {
            attempts = 0;
        }
        welcomedAt = Double.NaN;
        double millis = Math.min(Math.scalb(FIRST_DELAY_MILLIS, attempts++), MAX_DELAY_MILLIS);
        planned = enabled && TEMPORARY.contains(ending)
                ? Duration.ofMillis((long) (millis * random.nextDouble(0.5, 1)))
                : null;
        return planned;
    }

    /** The delay of the login that is waiting, if one is. */
    @Nullable
    Duration planned() {
        return planned;
    }

    void begin() {
        planned = null;
    }

    /** Rules out any further login, and returns whether one was waiting. */
    boolean cancel() {
        boolean waiting = planned != null;
        enabled = false;
        planned = null;
        return waiting;
    }
}
