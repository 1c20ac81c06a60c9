package dev.stemcall.host.http;

import dev.stemcall.contract.model.HttpRoute;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.net.HttpRefusal;
import dev.stemcall.host.net.Requests;
import dev.stemcall.host.session.RateLimit;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** The rates of a process's routes, and the memory that their open requests hold. Any thread: it is its own lock. */
final class RouteLimits {
    /** Past this, the address that has been quiet for longest is forgotten. */
    private static final int MAX_RATES = 16 * 1024;

    private record Caller(String route, int maxRate, String subscriber) {}

    private final SequencedMap<Caller, RateLimit> rates = new LinkedHashMap<>(16, 0.75f, true);
    private final long maxBytes;
    private final Clock clock;
    private long heldBytes;

    RouteLimits(long maxBytes, Clock clock) {
        this.maxBytes = maxBytes;
        this.clock = clock;
    }

    /** Throws {@link HttpRefusal} past the route's {@code MaxRate}. */
    synchronized void count(HttpRoute route, InetAddress client) {
        RateLimit rate = rates.computeIfAbsent(
                new Caller(route.name(), route.maxRate(), Requests.subscriber(client)),
                caller -> new RateLimit(caller.maxRate()));
        if (rates.size() > MAX_RATES) {
            rates.pollFirstEntry();
        }
        long now = clock.nanos();
        if (rate.waitNanos(now) > 0) {
            throw new HttpRefusal(
                            HttpResponseStatus.TOO_MANY_REQUESTS,
                            "This route accepts at most " + route.maxRate() + " requests a second.")
                    .with(HttpHeaderNames.RETRY_AFTER, "1");
        }
        rate.spend(now, 1);
    }

    /** Throws {@link HttpRefusal} if the open requests would hold too much. */
    synchronized void reserve(long bytes) {
        if (heldBytes + bytes > maxBytes) {
            throw new HttpRefusal(HttpResponseStatus.SERVICE_UNAVAILABLE, "Too many requests are open.")
                    .with(HttpHeaderNames.RETRY_AFTER, "1");
        }
        heldBytes += bytes;
    }

    synchronized void release(long bytes) {
        heldBytes -= bytes;
    }
}
