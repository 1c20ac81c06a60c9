package dev.stemcall.integration.simulation;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The client's half of one session: Hello, pings, acknowledgements, and resuming at any host after a lost link. */
final class ClientSession implements SimulatedLink.Peer, FrameSplitter.Listener {
    /** The reason given when the client itself ends the session. */
    static final String LEFT = "the client has chosen to leave";

    private static final int ACK_BYTES = 16 * 1024;
    private static final int ACK_FRAMES = 64;

    interface Listener {
        void welcomed(long player);

        /** Each counted frame, once and in order. */
        void frame(int kind, WireReader body);

        void ended(Code code, String reason);
    }

    private final Cluster cluster;
    private final Simulation simulation;
    private final String token;
    private final Listener listener;
    private final ArrayDeque<byte[]> unacknowledged = new ArrayDeque<>();
    private @Nullable SimulatedLink link;
    private FrameSplitter splitter = new FrameSplitter();
    private String secret = "";
    private boolean online;
    private boolean ended;
    private long acknowledgedByHost;
    private long received;
    private int framesSinceAck;
    private int bytesSinceAck;

    ClientSession(Cluster cluster, String token, Listener listener) {
        this.cluster = cluster;
        this.simulation = cluster.simulation;
        this.token = token;
        this.listener = listener;
        simulation.within(100, this::connect);
    }

    /** Null while it has none. */
    @Nullable
    SimulatedLink link() {
        return link;
    }

    boolean isOnline() {
        return online;
    }

    private void connect() {
        if (ended) {
            return;
        } else if (cluster.serving().isEmpty()) {
            simulation.within(200, this::connect);
            return;
        }
        SimulatedHost host = simulation.pick(cluster.serving());
        simulation.trace(() -> token + (secret.isEmpty() ? " connects to " : " resumes at ") + host);
        splitter = new FrameSplitter();
        link = host.accept(this);
        WireWriter out = new WireWriter();
        int start = out.beginFrame(FrameKind.HELLO);
        out.int8(Protocol.VERSION).int8(Protocol.CAN_RESUME | (secret.isEmpty() ? 0 : Protocol.RESUMING));
        out.string(token);
        if (!secret.isEmpty()) {
            out.string(secret).int64(received);
        }
        link.write(out.endFrame(start).toBytes());
    }

    /** A counted frame. */
    void send(byte[] frame) {
        unacknowledged.add(frame);
        if (online) {
            link.write(frame);
        }
    }

    /** Without a Close, the host can't tell this from a lost link. */
    void leave(boolean withClose) {
        if (online && withClose) {
            link.write(new WireWriter().closeFrame(Code.SHUTDOWN, "").toBytes());
        }
        end(Code.SHUTDOWN, LEFT);
    }

    private void end(Code code, String reason) {
        if (!ended) {
            ended = true;
            dropLink();
            listener.ended(code, reason);
        }
    }

    private void dropLink() {
        if (link != null) {
            link.hangUp();
        }
        link = null;
        online = false;
    }

    @Override
    public void received(SimulatedLink from, byte[] bytes) {
        if (from.equals(link)) {
            splitter.feed(bytes, 0, bytes.length, this);
        }
    }

    @Override
    public void ended(SimulatedLink from) {
        if (from.equals(link) && secret.isEmpty()) {
            end(Code.UNAVAILABLE, "the link was lost before Welcome");
        } else if (from.equals(link)) {
            dropLink();
            simulation.within(300, this::connect);
        }
    }

    @Override
    public boolean wantsFrames() {
        return !ended;
    }

    @Override
    public void check(int kind, int size) {
        simulation.check(
                online ? kind != FrameKind.WELCOME : kind == FrameKind.WELCOME || kind == FrameKind.CLOSE,
                () -> token + " got a frame of kind " + kind + (online ? " after Welcome" : " before Welcome"));
    }

    @Override
    public void frame(int kind, WireReader body) {
        switch (kind) {
            case FrameKind.WELCOME -> welcome(body);
            case FrameKind.PING -> signal(FrameKind.PONG, body.int64());
            case FrameKind.ACK -> dropUpTo(body.int64());
            case FrameKind.CLOSE -> end(Code.of(body.uint8()), body.string());
            default -> {
                count(body.remaining());
                listener.frame(kind, body);
            }
        }
    }

    private void welcome(WireReader body) {
        long player = body.int64();
        boolean resumed = body.uint8() != 0;
        simulation.check(resumed != secret.isEmpty(), () -> token + " got the wrong sort of Welcome");
        secret = body.string();
        dropUpTo(body.int64());
        online = true;
        unacknowledged.forEach(link::write);
        if (!resumed) {
            listener.welcomed(player);
        }
    }

    private void dropUpTo(long count) {
        simulation.check(
                count >= acknowledgedByHost && count <= acknowledgedByHost + unacknowledged.size(),
                () -> token + " was told that the host has " + count + " frames, after " + acknowledgedByHost);
        for (; acknowledgedByHost < count; acknowledgedByHost++) {
            unacknowledged.remove();
        }
    }

    /** It acknowledges as late as the protocol allows. */
    private void count(int bytes) {
        received++;
        bytesSinceAck += bytes;
        if (++framesSinceAck >= ACK_FRAMES || bytesSinceAck >= ACK_BYTES) {
            framesSinceAck = 0;
            bytesSinceAck = 0;
            signal(FrameKind.ACK, received);
        }
    }

    private void signal(int kind, long value) {
        link.write(new WireWriter().int64Frame(kind, value).toBytes());
    }
}
