package dev.stemcall.host.realtime;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.PlayerState;
import org.jspecify.annotations.Nullable;

/**
 * What a client's screen showed when it sent a call, by this node's clock.
 *
 * @param claimedMillis the moment that the client says its smoothed values showed
 * @param receivedMillis the moment of the latest state that can have reached it, by the measured round trip
 */
public record ScreenTime(long claimedMillis, long receivedMillis) {
    /** A client shows values this far behind the latest update, for jitter, on top of the time between two updates. */
    private static final long JITTER_MILLIS = 100;

    /** The time between two updates is taken to be at least this, since a script's timer may set their pace. */
    private static final long MIN_INTERVAL_MILLIS = 100;

    /** A handler's callback that knows whose call it is. */
    public interface Source {
        PlayerState caller();

        /** Null if the client has made no claim. */
        @Nullable
        ScreenTime screenTime();
    }

    /** For a call that arrives now. Null if the client has made no claim. */
    public static @Nullable ScreenTime of(Session session, Clock clock) {
        if (session.seenMillis() == 0) {
            return null;
        }
        long now = clock.epochMillis();
        int ageMillis = (int) now - session.seenMillis();
        return new ScreenTime(now - Math.max(0, ageMillis), now - session.pingMillis());
    }

    /** The same on a clock that is this far ahead. */
    public ScreenTime plus(long millis) {
        return new ScreenTime(claimedMillis + millis, receivedMillis + millis);
    }

    /** The claim, as far as the measured delay makes it credible in an area that syncs this often. */
    long shownMillis(long syncEveryMillis) {
        return Math.max(claimedMillis, receivedMillis - JITTER_MILLIS - Math.max(syncEveryMillis, MIN_INTERVAL_MILLIS));
    }
}
