package dev.stemcall.host.session;

/**
 * How many bytes a client may leave unacknowledged before state waits. It follows what the client has taken lately, so a fast
 * link is kept full, and a slow one never has more than about a second of state on its way.
 */
final class SendWindow {
    /** Twice what a client may receive before it has to acknowledge. */
    private static final int MIN_BYTES = 32 * 1024;

    private static final double MEMORY_NANOS = 500e6;

    private double recentBytes;
    private long lastAckNanos;

    void acknowledged(int bytes, long nowNanos) {
        recentBytes = recentBytes * Math.exp(-Math.max(0, nowNanos - lastAckNanos) / MEMORY_NANOS) + bytes;
        lastAckNanos = nowNanos;
    }

    /** It stays well under what is kept for a resume. */
    long bytes(long maxResumeBytes) {
        return Math.max(MIN_BYTES, Math.min(MIN_BYTES + (long) recentBytes, maxResumeBytes / 2));
    }
}
