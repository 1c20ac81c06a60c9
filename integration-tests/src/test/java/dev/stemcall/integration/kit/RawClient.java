package dev.stemcall.integration.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.HexFormat;
import java.util.function.UnaryOperator;

/** A client that sends any bytes at all, and reads only when asked. One thread may write while another reads. */
public final class RawClient implements AutoCloseable {
    private final Transport.Link link;
    private final DataInputStream in;
    private long playerId;
    private String secret = "";
    private int tickets;
    private long counted;

    public record Frame(int kind, WireReader body) {
        /** The code and reason of a Fail or a Close. */
        public Failure failure() {
            assertThat(kind).as("the frame's kind").isIn(FrameKind.FAIL, FrameKind.CLOSE);
            body.skip(kind == FrameKind.FAIL ? 8 : 0);
            return new Failure(Code.of(body.uint8()), body.string());
        }
    }

    RawClient(Transport.Link link) {
        this.link = link;
        this.in = new DataInputStream(new BufferedInputStream(link.in()));
    }

    /** The host's end of a socket, for a test that stands between a client and the host. */
    public static RawClient over(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) Wait.PATIENCE.toMillis());
        socket.getInputStream().skipNBytes("STEM".length());
        return new RawClient(new Transport.Link(socket.getInputStream(), socket.getOutputStream()::write, socket));
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static byte[] frame(int kind, UnaryOperator<WireWriter> body) {
        WireWriter out = new WireWriter();
        int start = out.beginFrame(kind);
        return body.apply(out).endFrame(start).toBytes();
    }

    public static byte[] hello(String token) {
        return frame(FrameKind.HELLO, out -> out.int8(Protocol.VERSION).int8(0).string(token));
    }

    public RawClient write(byte[] bytes) {
        try {
            link.out().write(bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public RawClient send(int kind, UnaryOperator<WireWriter> body) {
        return write(frame(kind, body));
    }

    /** Says Hello, and reads up to the Appear of its own player. */
    public RawClient arrive(String token) {
        playerId = write(hello(token)).next(FrameKind.WELCOME).int64();
        next(FrameKind.APPEAR);
        return this;
    }

    /** Arrives as a guest that can resume, and that acknowledges nothing unless the test does. */
    public RawClient arriveResumable() {
        WireReader welcome = send(
                        FrameKind.HELLO,
                        out -> out.int8(Protocol.VERSION)
                                .int8(Protocol.CAN_RESUME)
                                .string(""))
                .next(FrameKind.WELCOME);
        playerId = welcome.int64();
        welcome.uint8();
        secret = welcome.string();
        next(FrameKind.APPEAR);
        return this;
    }

    /** Asks for a session, of which it has received so many frames, and doesn't wait. */
    public RawClient resume(String sessionSecret, long received) {
        return send(
                FrameKind.HELLO,
                out -> out.int8(Protocol.VERSION)
                        .int8(Protocol.CAN_RESUME | Protocol.RESUMING)
                        .string("")
                        .string(sessionSecret)
                        .int64(received));
    }

    /** Acknowledges all that it has read on this link. */
    public RawClient acknowledge() {
        return send(FrameKind.ACK, out -> out.int64(counted));
    }

    public String secret() {
        return secret;
    }

    public long playerId() {
        return playerId;
    }

    public RawClient call(int id, byte[] payload) {
        return send(FrameKind.CALL, out -> out.int32(id).bytes(payload));
    }

    /** Sends a request under a new ticket, and doesn't wait. */
    public RawClient ask(int id, byte[] payload) {
        return send(FrameKind.REQUEST, out -> out.int32(id).int32(++tickets).bytes(payload));
    }

    /** Gives the payload of the next Reply, or throws the Fail or Close that comes first. */
    public byte[] answer() {
        WireReader reply = next(FrameKind.REPLY);
        reply.int32();
        return reply.copy(reply.remaining());
    }

    public byte[] request(int id, byte[] payload) {
        return ask(id, payload).answer();
    }

    /** Skips to the next frame of a kind. A Fail or a Close on the way is thrown. */
    public WireReader next(int kind) {
        while (true) {
            Frame frame = next();
            if (frame.kind() == kind) {
                return frame.body();
            }
            if (frame.kind() == FrameKind.FAIL || frame.kind() == FrameKind.CLOSE) {
                throw frame.failure();
            }
        }
    }

    /** Skips to the next Fail. */
    public Failure failure() {
        return new Frame(FrameKind.FAIL, next(FrameKind.FAIL)).failure();
    }

    /** Skips to the Close, past any Fail. */
    public Failure closed() {
        Frame frame;
        do {
            frame = next();
        } while (frame.kind() != FrameKind.CLOSE);
        return frame.failure();
    }

    public Frame next() {
        try {
            int size = 0;
            int part = 0x80;
            for (int shift = 0; part >= 0x80; shift += 7) {
                part = in.readUnsignedByte();
                size |= (part & 0x7f) << shift;
            }
            byte[] bytes = new byte[size];
            in.readFully(bytes);
            counted += FrameKind.isCounted(bytes[0]) ? 1 : 0;
            return new Frame(bytes[0], new WireReader(bytes, 1, size));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Drops the socket without a Close frame. */
    @Override
    public void close() {
        try {
            link.end().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
