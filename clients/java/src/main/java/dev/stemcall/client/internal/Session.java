package dev.stemcall.client.internal;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The life of one player across its links: Hello, Welcome, Ping, Ack, resume and Close. It does no I/O and reads no
 * clock. Guarded by the connection's lock.
 */
final class Session implements FrameSplitter.Listener {
    private static final int ACK_FRAMES = 64;
    private static final int ACK_BYTES = 16 * 1024;

    /** What a session reports. */
    interface Events {
        /** A new link carries frames from now on. */
        void welcomed(OutboundFrames outbox, boolean resumed);

        /** A counted frame, exactly once. Throwing a Failure ends the session. */
        void counted(int kind, WireReader body, Welcome welcome);

        void ping(long hostMillis);

        void pong(long echo);

        void ended(Failure why);
    }

    enum State {
        /** There is no link, or its Welcome has not come. */
        WAITING,
        OPEN,
        /** This side has ended the session, and the link stays until the Close has gone out. */
        LEAVING,
        ENDED
    }

    private final Events events;
    private final boolean resumable;
    private final int maxBufferedBytes;
    private OutboundFrames outbox;
    private FrameSplitter splitter = new FrameSplitter();
    private State state = State.WAITING;
    private @Nullable Welcome welcome;
    /** Whether {@link #welcome} is of the current login. */
    private boolean loggedIn;

    private long received;
    private int framesSinceAck;
    private int bytesSinceAck;

    Session(Events events, boolean resumable, int maxBufferedBytes) {
        this.events = events;
        this.resumable = resumable;
        this.maxBufferedBytes = maxBufferedBytes;
        this.outbox = new OutboundFrames(resumable);
    }

    State state() {
        return state;
    }

    boolean isOver() {
        return state == State.LEAVING || state == State.ENDED;
    }

    boolean canResume() {
        return resumable && loggedIn && !welcome().secret().isEmpty();
    }

    boolean takesCalls() {
        return loggedIn && !isOver();
    }

    /** Starts again after the end, for a new login. */
    void restart() {
        outbox = new OutboundFrames(resumable);
        state = State.WAITING;
        loggedIn = false;
        received = 0;
    }

    Welcome welcome() {
        return Objects.requireNonNull(welcome);
    }

    OutboundFrames outbox() {
        return outbox;
    }

    boolean hasOutput() {
        return (state == State.OPEN || state == State.LEAVING) && outbox.hasOutput();
    }

    /** The first frame of a new link. */
    byte[] hello(String token) {
        WireWriter out = new WireWriter();
        int start = out.beginFrame(FrameKind.HELLO);
        int flags = (resumable ? Protocol.CAN_RESUME : 0) | (loggedIn ? Protocol.RESUMING : 0);
        out.int8(Protocol.VERSION).int8(flags).string(token);
        if (loggedIn) {
            out.string(welcome().secret()).int64(received);
        }
        return out.endFrame(start).toBytes();
    }

    /** Takes the next slice of the current link's stream. */
    void receive(byte[] bytes, int offset, int length) {
        try {
            if (!isOver()) {
                splitter.feed(bytes, offset, length, this);
            }
        } catch (Failure broken) {
            leave(
                    broken.code() == Code.MALFORMED
                            ? new Failure(Code.PROTOCOL, "a bad frame: " + broken.reason())
                            : broken);
        }
    }

    void linkLost() {
        splitter = new FrameSplitter();
        state = isOver() ? State.ENDED : State.WAITING;
    }

    /** Ends the session from this side, and tells the host if there is a link. */
    void leave(Failure why) {
        if (!isOver()) {
            outbox.uncounted().closeFrame(why.code(), why.reason());
            state = state == State.OPEN ? State.LEAVING : State.ENDED;
            events.ended(why);
        }
    }

    @Override
    public boolean wantsFrames() {
        return !isOver();
    }

    @Override
    public void check(int kind, int size) {
        if (state == State.WAITING && kind != FrameKind.WELCOME && kind != FrameKind.CLOSE) {
            throw new Failure(Code.PROTOCOL, "the first frame is not a Welcome; is that a Stemcall host?");
        }
        // The ceiling is on payloads. An Appear holds many values, and may be larger.
        boolean payload = (kind >= FrameKind.CALL && kind <= FrameKind.REPLY) || kind == FrameKind.RELAYED;
        long limit = payload ? (long) welcome().ceilingBytes() + Protocol.FRAME_ALLOWANCE_BYTES : maxBufferedBytes;
        if (size > limit) {
            throw new Failure(Code.TOO_LARGE, "a frame of " + size + " bytes is over the limit of " + limit);
        }
    }

    @Override
    public void frame(int kind, WireReader body) {
        switch (kind) {
            case FrameKind.WELCOME -> open(Welcome.read(body));
            case FrameKind.PING -> {
                long hostMillis = body.int64();
                events.ping(hostMillis);
                outbox.uncounted().int64Frame(FrameKind.PONG, hostMillis);
                acknowledge();
            }
            case FrameKind.PONG -> events.pong(body.int64());
            case FrameKind.ACK -> outbox.acknowledge(body.int64());
            case FrameKind.CLOSE -> {
                Failure why = new Failure(Code.of(body.uint8()), body.string());
                state = State.ENDED;
                events.ended(why);
            }
            default -> {
                if (FrameKind.isCounted(kind)) {
                    count(body.remaining());
                    events.counted(kind, body, welcome());
                }
            }
        }
    }

    private void open(Welcome next) {
        if (state != State.WAITING) {
            throw new Failure(Code.PROTOCOL, "a second Welcome came");
        } else if (loggedIn) {
            if (!next.resumed() || next.player() != welcome().player()) {
                throw new Failure(Code.PROTOCOL, "the host answered a resume with a new player");
            }
            outbox.resume(next.received());
        }
        events.welcomed(outbox, loggedIn);
        loggedIn = true;
        welcome = next;
        state = State.OPEN;
    }

    private void count(int bytes) {
        received++;
        bytesSinceAck += bytes;
        if (++framesSinceAck >= ACK_FRAMES || bytesSinceAck >= ACK_BYTES) {
            acknowledge();
        }
    }

    private void acknowledge() {
        framesSinceAck = 0;
        bytesSinceAck = 0;
        if (resumable) {
            outbox.uncounted().int64Frame(FrameKind.ACK, received);
        }
    }
}
