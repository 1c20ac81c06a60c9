package dev.stemcall.host.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.FrameKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default limits on a session's rates and backlog, each at its limit and one past it. */
class LimitsTest {
    private static final int MIB = 1 << 20;

    @AutoClose
    private final Rig rig = new Rig("limits.total_outbound_bytes=" + 128 * MIB);

    /** The Ping makes the host write, which is when it looks at the backlog. */
    private static Peer fallBehind(Peer peer, long bytes) {
        peer.unread = bytes;
        return peer.write(FrameKind.PING, out -> out.int64(0));
    }

    @Test
    void callsPerSecondDelaysOnlyThatClientAndDropsNothing() {
        Peer looper = rig.connect().arrive();
        looper.call(1, 1000);
        assertThat(looper.handled).isEqualTo(1000);
        looper.call(1, 2000);
        assertThat(looper.handled).isEqualTo(1000);

        Peer other = rig.connect().arrive();
        other.call(1, 1);
        assertThat(other.handled).isEqualTo(1);

        rig.loop.advance(1000);
        assertThat(looper.handled).isEqualTo(2000);
        rig.loop.advance(1000);
        assertThat(looper.handled).isEqualTo(3000);
    }

    @ParameterizedTest
    @CsvSource({"10000, false", "10001, true"})
    void refusalsAreCountedForTenSeconds(long millis, boolean stays) {
        Peer peer = rig.connect().arrive();
        peer.call(Rig.BAD_CALL, 50);
        rig.loop.advance(millis);
        assertThat(peer.open).isTrue();
        peer.call(Rig.BAD_CALL, 1);
        assertThat(peer.open).isEqualTo(stays);
    }

    @Test
    void maxOutboundBytesClosesThatReaderOnly() {
        Peer other = fallBehind(rig.connect().arrive(), 8 * MIB);
        Peer slow = fallBehind(rig.connect().arrive(), 8 * MIB + 1);
        assertThat(other.open).isTrue();
        assertThat(slow.farewell).startsWith("SlowReader").contains("limits.max_outbound_bytes");
    }

    @Test
    void totalOutboundBytesClosesThoseWhoHoldTheMostUntilAQuarterIsFree() {
        Peer least = fallBehind(rig.connect().arrive(), 8 * MIB - 1);
        List<Peer> most = Stream.generate(() -> fallBehind(rig.connect().arrive(), 8 * MIB))
                .limit(15)
                .toList();
        Peer last = fallBehind(rig.connect().arrive(), 1);
        assertThat(most).allMatch(peer -> peer.open);

        fallBehind(last, 2);
        assertThat(List.of(least, last)).allMatch(peer -> peer.open);
        assertThat(most)
                .filteredOn(peer -> !peer.open)
                .hasSize(5)
                .allMatch(peer -> peer.farewell.matches("SlowReader.*limits.total_outbound_bytes.*"));
    }

    @Test
    void theNodesOfAProcessShareTheTotal() {
        try (Rig oneOfFour = new Rig("cluster.nodes=4", "limits.total_outbound_bytes=4000")) {
            Peer peer = oneOfFour.connect().arrive();
            assertThat(fallBehind(peer, 1000).open).isTrue();
            assertThat(fallBehind(peer, 1001).open).isFalse();
        }
    }
}
