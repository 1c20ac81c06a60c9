package dev.stemcall.bench.load;

import dev.stemcall.contract.model.Signatures;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Stemcall's protocol. A reply is a Moved call, or a change of Stance where that is the only synced property. */
public final class StemcallDialect implements Dialect {
    private static final String PARAMETERS = "int32 number,float32 x,float32 y,float32 z";
    private static final int MOVED = Signatures.id("Client Moved(" + PARAMETERS + ")");

    private final boolean changesAreReplies;
    private final IntFunction<String> tokens;

    /** Each client is a new guest. */
    public StemcallDialect(boolean changesAreReplies) {
        this(changesAreReplies, _ -> "");
    }

    /** {@code tokens} gives each client's, by its index. */
    public StemcallDialect(boolean changesAreReplies, IntFunction<String> tokens) {
        this.changesAreReplies = changesAreReplies;
        this.tokens = tokens;
    }

    @Override
    public String path(int port) {
        return "/ws";
    }

    @Override
    public Reader greet(Connection connection) {
        connection.send(frame(
                FrameKind.HELLO, out -> out.int8(Protocol.VERSION).int8(0).string(tokens.apply(connection.index))));
        FrameSplitter splitter = new FrameSplitter();
        Frames frames = new Frames(connection, changesAreReplies);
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

    private static byte[] frame(int kind, UnaryOperator<WireWriter> body) {
        WireWriter out = new WireWriter();
        int start = out.beginFrame(kind);
        return Messages.binary(body.apply(out).endFrame(start).toBytes());
    }

    private record Frames(Connection connection, boolean changesAreReplies) implements FrameSplitter.Listener {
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
                    while (changesAreReplies && body.remaining() > 0) {
                        if (body.varint() % 2 != 0) {
                            throw new IllegalStateException("a property other than Stance has changed");
                        }
                        int number = body.int32();
                        body.skip(3 * Float.BYTES);
                        connection.replied(number);
                    }
                }
                case FrameKind.WELCOME -> connection.joined();
                case FrameKind.PING ->
                    connection.send(StemcallDialect.frame(FrameKind.PONG, out -> out.int64(body.int64())));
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
