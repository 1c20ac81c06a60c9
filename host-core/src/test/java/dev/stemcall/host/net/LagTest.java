package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.net.Rig.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LagTest {
    @TempDir
    Path directory;

    private static Peer ask(Rig rig, String query) throws IOException {
        return rig.connect().write(Peer.upgradeRequest().replace("any=query", query));
    }

    @Test
    void bothWaysAreDelayedAndKeepTheirOrder() throws Exception {
        try (Rig rig = new Rig(directory, true)) {
            Peer peer = ask(rig, "lag=200&jitter=100");
            assertThat(peer.readStatus()).isEqualTo(101);
            Recorder node = rig.nextLink();
            byte[] bytes = Peer.random(100);

            long start = System.nanoTime();
            for (byte each : bytes) {
                peer.write(Peer.frame(0x82, new byte[] {each}));
            }
            assertThat(node.awaitBytes(bytes.length)).isEqualTo(bytes);
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(50));

            start = System.nanoTime();
            node.act(link -> {
                for (int i = 0; i < bytes.length; i++) {
                    link.send(bytes, i, 1);
                }
                link.close();
            });
            for (byte each : bytes) {
                assertThat(peer.readFrame(0x82)).containsExactly(each);
            }
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(50));
            peer.socket.close();
            node.awaitEnd();
        }
    }

    @Test
    void onlyADevelopmentHostListensToTheQuery() throws Exception {
        try (Rig development = new Rig(directory, true);
                Rig production = new Rig(directory)) {
            assertThat(ask(development, "lag=10&jitter=11").readStatus()).isEqualTo(400);
            assertThat(ask(production, "lag=5000").readStatus()).isEqualTo(101);
            assertThat(production.nextLink().link).isInstanceOf(SocketLink.class);
        }
    }

    @Test
    void eachWayGetsHalf() {
        Random random = new Random(1);
        LongSummaryStatistics micros = LongStream.generate(() -> new Lag(100, 20).oneWayNanos(random) / 1000)
                .limit(1000)
                .summaryStatistics();
        assertThat(micros.getMin()).isBetween(40_000L, 41_000L);
        assertThat(micros.getMax()).isBetween(59_000L, 60_000L);
    }
}
