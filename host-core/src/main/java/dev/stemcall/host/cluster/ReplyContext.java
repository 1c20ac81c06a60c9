package dev.stemcall.host.cluster;

import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import org.jspecify.annotations.Nullable;

/** How a message came: from which node, and the way back for its answer, which does nothing if none was asked for. */
public final class ReplyContext implements ReplyCallback {
    private final NodeMessenger messenger;
    private final long from;
    private final int ticket;
    boolean postponed;

    ReplyContext(NodeMessenger messenger, long from, int ticket) {
        this.messenger = messenger;
        this.from = from;
        this.ticket = ticket;
    }

    /** Whether this node sent the message itself. */
    public boolean isLocal() {
        return from == messenger.self();
    }

    public long from() {
        return from;
    }

    /** This request if it asks for an answer, else null. */
    public @Nullable ReplyCallback ifAsked() {
        return ticket == 0 ? null : this;
    }

    /** Holds this message, and everything behind it from the same node, until {@link NodeMessenger#retryPostponed}. */
    public void postpone() {
        postponed = true;
    }

    /** Takes a step in handling the message, and answers with the {@code Failure} that it throws, if any. */
    public void attempt(Runnable step) {
        try {
            step.run();
        } catch (Failure failure) {
            failed(failure);
        }
    }

    /** Replies with one byte: 1 or 0. */
    public void answer(boolean yes) {
        replied(new WireReader(new byte[] {(byte) (yes ? 1 : 0)}));
    }

    public void done() {
        replied(new WireReader(new byte[0]));
    }

    @Override
    public void replied(WireReader result) {
        if (ticket != 0) {
            messenger.tell(from, new Message.Replied(ticket, result.copy(result.remaining())));
        }
    }

    @Override
    public void failed(Failure failure) {
        if (ticket != 0) {
            messenger.tell(from, new Message.Failed(ticket, failure.code().number(), failure.reason()));
        }
    }
}
