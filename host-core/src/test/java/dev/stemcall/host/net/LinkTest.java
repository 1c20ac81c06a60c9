package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.net.Rig.Recorder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
    private Rig rig;
    private Peer peer;
    private Recorder node;

    @BeforeEach
    void connect(@TempDir Path directory) throws Exception {
        rig = new Rig(directory);
        peer = rig.connect().write("ST").write("EM");
        node = rig.nextLink();
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
    }

    @Test
    void bytesGoBothWays() throws Exception {
        byte[] bytes = Peer.random(300_000);
        peer.write(bytes);
        assertThat(node.awaitBytes(bytes.length)).isEqualTo(bytes);
        node.send(bytes);
        assertThat(peer.in.readNBytes(bytes.length)).isEqualTo(bytes);
        assertThat(node.link.address()).isEqualTo("127.0.0.1");
    }

    @Test
    void bytesBehindTheGreetingAreKept() throws Exception {
        rig.connect().write("STEMhello");
        assertThat(rig.nextLink().awaitBytes(5)).isEqualTo(Peer.bytes("hello"));
    }

    @Test
    void aPausedLinkStillGetsWhatCameBeforeTheEnd() throws Exception {
        node.act(link -> link.setReading(false));
        peer.write(Peer.random(20_000)).socket.close();
        node.turn();
        node.act(link -> link.setReading(true));
        assertThat(node.awaitEnd()).isEqualTo(Peer.random(20_000));
    }

    @Test
    void aFailedWriteLosesNothingThatThePeerSent() throws Exception {
        node.act(link -> {
            link.setReading(false);
            try {
                peer.write("last words").socket.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            for (int i = 0; i < 100; i++) {
                link.send(new byte[1], 0, 1);
            }
        });
        assertThat(node.awaitEnd()).isEqualTo(Peer.bytes("last words"));
    }

    @Test
    void theLastBytesReachAPeerThatIsStillSending() throws Throwable {
        Rig.within(SocketLink.LINGER_MILLIS, () -> {
            Peer sender = rig.connect().write("STEM");
            Recorder closer = rig.nextLink();
            closer.act(link -> link.setReading(false));
            sender.write(new byte[20_000]);
            closer.send(Peer.bytes("bye"));
            closer.act(Link::close);
            sender.write(new byte[8 << 20]);
            assertThat(sender.readToEnd()).isEqualTo("bye");
            sender.socket.close();
            assertThat(closer.awaitEnd()).isEmpty();
        });
    }

    @Test
    void aPeerThatNeverReadsCannotHoldAClosedLink() throws Exception {
        node.send(new byte[16 << 20]);
        assertThat(node.unsentBytes()).isPositive();
        node.act(Link::close);
        node.awaitEnd();
        assertThat(node.unsentBytes()).isZero();
    }

    @Test
    void aLinkIsWritableOnceThePeerHasTakenTheBacklog() throws Exception {
        node.send(new byte[1 << 20]);
        node.send(new byte[1 << 20]);
        node.turn();
        assertThat(node.unsentBytes()).isGreaterThan(1 << 20);
        assertThat(node.unsentWhenWritable).isNotDone();
        peer.socket.getInputStream().skipNBytes(2 << 20);
        assertThat(node.unsentWhenWritable.get(30, TimeUnit.SECONDS)).isZero();
    }

    @Test
    void abortFreesAtOnceAndEndsLater() throws Exception {
        node.send(new byte[16 << 20]);
        node.act(link -> {
            link.abort();
            link.send(new byte[1], 0, 1);
            assertThat(link.unsentBytes()).isZero();
            assertThat(node.ended).isNotDone();
        });
        node.awaitEnd();
    }
}
