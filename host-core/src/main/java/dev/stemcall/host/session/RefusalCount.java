package dev.stemcall.host.session;

import dev.stemcall.wire.Code;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Counts refused calls, to distinguish a broken or hostile client from an outdated one. Belongs to the node's thread. */
final class RefusalCount {
    private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Set<Integer> unknownIds = new HashSet<>();
    private long windowStartNanos;
    private int count;

    /** Returns how many count against the client in the current ten seconds. An unknown id counts once, however often it comes. */
    int add(int callId, Code code, long nowNanos) {
        if (count == 0 || nowNanos - windowStartNanos > WINDOW_NANOS) {
            windowStartNanos = nowNanos;
            count = 0;
            unknownIds.clear();
        }
        if (code == Code.TOO_LARGE || code == Code.MALFORMED || (code == Code.UNKNOWN_CALL && unknownIds.add(callId))) {
            count++;
        }
        return count;
    }
}
