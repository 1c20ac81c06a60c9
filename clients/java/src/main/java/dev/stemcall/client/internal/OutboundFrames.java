package dev.stemcall.client.internal;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.HashSet;
import java.util.Set;

/**
 * The frames that wait for the socket, and the counted ones that wait for an Ack. Guarded by the connection's lock.
 *
 * <p>{@code counted} starts with frame number {@code acknowledged}, and its first {@code takenBytes} have gone to the
 * current link. Tickets count up, so the newest ticket that has reached a stage says which others have.
 */
final class OutboundFrames {
    private static final int KEEP_BYTES = 16 * 1024;

    private final WireWriter counted = new WireWriter();
    private final WireWriter uncounted = new WireWriter();
    /** The tickets of requests in {@code counted} that have timed out. */
    private final Set<Integer> expired = new HashSet<>();

    private final boolean keepUntilAcknowledged;
    private long acknowledged;
    private int takenBytes;
    private int newestQueued;
    private int newestTaken;
    private int newestAcknowledged;

    OutboundFrames(boolean keepUntilAcknowledged) {
        this.keepUntilAcknowledged = keepUntilAcknowledged;
    }

    WireWriter counted() {
        return counted;
    }

    /** For frames that belong to one link. They follow the counted ones, so a Ping or a Close overtakes no call. */
    WireWriter uncounted() {
        return uncounted;
    }

    void ping(long echo) {
        uncounted.int64Frame(FrameKind.PING, echo);
    }

    /** Notes that a Request has been written to {@link #counted}. */
    void queued(int ticket) {
        newestQueued = ticket;
    }

    /** Keeps a request from being sent, or sent again. Returns true if it has never left the client. */
    boolean withdraw(int ticket) {
        boolean unsent = ticket - newestTaken > 0;
        if (unsent || (keepUntilAcknowledged && ticket - newestAcknowledged > 0)) {
            expired.add(ticket);
        }
        return unsent;
    }

    boolean hasOutput() {
        return counted.size() > takenBytes || uncounted.size() > 0;
    }

    void takeOutput(WireWriter into) {
        if (!expired.isEmpty()) {
            dropExpired();
        }
        into.bytes(counted.array(), takenBytes, counted.size() - takenBytes);
        into.bytes(uncounted.array(), 0, uncounted.size());
        uncounted.reset(KEEP_BYTES);
        if (!keepUntilAcknowledged) {
            counted.reset(KEEP_BYTES);
        }
        takenBytes = counted.size();
        newestTaken = newestQueued;
    }

    /** Forgets the frames up to the host's count. */
    void acknowledge(long received) {
        WireReader frames = new WireReader(counted.array(), 0, takenBytes);
        for (; acknowledged < received && frames.remaining() > 0; acknowledged++) {
            int ticket = skipFrame(frames);
            if (ticket != 0) {
                newestAcknowledged = ticket;
                expired.remove(ticket);
            }
        }
        if (acknowledged != received) {
            throw new Failure(Code.PROTOCOL, "the host acknowledged an invalid number of frames");
        }
        takenBytes -= frames.position();
        counted.dropFirst(frames.position());
        if (counted.size() == 0) {
            counted.reset(KEEP_BYTES);
        }
    }

    /** Starts a new link, with everything that the host has not received. */
    void resume(long received) {
        takenBytes = counted.size();
        acknowledge(received);
        takenBytes = 0;
        uncounted.reset(KEEP_BYTES);
    }

    /** Removes expired requests from the frames that the current link has not taken. */
    private void dropExpired() {
        WireReader frames = new WireReader(counted.array(), takenBytes, counted.size());
        counted.truncate(takenBytes);
        while (frames.remaining() > 0) {
            int start = frames.position();
            if (!expired.remove(skipFrame(frames))) {
                counted.bytes(frames.array(), start, frames.position() - start);
            }
        }
    }

    /** Returns the frame's ticket if it is a Request, and otherwise 0. */
    private static int skipFrame(WireReader frames) {
        int size = (int) frames.varint();
        int start = frames.position();
        int ticket = 0;
        if (frames.uint8() == FrameKind.REQUEST) {
            frames.skip(Integer.BYTES);
            ticket = frames.int32();
        }
        frames.rewind(start).skip(size);
        return ticket;
    }
}
