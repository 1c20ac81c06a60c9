package dev.stemcall.contract.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows a call's parenthesis. A number that is absent is 0.
 *
 * @param on the kind of object that the call is addressed to, or {@code Player}
 * @param relay in declared order; empty if clients may not send the call
 * @param inputRate how many calls stand for one second of play, if the call is an Input
 */
public record CallOptions(
        int maxBytes,
        int maxCollectionSize,
        int maxRate,
        @Nullable String role,
        @Nullable String on,
        boolean anyViewer,
        List<RelayAudience> relay,
        boolean concurrent,
        long timeoutMillis,
        int inputRate) {
    public static final CallOptions NONE = new CallOptions(0, 0, 0, null, null, false, List.of(), false, 0, 0);

    /** The largest payload under a host's ceiling. */
    public int maxBytesUnder(int ceiling) {
        return maxBytes == 0 ? ceiling : Math.min(maxBytes, ceiling);
    }
}
