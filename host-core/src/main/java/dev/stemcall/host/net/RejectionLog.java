package dev.stemcall.host.net;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why sockets are turned away: each reason once in ten seconds, with a count. Any thread may call it: it is its own lock. */
final class RejectionLog {
    private static final Logger LOG = LoggerFactory.getLogger(RejectionLog.class);
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final class Count {
        long refused;
        long quietUntilNanos = System.nanoTime();
    }

    private final Map<String, Count> byReason = new HashMap<>();

    /** The reason is one of a fixed few, and holds nothing that the client chose. */
    synchronized void log(InetAddress client, String reason) {
        Count count = byReason.computeIfAbsent(reason, _ -> new Count());
        count.refused++;
        long now = System.nanoTime();
        if (now - count.quietUntilNanos >= 0) {
            count.quietUntilNanos = now + QUIET_NANOS;
            LOG.warn("Refused {}: {} ({} refused in all)", client.getHostAddress(), reason, count.refused);
        }
    }
}
