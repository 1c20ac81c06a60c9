package dev.stemcall.host.session;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.WireReader;
import org.jspecify.annotations.Nullable;

/** Reads the frames of one link, in the order of checks that docs/reference/protocol.md gives. Belongs to the node's thread. */
final class ClientFrames implements FrameSplitter.Listener {
    /** A client that sends this much is acknowledged without waiting for the clock, which keeps its buffer small. */
    private static final int ACK_AFTER_BYTES = 64 * 1024;

    private final Sessions sessions;
    private final Connection connection;
    private @Nullable RefusalCount refusals;
    private int unackedBytes;
    private boolean afterSeen;

    ClientFrames(Sessions sessions, Connection connection) {
        this.sessions = sessions;
        this.connection = connection;
    }

    @Override
    public boolean wantsFrames() {
        return connection.wantsFrames();
    }

    @Override
    public void check(int kind, int size) {
        boolean playing = connection.isPlaying();
        if (!playing && kind != FrameKind.HELLO) {
            throw broken("the first frame must be Hello");
        } else if (playing
                && !(kind >= FrameKind.CALL && kind <= FrameKind.ACK)
                && !isCall(kind)
                && kind != FrameKind.SEEN) {
            throw broken("a client may not send a frame of kind " + kind + " here");
        }
        int most = playing
                ? sessions.limits().maxPayloadBytes() + Protocol.FRAME_ALLOWANCE_BYTES
                : Protocol.MAX_HELLO_BYTES;
        if (size > most) {
            throw new Failure(Code.TOO_LARGE, "a frame of " + size + " bytes is over the limit of " + most);
        }
    }

    @Override
    public boolean admit(int kind, int bodyBytes, WireReader head) {
        if (!isCall(kind)) {
            return true;
        } else if (bodyBytes < (isNumbered(kind) ? 8 : 4)) {
            throw broken("a call's frame ends before its id and ticket");
        }
        Session session = connection.session();
        int callId = head.int32();
        int ticket = isNumbered(kind) ? head.int32() : 0;
        if (kind == FrameKind.REQUEST && (ticket == 0 || session.inbox().isOpen(ticket))) {
            throw broken("a request's ticket is 0, or still in use");
        }
        connection.charge(1);
        try {
            session.inbox().screen(kind, callId, bodyBytes);
            return true;
        } catch (Failure refusal) {
            count(session, bodyBytes);
            refuse(session, kind, callId, ticket, refusal);
            return false;
        }
    }

    @Override
    public void frame(int kind, WireReader body) {
        if (isCall(kind)) {
            call(kind, body);
        } else {
            try {
                other(kind, body);
            } catch (Failure failure) {
                throw failure.code() == Code.MALFORMED
                        ? broken("a frame of kind " + kind + " is malformed: " + failure.reason())
                        : failure;
            }
        }
        // A login can wait until the read has returned. A short stack makes each promise of its hooks cheaper.
        if (kind != FrameKind.HELLO || connection.isPlaying()) {
            sessions.thread().runDeferred();
        }
    }

    private void call(int kind, WireReader body) {
        afterSeen = false;
        Session session = connection.session();
        count(session, body.remaining());

        int callId = body.int32();
        int ticket = isNumbered(kind) ? body.int32() : 0;
        try {
            session.inbox().accept(kind, callId, ticket, body);
        } catch (Failure refusal) {
            refuse(session, kind, callId, ticket, refusal);
        }
    }

    private void other(int kind, WireReader body) {
        switch (kind) {
            case FrameKind.HELLO -> hello(body);
            case FrameKind.REPLY, FrameKind.FAIL -> answer(kind, body);
            case FrameKind.SEEN -> {
                count(connection.session(), body.remaining());
                connection.session().seen(body.int32());
                body.requireEnd();
                // A client sends it only ahead of a call, which pays for both.
                connection.charge(afterSeen ? 1 : 0);
                afterSeen = true;
            }
            case FrameKind.CLOSE -> connection.end(Code.SHUTDOWN, "the client left");
            default -> {
                long value = body.int64();
                body.requireEnd();
                signal(kind, value);
            }
        }
    }

    private void hello(WireReader body) {
        int start = body.position();
        int version = body.uint8();
        if (version != Protocol.VERSION) {
            throw broken("this host uses version " + Protocol.VERSION + " of the protocol, not " + version);
        }
        int flags = body.uint8();
        String token = body.string();
        if ((flags & Protocol.RESUMING) == 0) {
            body.requireEnd();
            sessions.arrive(connection, token, (flags & Protocol.CAN_RESUME) != 0);
        } else {
            String secret = body.string();
            long received = body.int64();
            if (!connection.divert(secret, body.rewind(start).copy(body.remaining()))) {
                sessions.resume(connection, token, secret, received);
            }
        }
    }

    /** Answers bypass the queue, and those that were asked for are free of the rate limit. */
    private void answer(int kind, WireReader body) {
        Session session = connection.session();
        count(session, body.remaining());
        body.skip(kind == FrameKind.FAIL ? 4 : 0);
        int ticket = body.int32();
        Failure failure = kind == FrameKind.FAIL
                ? new Failure(Code.of(body.uint8()), Text.sendable(body.string().replace('\0', ' ')))
                : null;
        ReplyCallback answer = session.requests().take(ticket);
        if (answer == null) {
            connection.charge(1);
        } else if (failure == null) {
            answer.replied(body);
        } else {
            answer.failed(failure);
        }
    }

    private void signal(int kind, long value) {
        SendBuffer outbox = connection.session().outbox();
        long before = outbox.framesDropped();
        if (kind == FrameKind.PING) {
            connection.answerPing(value);
        } else if (kind == FrameKind.ACK) {
            connection.session().acknowledged(value);
        } else {
            connection.roundTrip().pong(value, connection.session()::measured);
        }
        if (outbox.framesDropped() == before) {
            connection.charge(1);
        }
    }

    private void count(Session session, int bodyBytes) {
        session.countReceived();
        unackedBytes += session.resumable() ? bodyBytes : 0;
        if (unackedBytes > ACK_AFTER_BYTES) {
            unackedBytes = 0;
            connection.acknowledge();
        }
    }

    private void refuse(Session session, int kind, int callId, int ticket, Failure refusal) {
        session.inbox().refuse(callId, kind == FrameKind.INPUT ? 0 : ticket, refusal);
        if (kind == FrameKind.INPUT) {
            session.inbox().skipInput(ticket);
        }
        int limit = sessions.limits().refusals();
        if (limit > 0) {
            refusals = refusals == null ? new RefusalCount() : refusals;
            if (refusals.add(callId, refusal.code(), sessions.thread().clock().nanos()) > limit) {
                throw broken("more than " + limit + " calls were refused within 10 s (limits.refusals)");
            }
        }
    }

    private static boolean isCall(int kind) {
        return kind == FrameKind.CALL || kind == FrameKind.RELAY || isNumbered(kind);
    }

    /** Whether a request's ticket or an input's sequence follows the call id. */
    private static boolean isNumbered(int kind) {
        return kind == FrameKind.REQUEST || kind == FrameKind.INPUT;
    }

    private static Failure broken(String rule) {
        return new Failure(Code.PROTOCOL, rule);
    }
}
