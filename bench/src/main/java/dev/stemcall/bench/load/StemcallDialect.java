package dev.stemcall.bench.load;

import dev.stemcall.contract.model.Signatures;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stemcall's protocol. A reply is a Moved call, or a change of Stance where that is the only synced property. */
public final class StemcallDialect implements Dialect {
    private static final String PARAMETERS = "int32 number,float32 x,float32 y,float32 z";
    private static final int MOVED = Signatures.id("Client Moved(" + PARAMETERS + ")");

    private final boolean changesAreReplies;
    private final IntFunction<String> tokens;
    private final boolean webSocket;

    /** Each client is a new guest. */
    public StemcallDialect(boolean changesAreReplies) {
        this(changesAreReplies, _ -> "");
    }

    /** {@code tokens} gives each client's, by its index. */
    public StemcallDialect(boolean changesAreReplies, IntFunction<String> tokens) {
        this(changesAreReplies, tokens, true);
    }

    /** New guests on plain TCP, as native clients connect. */
    public static StemcallDialect overTcp() {
        return new StemcallDialect(false, _ -> "", false);
    }

    private StemcallDialect(boolean changesAreReplies, IntFunction<String> tokens, boolean webSocket) {
        this.webSocket = webSocket;
        this.changesAreReplies = changesAreReplies;
        this.tokens = tokens;
    }

    @Override
    public @Nullable String path(int port) {
        return webSocket ? "/ws" : null;
    }

    @Override
    public Reader greet(Connection connection) {
        byte[] hello = frame(
                FrameKind.HELLO, out -> out.int8(Protocol.VERSION).int8(0).string(tokens.apply(connection.index)));
        byte[] greeting = (webSocket ? "" : Protocol.TCP_GREETING).getBytes(StandardCharsets.US_ASCII);
        connection.send(new WireWriter().bytes(greeting).bytes(hello).toBytes());
        FrameSplitter splitter = new FrameSplitter();
        Frames frames = new Frames(connection, this);
        return (bytes, from, to) -> splitter.feed(bytes, from, to - from, frames);
    }

    @Override
    public byte[] call(String name, int number) {
        int id = Signatures.id("Server " + name + "(" + PARAMETERS + ")");
        return frame(FrameKind.CALL, out -> arguments(out.int32(id), number));
    }

    static WireWriter arguments(WireWriter out, int number) {
        return out.int32(number)
                .int32(Float.floatToIntBits(X))
                .int32(Float.floatToIntBits(Y))
                .int32(Float.floatToIntBits(Z));
    }

    private byte[] frame(int kind, UnaryOperator<WireWriter> body) {
        WireWriter out = new WireWriter();
        int start = out.beginFrame(kind);
        byte[] frame = body.apply(out).endFrame(start).toBytes();
        return webSocket ? Messages.binary(frame) : frame;
    }

    private record Frames(Connection connection, StemcallDialect dialect) implements FrameSplitter.Listener {
        @Override
        public void check(int kind, int size) {}

        @Override
        public void frame(int kind, WireReader body) {
            switch (kind) {
                case FrameKind.CALL -> {
                    if (body.int32() == MOVED) {
                        connection.replied(body.int32());
                    }
                }
                case FrameKind.CHANGE -> {
                    while (dialect.changesAreReplies && body.remaining() > 0) {
                        if (body.varint() % 2 != 0) {
                            throw new IllegalStateException("a property other than Stance has changed");
                        }
                        int number = body.int32();
                        body.skip(3 * Float.BYTES);
                        connection.replied(number);
                    }
                }
                case FrameKind.WELCOME -> connection.joined();
                case FrameKind.PING -> connection.send(dialect.frame(FrameKind.PONG, out -> out.int64(body.int64())));
                case FrameKind.FAIL -> {
                    body.skip(2 * Integer.BYTES);
                    throw refused("a call", body);
                }
                case FrameKind.CLOSE -> throw refused("the connection", body);
                default -> {}
            }
        }

        private static IllegalStateException refused(String what, WireReader body) {
            return new IllegalStateException(what + " ended with " + Code.of(body.uint8()) + ": " + body.string());
        }
    }
}
