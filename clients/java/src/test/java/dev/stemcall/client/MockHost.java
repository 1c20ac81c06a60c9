package dev.stemcall.client;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.ValueForm;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A loopback socket through which a test plays the host by hand, frame by frame. */
final class MockHost implements AutoCloseable {
    static final long PLAYER = 7;

    final Contract contract;
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private Socket socket;
    /** The body of the latest Ping that measures the clock. {@link #expect} passes over those. */
    long clockPing;

    int idleMillis = 30_000;
    int resumeMillis = 60_000;

    MockHost(String tags) throws IOException {
        Problems problems = new Problems();
        contract = TagParser.parse(List.of(new SourceFile("Game.js", tags)), problems);
        problems.throwIfAny();
        listener.setSoTimeout(20_000);
    }

    ClientBuilder builder() {
        return Client.builder("tcp://127.0.0.1:" + listener.getLocalPort())
                .contract(contract)
                .backoff(Duration.ofMillis(1), Duration.ofMillis(10));
    }

    Client connect(ClientBuilder builder) throws IOException {
        CompletableFuture<Client> client = CompletableFuture.supplyAsync(builder::connect);
        accept();
        welcome(false, 0);
        appear(PLAYER, 1, "Player", 0, 0);
        return client.join();
    }

    /** Takes the next connection, and gives its Hello. */
    WireReader accept() throws IOException {
        socket = listener.accept();
        socket.setSoTimeout(20_000);
        socket.setTcpNoDelay(true);
        socket.getInputStream().skipNBytes(4);
        return expect(FrameKind.HELLO);
    }

    boolean someoneConnectsWithin(int millis) throws IOException {
        listener.setSoTimeout(millis);
        try {
            listener.accept().close();
            return true;
        } catch (java.net.SocketTimeoutException nobody) {
            return false;
        }
    }

    void welcome(boolean resumed, long received) throws IOException {
        send(
                FrameKind.WELCOME,
                out -> out.int64(PLAYER)
                        .int8(resumed ? 1 : 0)
                        .string("secret")
                        .int64(received)
                        .int32(1024)
                        .int32(idleMillis)
                        .int32(resumeMillis)
                        .int32(20_000)
                        .string("ann")
                        .int32(1)
                        .string("keeper")
                        .string("a later field"));
    }

    /** Describes the kind as the client declares it, and shows an object of it. The id is also its handle. */
    void appear(long id, int family, String kind, long area, long owner) throws IOException {
        send(FrameKind.KIND, out -> {
            out.varint(0).int8(family).string(kind);
            for (Property property : contract.kind(kind).map(Kind::properties).orElse(List.of())) {
                out.int32(property.id()).string(property.name()).int8(ValueForm.VARIABLE);
            }
        });
        send(FrameKind.APPEAR, out -> {
            out.int64(id).varint(id).varint(0);
            if (family == Family.AREA.number()) {
                out.string("");
            } else if (family == Family.ENTITY.number()) {
                out.int64(area).int64(owner);
            }
        });
    }

    int id(String call) {
        return contract.calls().stream()
                .filter(each -> each.name().equals(call))
                .findFirst()
                .orElseThrow()
                .id();
    }

    void send(int kind, Consumer<WireWriter> body) throws IOException {
        WireWriter out = new WireWriter();
        int start = out.beginFrame(kind);
        body.accept(out);
        socket.getOutputStream().write(out.endFrame(start).toBytes());
    }

    /** Sends a frame of the shared scenario: its kind and body in hex. */
    void send(String hex) throws IOException {
        byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
        send(bytes[0], out -> out.bytes(bytes, 1, bytes.length - 1));
    }

    /** The body of the next frame, which must be of this kind. Acks are passed over unless they are wanted. */
    WireReader expect(int kind) throws IOException {
        WireReader frame = next();
        int got = frame.uint8();
        if (got != kind && got != FrameKind.ACK) {
            throw new AssertionError("expected a frame of kind " + kind + ", got " + got);
        }
        return got == kind ? frame : expect(kind);
    }

    /** The kind and body of the next frame. */
    WireReader next() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        int size = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            next = in.readUnsignedByte();
            size |= (next & 0x7f) << shift;
        }
        WireReader frame = new WireReader(in.readNBytes(size));
        long echo = frame.uint8() == FrameKind.PING ? frame.int64() : 0;
        if (echo > Integer.MAX_VALUE) {
            clockPing = echo;
            return next();
        }
        return frame.rewind(0);
    }

    /** Reads a Request, and gives its ticket. */
    int ticket() throws IOException {
        WireReader request = expect(FrameKind.REQUEST);
        request.skip(4);
        return request.int32();
    }

    /** Returns once the client has read all that was sent. */
    void roundTrip() throws IOException {
        send(FrameKind.PING, out -> out.int64(1));
        expect(FrameKind.PONG);
    }

    void drop() throws IOException {
        socket.close();
    }

    /** Also ends a client that is still connected. */
    @Override
    public void close() throws IOException {
        listener.close();
        if (socket != null && !socket.isClosed()) {
            try (Socket open = socket) {
                open.getOutputStream()
                        .write(new WireWriter().closeFrame(Code.SHUTDOWN, "").toBytes());
            } catch (IOException ignored) {
                // The client has gone already.
            }
        }
    }
}
