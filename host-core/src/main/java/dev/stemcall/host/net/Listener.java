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
 * The main port. Its thread deals each socket to a node, on whose thread the socket then lives. The public methods may
 * be called from any thread but a node's.
 */
public final class Listener implements AutoCloseable {
    private final ConnectionLimiter admission;
    private final Proxies proxies;
    private final @Nullable Tls tls;
    private final Origins origins;
    private final Site site;
    private final Pages pages;
    private final long loginMillis;
    private final Port port;

    private Listener(Settings settings, List<NodeEndpoint> gateways, Site site) {
        InetAddress host = Port.resolve("listen", settings.listen().host());
        loginMillis = settings.timeouts().loginMs();
        admission = new ConnectionLimiter(settings.limits(), gateways);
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

    /** Takes the port, or throws {@link StartFailed}. Clients wait until {@link #accept}. */
    public static Listener bind(Settings settings, List<NodeEndpoint> gateways, Site site) {
        return new Listener(settings, gateways, site);
    }

    public void accept() {
        port.accept();
    }

    public InetSocketAddress address() {
        return port.address();
    }

    /** How many sockets are open, links or not. */
    public int connections() {
        return admission.connections();
    }

    /** Frees the port, and drops the sockets that are not links and await no answer. */
    public void stopAccepting() {
        port.close();
        admission.visitors().forEach(PendingSocket::dropUnlessLinked);
    }

    /** Closes every link as {@link Link#close} does, and waits for that. Call it before the nodes' loops end. */
    @Override
    public void close() {
        stopAccepting();
        List<PendingSocket> visitors = admission.visitors();
        visitors.forEach(PendingSocket::closeLink);
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SocketLink.LINGER_MILLIS + 500);
        for (PendingSocket visitor : visitors) {
            visitor.socket().closeFuture().awaitUninterruptibly(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private void accepted(SocketChannel socket) {
        boolean proxied = proxies.lists(socket.remoteAddress().getAddress());
        PendingSocket visitor = admission.admit(socket, proxied);
        if (visitor == null) {
            socket.unsafe().closeForcibly();
            return;
        }
        ChannelPipeline pipeline = socket.pipeline();
        if (proxied && proxies.speakProxyProtocol()) {
            ProxyHeader.expect(pipeline, visitor);
        }
        if (tls != null) {
            tls.addTo(visitor);
        }
        Proxies forwarders = proxied && !proxies.speakProxyProtocol() ? proxies : null;
        pipeline.addLast(new ProtocolDetector(
                visitor, site.lag(), () -> new HttpHandler(visitor, site, origins, pages, forwarders)));
        visitor.settle(loginMillis);
    }
}
