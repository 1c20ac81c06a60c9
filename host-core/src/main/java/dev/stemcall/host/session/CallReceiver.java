package dev.stemcall.host.session;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;

/** Where a session's calls go: Call, Request, Relay and Input frames. */
public interface CallReceiver {
    /** Throws a {@code Failure} if the id and the size are enough to refuse the call. */
    void screen(int kind, int callId, int bodyBytes);

    /** Takes a call that passed {@link #screen}, or throws a {@code Failure}. The reader is just past the id and any ticket.
     * An Input's ticket is its sequence.
     */
    void accept(int kind, int callId, int ticket, WireReader body);

    /** Tells the client, and the log, that a call was refused. */
    void refuse(int callId, int ticket, Failure failure);

    /** An Input frame was refused, and is to be confirmed all the same. */
    default void skipInput(int sequence) {}

    boolean isOpen(int ticket);

    /** While false, no frames are read. Call {@link Session#wake} when it turns true. */
    boolean hasRoom();

    /** The memory that calls take which have not started. Call {@link Session#wake} when it falls. */
    long queuedBytes();

    /** Fails the calls that have not started. */
    void dropWaiting(String why);

    /** The link has gone down, or come back. */
    void linkChanged();

    /** The session is over. Called once, and never from script code. */
    void ended(Code code);
}
