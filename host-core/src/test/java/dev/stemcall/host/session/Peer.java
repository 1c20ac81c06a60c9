package dev.stemcall.host.session;

import dev.stemcall.host.execution.ManualLoop;
import dev.stemcall.host.net.Link;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A client of a {@link Rig}, with what it has been sent. Belongs to the test's thread. */
final class Peer implements Link {
    /** The host's side, once this has said Hello. */
    Session session;

    /** What the host said in its Close, as {@code Code: reason}. */
    String farewell;

    boolean open = true;
    boolean welcomed;
    int pings;
    int handled;

    /** What the test says that this client has yet to read. */
    long unread;

    private final ManualLoop loop;
    private final long acceptedAtNanos;
    private final int number;
    private final Receiver host;

    Peer(ManualLoop loop, Sessions sessions, int number) {
        this.loop = loop;
        this.acceptedAtNanos = loop.nanos();
        this.number = number;
        this.host = sessions.open(this);
    }

    Peer write(int kind, UnaryOperator<WireWriter> body) {
        WireWriter out = new WireWriter();
        int start = out.beginFrame(kind);
        body.apply(out).endFrame(start);
        host.received(out.array(), 0, out.size());
        loop.turn();
        return this;
    }

    Peer hello(int flags, String afterNumber) {
        return write(
                FrameKind.HELLO, out -> out.int8(Protocol.VERSION).int8(flags).string(number + afterNumber));
    }

    Peer arrive() {
        return hello(0, "");
    }

    Peer resume(Peer earlier) {
        return write(
                FrameKind.HELLO,
                out -> out.int8(Protocol.VERSION)
                        .int8(Protocol.CAN_RESUME | Protocol.RESUMING)
                        .string("")
                        .string(earlier.session.secret())
                        .int64(0));
    }

    void call(int id, int times) {
        IntStream.range(0, times).forEach(_ -> write(FrameKind.CALL, out -> out.int32(id)));
    }

    /** Goes without a Close. */
    void vanish() {
        open = false;
        host.ended();
        loop.turn();
    }

    void attach(Session arrived) {
        session = arrived;
        arrived.attach(new Calls());
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        // Every frame here is short enough for its size to be one byte.
        for (int at = offset; at < offset + length; at += 1 + bytes[at]) {
            WireReader frame = new WireReader(Arrays.copyOfRange(bytes, at + 1, at + 1 + bytes[at]));
            switch (frame.uint8()) {
                case FrameKind.WELCOME -> welcomed = true;
                case FrameKind.PING -> pings++;
                case FrameKind.CLOSE -> farewell = new Failure(Code.of(frame.uint8()), frame.string()).getMessage();
                default -> {}
            }
        }
    }

    @Override
    public long unsentBytes() {
        return unread;
    }

    @Override
    public long acceptedAtNanos() {
        return acceptedAtNanos;
    }

    @Override
    public String address() {
        return "127.0.0.1";
    }

    @Override
    public void close() {
        open = false;
    }

    @Override
    public void abort() {
        open = false;
        unread = 0;
    }

    @Override
    public void setReading(boolean reading) {}

    @Override
    public void loggedIn() {}

    private final class Calls implements CallReceiver {
        @Override
        public void accept(int kind, int callId, int ticket, WireReader body) {
            if (callId == Rig.BAD_CALL) {
                throw new Failure(Code.MALFORMED, "");
            }
            handled++;
        }

        @Override
        public boolean hasRoom() {
            return true;
        }

        @Override
        public boolean isOpen(int ticket) {
            return false;
        }

        @Override
        public long queuedBytes() {
            return 0;
        }

        @Override
        public void screen(int kind, int callId, int bodyBytes) {}

        @Override
        public void refuse(int callId, int ticket, Failure failure) {}

        @Override
        public void dropWaiting(String why) {}

        @Override
        public void linkChanged() {}

        @Override
        public void ended(Code code) {}
    }
}
