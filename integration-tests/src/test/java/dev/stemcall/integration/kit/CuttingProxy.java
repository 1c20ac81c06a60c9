package dev.stemcall.integration.kit;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A loopback proxy to one loopback port, which breaks links in the ways that networks do. Safe for any thread. */
public final class CuttingProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 64, InetAddress.getLoopbackAddress());
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicInteger cuts = new AtomicInteger();
    private volatile int hostPort;
    private volatile Random dice;
    private volatile int maxBytes;
    private volatile boolean down;
    private volatile CompletableFuture<Void> flowing = CompletableFuture.completedFuture(null);

    public CuttingProxy(int hostPort) throws IOException {
        this.hostPort = hostPort;
        Thread.ofVirtual().start(this::accept);
    }

    public String url(String scheme) {
        return scheme + "://127.0.0.1:" + listener.getLocalPort();
    }

    /** New links lead to this port. */
    public void leadTo(int port) {
        hostPort = port;
    }

    /** From now on, each new link ends at a random byte of one direction. */
    public void cutAtRandom(long seed, int withinBytes) {
        maxBytes = withinBytes;
        dice = new Random(seed);
    }

    public int randomCuts() {
        return cuts.get();
    }

    public void cut() {
        links.forEach(Link::close);
    }

    /** While down, it cuts every link at once. */
    public void down(boolean value) {
        down = value;
        if (value) {
            cut();
        }
    }

    /** The present links carry nothing more, and neither end learns of the other's closing. */
    public void freeze() {
        links.forEach(link -> link.frozen = true);
    }

    /** The present links carry nothing more to the host, but still carry what it sends. */
    public void muteClients() {
        links.forEach(link -> link.muted = true);
    }

    /** While stalled, nothing more is read from the host, as if the clients had stopped reading. */
    public void stallClients(boolean value) {
        if (value) {
            flowing = new CompletableFuture<>();
        } else {
            flowing.complete(null);
        }
    }

    private void accept() {
        try {
            while (true) {
                Link link = new Link(listener.accept(), new Socket(InetAddress.getLoopbackAddress(), hostPort));
                links.add(link);
                if (down) {
                    link.close();
                } else {
                    link.start();
                }
            }
        } catch (IOException closed) {
            cut();
        }
    }

    @Override
    public void close() throws IOException {
        stallClients(false);
        listener.close();
    }

    private final class Link {
        final Socket client;
        final Socket host;
        volatile boolean frozen;
        volatile boolean muted;

        Link(Socket client, Socket host) throws IOException {
            this.client = client;
            this.host = host;
            client.setTcpNoDelay(true);
            host.setTcpNoDelay(true);
            host.setReceiveBufferSize(64 * 1024);
        }

        void start() {
            long[] allowed = {Long.MAX_VALUE, Long.MAX_VALUE};
            Random random = dice;
            if (random != null) {
                allowed[random.nextInt(2)] = random.nextInt(maxBytes);
            }
            Thread.ofVirtual().start(() -> forward(client, host, allowed[0]));
            Thread.ofVirtual().start(() -> forward(host, client, allowed[1]));
        }

        private void forward(Socket from, Socket to, long allowed) {
            byte[] buffer = new byte[4096];
            try {
                long left = allowed;
                while (left > 0) {
                    int count = from.getInputStream().read(buffer, 0, (int) Math.min(buffer.length, left));
                    if (count < 0 || frozen) {
                        return;
                    }
                    if (from.equals(host)) {
                        flowing.join();
                    }
                    to.getOutputStream().write(buffer, 0, muted && to.equals(host) ? 0 : count);
                    left -= count;
                }
                cuts.incrementAndGet();
            } catch (IOException cut) {
                // The other direction has ended the link.
            } finally {
                if (!frozen) {
                    close();
                }
            }
        }

        void close() {
            links.remove(this);
            try (Closeable _ = client;
                    Closeable _ = host) {
                frozen = true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
