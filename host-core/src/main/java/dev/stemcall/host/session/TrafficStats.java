package dev.stemcall.host.session;

import dev.stemcall.wire.Code;

/** One node's running totals. Only the node's thread writes them; another thread may read values that lag a little. */
public final class TrafficStats {
    private final long[] refusals = new long[Code.values().length + 1];

    private final long[] closes = new long[refusals.length];
    long bytesIn;
    long bytesOut;
    long handlingNanos;

    public long bytesIn() {
        return bytesIn;
    }

    public long bytesOut() {
        return bytesOut;
    }

    /** Time spent on frames from clients, their handlers included, up to each handler's first await. */
    public long handlingNanos() {
        return handlingNanos;
    }

    public long refusals(Code code) {
        return refusals[code.number()];
    }

    public long closes(Code code) {
        return closes[code.number()];
    }

    void closed(Code code) {
        closes[code.number()]++;
    }

    void refused(Code code) {
        refusals[code.number()]++;
    }
}
