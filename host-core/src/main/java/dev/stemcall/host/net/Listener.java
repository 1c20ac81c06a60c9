package dev.stemcall.host.net;

import dev.stemcall.host.settings.Settings;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.socket.SocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The main port. Its thread assigns each socket to a node, on whose thread the socket then lives. The public methods may
 * be called from any thread but a node's.
 */
public final class Listener implements AutoCloseable {
    private final ConnectionLimiter limiter;
    private final Proxies proxies;
    private final @Nullable Tls tls;
    private final Origins origins;
    private final Site site;
    private final Pages pages;
    private final long loginMillis;
    private final Port port;

    private Listener(Settings settings, List<NodeEndpoint> nodes, Site site) {
        InetAddress host = Port.resolve("listen", settings.listen().host());
        loginMillis = settings.timeouts().loginMs();
        limiter = new ConnectionLimiter(settings.limits(), nodes);
        proxies = new Proxies(settings.listen());
        tls = Tls.of(settings);
        origins = new Origins(settings.listen().origins(), host.isLoopbackAddress());
        this.site = site;
        pages = new Pages(site, loginMillis);
        port = new Port("listen", host, settings.listen().port(), this::accepted);
        if (tls != null) {
            tls.watch(port.loop());
        }
    }

    /** Takes the port, or throws {@link SetupError}. Clients wait until {@link #accept}. */
    public static Listener bind(Settings settings, List<NodeEndpoint> nodes, Site site) {
        return new Listener(settings, nodes, site);
    }

    public void accept() {
        port.accept();
    }

    public InetSocketAddress address() {
        return port.address();
    }

    /** How many sockets are open, links or not. */
    public int connections() {
        return limiter.connections();
    }

    /** Frees the port, and drops the sockets that are not links and await no answer. */
    public void stopAccepting() {
        port.close();
        limiter.sockets().forEach(PendingSocket::dropUnlessLinked);
    }

    /** Closes every link as {@link Link#close} does, and waits for that. Call it before the nodes' loops end. */
    @Override
    public void close() {
        stopAccepting();
        List<PendingSocket> sockets = limiter.sockets();
        sockets.forEach(PendingSocket::closeLink);
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SocketLink.LINGER_MILLIS + 500);
        for (PendingSocket pending : sockets) {
            pending.socket().closeFuture().awaitUninterruptibly(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private void accepted(SocketChannel socket) {
        boolean proxied = proxies.lists(socket.remoteAddress().getAddress());
        PendingSocket pending = limiter.admit(socket, proxied);
        if (pending == null) {
            socket.unsafe().closeForcibly();
            return;
        }
        ChannelPipeline pipeline = socket.pipeline();
        if (proxied && proxies.speakProxyProtocol()) {
            ProxyHeader.expect(pipeline, pending);
        }
        if (tls != null) {
            tls.addTo(pending);
        }
        Proxies forwarders = proxied && !proxies.speakProxyProtocol() ? proxies : null;
        pipeline.addLast(new ProtocolDetector(
                pending, site.lag(), () -> new HttpHandler(pending, site, origins, pages, forwarders)));
        pending.settle(loginMillis);
    }
}
