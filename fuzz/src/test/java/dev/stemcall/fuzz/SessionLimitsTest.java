package dev.stemcall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The limits that real sockets would blur, with their own buffers and their one address. */
class SessionLimitsTest {
    private static final byte[] HELLO = HexFormat.of().parseHex("07010200" + "00000000");
    private static final byte[] PING =
            new WireWriter().int64Frame(FrameKind.PING, 0).toBytes();

    private final Host host = new Host();

    @AfterEach
    void close() {
        host.close();
    }

    private Peer send(Peer peer, byte[] bytes) {
        peer.write(bytes);
        host.turn();
        return peer;
    }

    private Peer behindBy(Peer peer, long bytes) {
        peer.unsentBytes = bytes;
        return send(peer, PING);
    }

    private Peer arrive() {
        return send(host.open(), HELLO);
    }

    /** The first so many bytes of a Reply of 1000. */
    private static byte[] partOfAFrame(int bytes) {
        return Arrays.copyOf(HexFormat.of().parseHex("e80705"), bytes);
    }

    @Test
    void maxOutboundBytes() {
        Peer reader = arrive();
        assertThat(behindBy(reader, 200).isClosed()).isFalse();
        assertThat(behindBy(reader, 201).isClosed()).isTrue();
    }

    @Test
    void totalOutboundBytesCostsThoseWhoHoldTheMost() {
        List<Peer> peers = List.of(behindBy(arrive(), 90), behindBy(arrive(), 120), behindBy(arrive(), 90));
        assertThat(peers).noneMatch(Peer::isClosed);
        behindBy(peers.getFirst(), 91);
        assertThat(peers).map(Peer::isClosed).containsExactly(false, true, false);
    }

    @Test
    void aClosedLinkThatLingersStillCounts() {
        Peer lingering = arrive();
        Peer other = arrive();
        lingering.unsentBytes = 250;
        lingering.write(new WireWriter().closeFrame(Code.SHUTDOWN, "").toBytes());
        other.unsentBytes = 51;
        other.write(PING);
        host.turn();
        assertThat(lingering.unsentBytes).as("it was aborted").isZero();
        assertThat(other.isClosed()).isFalse();
    }

    @Test
    void anAddressThatAbandonsManySessionsDisplacesItsOwn() {
        List<Peer> gone = new ArrayList<>();
        for (String address : List.of("127.0.0.2", "127.0.0.3", "127.0.0.3", "127.0.0.3", "127.0.0.3")) {
            Peer peer = host.open();
            peer.address = address;
            send(peer, HexFormat.of().parseHex("07010201" + "00000000")).abort();
            host.turn();
            gone.add(peer);
        }
        assertThat(gone)
                .map(peer -> host.open().resume(peer, 0).isClosed())
                .containsExactly(false, true, true, false, false);
    }

    @Test
    void totalInboundBytesCostsThoseWhoHoldTheMost() {
        List<Peer> peers = Stream.of(100, 400, 100)
                .map(bytes -> send(arrive(), partOfAFrame(bytes)))
                .toList();
        assertThat(peers).noneMatch(Peer::isClosed);
        send(peers.getFirst(), new byte[1]);
        assertThat(peers).map(Peer::isClosed).containsExactly(false, true, false);
    }
}
