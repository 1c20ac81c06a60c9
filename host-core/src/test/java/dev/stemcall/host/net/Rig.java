package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import io.netty.channel.EventLoop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.function.Executable;

/** A listener on a free port of loopback, whose nodes only record what reaches them. */
final class Rig implements AutoCloseable {
    static final int PATIENCE_SECONDS = 60;

    final Listener listener;

    /** Each download of {@code /gated} waits here until the test lets it through. */
    final Semaphore gate = new Semaphore(0);

    private final List<NodeEndpoint> gateways = new ArrayList<>();
    private final BlockingQueue<Recorder> opened = new LinkedBlockingQueue<>();
    private final List<Socket> sockets = new ArrayList<>();

    Rig(Path directory, String... overrides) {
        this(directory, false, overrides);
    }

    Rig(Path directory, boolean development, String... overrides) {
        List<String> all = new ArrayList<>(List.of("listen.port=0", "timeouts.login_ms=600000"));
        all.addAll(List.of(overrides));
        Settings settings = SettingsLoader.load(directory, Map.of(), all);
        for (int i = 0; i < settings.cluster().nodes(); i++) {
            EventLoop loop = EventLoops.single("node-" + i);
            gateways.add(new NodeEndpoint(loop, link -> {
                Recorder recorder = new Recorder(link, loop);
                opened.add(recorder);
                return recorder;
            }));
        }
        Function<String, Resource> resources = path -> {
            if (path.equals("/gated")) {
                gate.acquireUninterruptibly();
            }
            return path.equals("/thread")
                    ? Resource.text("text/plain", Thread.currentThread().getName())
                    : null;
        };
        listener = Listener.bind(
                settings,
                gateways,
                new Site(
                        directory.resolve("public"),
                        resources,
                        Map.of("/health", () -> true, "/ready", () -> false),
                        (_, _) -> null,
                        Lag.NONE,
                        development));
        listener.accept();
    }

    Peer connect() throws IOException {
        return connectFrom("127.0.0.1");
    }

    Peer connectFrom(String loopbackAddress) throws IOException {
        Socket socket = new Socket(
                listener.address().getAddress(),
                listener.address().getPort(),
                InetAddress.ofLiteral(loopbackAddress),
                0);
        sockets.add(socket);
        return new Peer(socket);
    }

    Recorder nextLink() throws InterruptedException {
        return Objects.requireNonNull(opened.poll(PATIENCE_SECONDS, TimeUnit.SECONDS), "no link was opened");
    }

    static void await(Callable<Boolean> condition) throws Exception {
        for (int i = 0; i < PATIENCE_SECONDS * 100 && !condition.call(); i++) {
            Thread.sleep(10);
        }
        assertThat(condition.call()).isTrue();
    }

    /**
     * For a step that must fit into one of the host's windows of real time. If it fails and has also outlasted the
     * window, the machine may have stalled, so it gets a few more tries.
     */
    static void within(long windowMillis, Executable step) throws Throwable {
        for (int tries = 1; ; tries++) {
            long start = System.nanoTime();
            try {
                step.execute();
                return;
            } catch (IOException | AssertionError failed) {
                if (tries == 10 || System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(windowMillis)) {
                    throw failed;
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        listener.close();
        gateways.forEach(gateway ->
                gateway.loop().shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly());
        assertThat(listener.connections()).isZero();
    }

    /** The node's end of a link. */
    static final class Recorder implements Link.Receiver {
        final Link link;
        final String thread = Thread.currentThread().getName();
        final CompletableFuture<byte[]> ended = new CompletableFuture<>();
        final CompletableFuture<Long> unsentWhenWritable = new CompletableFuture<>();
        private final EventLoop loop;
        private final ByteArrayOutputStream received = new ByteArrayOutputStream();

        Recorder(Link link, EventLoop loop) {
            this.link = link;
            this.loop = loop;
        }

        @Override
        public void received(byte[] bytes, int offset, int length) {
            received.write(bytes, offset, length);
        }

        @Override
        public void ended() {
            ended.complete(received.toByteArray());
        }

        byte[] awaitBytes(int count) throws Exception {
            await(() -> received.size() >= count);
            return received.toByteArray();
        }

        @Override
        public void writable() {
            unsentWhenWritable.complete(link.unsentBytes());
        }

        byte[] awaitEnd() throws Exception {
            return ended.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        }

        void act(Consumer<Link> action) {
            loop.submit(() -> action.accept(link)).syncUninterruptibly();
        }

        /** Waits until the loop has looked at its sockets again, which it does between two scheduled tasks. */
        void turn() {
            for (int i = 0; i < 2; i++) {
                loop.schedule(() -> {}, 1, TimeUnit.MILLISECONDS).syncUninterruptibly();
            }
        }

        void send(byte[] bytes) {
            act(_ -> link.send(bytes, 0, bytes.length));
        }

        long unsentBytes() throws Exception {
            return loop.submit(link::unsentBytes).get();
        }
    }
}
