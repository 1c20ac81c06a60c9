package dev.stemcall.host.session;

/**
 * A session on its way to another node.
 *
 * @param secret empty if it can't resume
 * @param frames the counted frames that are kept, the first {@code sentBytes} of which have been sent
 * @param framesDropped how many came before those
 * @param endCode 0, or why it has ended
 */
@SuppressWarnings("ArrayRecordComponent") // Sent, never compared.
public record SessionState(
        String secret,
        String address,
        long received,
        byte[] frames,
        int sentBytes,
        long framesDropped,
        int lastTicket,
        int pingMillis,
        int endCode,
        String endReason,
        Unread unread) {
    /** What a link has delivered and nobody has handled. It starts after the rest of a frame that is being skipped. */
    public record Unread(int skip, byte[] bytes) {
        static final Unread NONE = new Unread(0, new byte[0]);
    }
}
