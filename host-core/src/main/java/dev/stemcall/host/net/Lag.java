package dev.stemcall.host.net;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * A slow network, for development. Each direction gets half.
 *
 * @param millis added to a round trip
 * @param jitterMillis the most by which a round trip differs from that
 */
public record Lag(int millis, int jitterMillis) {
    public static final Lag NONE = new Lag(0, 0);

    /** A login takes a few round trips, and must fit into {@code timeouts.login_ms}. */
    private static final int MAX_MILLIS = 5000;

    public Lag {
        if (jitterMillis < 0 || jitterMillis > millis || millis > MAX_MILLIS) {
            throw new IllegalArgumentException(
                    "lag must be from 0 to " + MAX_MILLIS + " milliseconds, and jitter from 0 to the lag");
        }
    }

    /** What a WebSocket asks for with {@code ?lag=100&jitter=20}, or else this. */
    Lag orAsAskedIn(String uri) {
        try {
            Map<String, List<String>> query = new QueryStringDecoder(uri).parameters();
            List<String> lag = query.get("lag");
            List<String> jitter = query.getOrDefault("jitter", List.of("0"));
            return lag == null ? this : new Lag(Integer.parseInt(lag.getFirst()), Integer.parseInt(jitter.getFirst()));
        } catch (IllegalArgumentException e) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The lag or the jitter is not valid.");
        }
    }

    long oneWayNanos(RandomGenerator random) {
        double roundTripMillis = millis + jitterMillis * random.nextDouble(-1, 1);
        return (long) (roundTripMillis * 1e6 / 2);
    }
}
