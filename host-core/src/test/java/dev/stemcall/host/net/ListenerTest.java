package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.net.Rig.Recorder;
import dev.stemcall.host.settings.SetupError;
import java.net.ConnectException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ListenerTest {
    @TempDir
    Path directory;

    @Test
    void linksAreDealtEvenlyThoughEachClientFetchesAPageFirst() throws Exception {
        try (Rig rig = new Rig(directory, "cluster.nodes=2")) {
            List<String> threads = new ArrayList<>();
            for (int i = 0; i < 6; i++) {
                rig.connect().request("GET /thread");
                rig.connect().write("STEM");
                threads.add(rig.nextLink().thread);
            }
            assertThat(threads).filteredOn("node-0"::equals).hasSize(3);
        }
    }

    @Test
    void connectionsHaveATotal() throws Exception {
        try (Rig rig = new Rig(directory, "limits.max_connections=2")) {
            Peer first = rig.connect();
            assertThat(rig.connect().upgrade()).isEqualTo(101);
            assertThat(rig.connect().isDropped()).isTrue();
            first.socket.close();
            Rig.await(() -> rig.listener.connections() == 1);
            assertThat(rig.connect().upgrade()).isEqualTo(101);
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "needs more than one loopback address")
    void anAddressIsCappedUntilItLogsIn() throws Exception {
        try (Rig rig = new Rig(directory, "limits.max_pending_per_address=1")) {
            rig.connectFrom("127.0.0.2").write("STEM");
            Recorder first = rig.nextLink();
            assertThat(rig.connectFrom("127.0.0.2").isDropped()).isTrue();
            for (String other : List.of("127.0.0.3", "127.0.0.1", "127.0.0.1")) {
                assertThat(rig.connectFrom(other).upgrade()).isEqualTo(101);
            }
            first.act(Link::loggedIn);
            assertThat(rig.connectFrom("127.0.0.2").upgrade()).isEqualTo(101);
        }
    }

    @Test
    void silentAndUnfinishedSocketsAreDroppedButLinksAreNot() throws Throwable {
        Rig.within(500, () -> {
            try (Rig rig = new Rig(directory, "timeouts.login_ms=500")) {
                long start = System.nanoTime();
                Peer linked = rig.connect().write("STEM");
                for (Peer peer : List.of(
                        rig.connect(), rig.connect().write("STE"), rig.connect().write("GET / HTTP/1.1\r\nA: b"))) {
                    assertThat(peer.isDropped()).isTrue();
                    assertThat(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start))
                            .isGreaterThanOrEqualTo(500);
                }
                Rig.await(() -> rig.listener.connections() <= 1);
                assertThat(rig.listener.connections()).isOne();
                linked.write("x");
                assertThat(rig.nextLink().awaitBytes(1)).hasSize(1);
            }
        });
    }

    @Test
    void stoppingToAcceptKeepsLinksAndClosingEndsThem() throws Exception {
        try (Rig rig = new Rig(directory)) {
            Peer silent = rig.connect();
            Peer linked = rig.connect().write("STEM");
            Recorder node = rig.nextLink();
            rig.listener.stopAccepting();
            assertThat(silent.isDropped()).isTrue();
            assertThatThrownBy(rig::connect).isInstanceOf(ConnectException.class);
            node.send(Peer.bytes("bye"));
            CompletableFuture<Void> closed = CompletableFuture.runAsync(rig.listener::close);
            assertThat(linked.readToEnd()).isEqualTo("bye");
            linked.socket.close();
            closed.get(Rig.PATIENCE_SECONDS, TimeUnit.SECONDS);
            node.awaitEnd();
        }
    }

    @Test
    void aBusyPortIsOneLine() throws Exception {
        try (Rig rig = new Rig(directory)) {
            int port = rig.listener.address().getPort();
            assertThatThrownBy(() -> new Rig(directory, "listen.port=" + port))
                    .isInstanceOf(SetupError.class)
                    .hasMessageContainingAll("127.0.0.1:" + port, "listen.port")
                    .hasMessageNotContaining("\n");
        }
    }

    @Test
    void onlyAListedProxyNamesItsClient() throws Exception {
        String header = "X-Forwarded-For: 192.0.2.1, 192.0.2.2, 127.0.0.9";
        try (Rig rig = new Rig(directory)) {
            rig.connect().upgrade(header);
            assertThat(rig.nextLink().link.address()).isEqualTo("127.0.0.1");
        }
        try (Rig rig = new Rig(directory, "listen.proxies=::1,127.0.0.0/8", "limits.max_pending_per_address=1")) {
            rig.connect().upgrade(header);
            assertThat(rig.nextLink().link.address()).isEqualTo("192.0.2.2");
            assertThat(rig.connect().upgrade(header)).isEqualTo(429);
            assertThat(rig.connect().upgrade("X-Forwarded-For: 2001:db8::1")).isEqualTo(101);
            assertThat(rig.connect().upgrade("X-Forwarded-For: 2001:db8::2")).isEqualTo(429);
        }
    }

    @Test
    void theProxyProtocolServesBothTransports() throws Exception {
        try (Rig rig = new Rig(directory, "listen.proxies=127.0.0.1", "listen.proxy_protocol=true")) {
            rig.connect().write("PROXY TCP4 192.0.2.1 127.0.0.1 5000 7400\r\nSTEMhi");
            Recorder node = rig.nextLink();
            assertThat(node.link.address()).isEqualTo("192.0.2.1");
            assertThat(node.awaitBytes(2)).isEqualTo(Peer.bytes("hi"));

            String version2 = "0d0a0d0a000d0a515549540a" + "2111000c" + "c0000202" + "7f000001" + "13881ce8";
            rig.connect().write(HexFormat.of().parseHex(version2)).upgrade("X-Forwarded-For: 192.0.2.9");
            assertThat(rig.nextLink().link.address()).isEqualTo("192.0.2.2");
            assertThat(rig.connect().write(Peer.upgradeRequest()).isDropped()).isTrue();
        }
    }

    @Test
    void aForwardedAddressMayHaveAPort() throws Exception {
        try (Rig rig = new Rig(directory, "listen.proxies=127.0.0.1")) {
            rig.connect().upgrade("X-Forwarded-For: 192.0.2.2:50123");
            assertThat(rig.nextLink().link.address()).isEqualTo("192.0.2.2");
            rig.connect().upgrade("X-Forwarded-For: [2001:db8::1]:50123");
            assertThat(rig.nextLink().link.address()).isEqualTo("2001:db8:0:0:0:0:0:1");
        }
    }

    @Test
    void pagesOnTheDiskConnectOnlyIfListed() throws Exception {
        try (Rig closed = new Rig(directory);
                Rig open = new Rig(directory, "listen.origins=file://")) {
            assertThat(closed.connect().upgrade("Origin: file://")).isEqualTo(403);
            assertThat(open.connect().upgrade("Origin: file://")).isEqualTo(101);
            assertThat(open.connect().upgrade("Origin: null")).isEqualTo(403);
        }
    }
}
