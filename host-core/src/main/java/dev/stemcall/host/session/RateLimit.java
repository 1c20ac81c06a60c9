package dev.stemcall.host.session;

/** A token bucket: N a second, with bursts of up to N. One thread at a time. */
public final class RateLimit {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final int perSecond;
    private final long costNanos;

    /** When everything that has been spent will have been earned back. */
    private long paidUpNanos = Long.MIN_VALUE;

    public RateLimit(int perSecond) {
        this.perSecond = perSecond;
        this.costNanos = SECOND_NANOS / perSecond;
    }

    public int perSecond() {
        return perSecond;
    }

    /** How long until one more is allowed; 0 if it is now. */
    public long waitNanos(long nowNanos) {
        return paidUpNanos <= nowNanos ? 0 : Math.max(0, paidUpNanos - nowNanos + costNanos - SECOND_NANOS);
    }

    public void spend(long nowNanos, long count) {
        paidUpNanos = Math.max(paidUpNanos, nowNanos) + count * costNanos;
    }
}
