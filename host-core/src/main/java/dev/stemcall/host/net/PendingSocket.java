package dev.stemcall.host.net;

import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An admitted socket, from accept to close. Once {@link #settle} has run it belongs to its node's thread. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do about a close that fails.
final class PendingSocket {
    private final ConnectionLimiter limiter;
    private final RejectionLog refusals;
    private final SocketChannel socket;
    private final NodeEndpoint node;
    private final long acceptedAtNanos = System.nanoTime();
    private InetAddress client;
    private @Nullable Future<?> deadline;
    private volatile @Nullable Link link;
    private boolean answering;

    PendingSocket(ConnectionLimiter limiter, RejectionLog refusals, SocketChannel socket, NodeEndpoint node) {
        this.refusals = refusals;
        this.limiter = limiter;
        this.socket = socket;
        this.node = node;
        this.client = socket.remoteAddress().getAddress();
    }

    /** Moves the socket to its node's thread, where it has this long to say what it wants. */
    void settle(long loginMillis) {
        socket.closeFuture().addListener(_ -> {
            cancelDeadline();
            limiter.left(this);
        });
        onLoop(() -> {
            node.loop().register(socket);
            dropAfter(loginMillis);
        });
    }

    /** Takes a proxy's word for who the client is. False if that client has too many sockets. */
    boolean forwardedFor(InetAddress address) {
        client = address;
        return limiter.countPending(this, address);
    }

    /** Puts a link in the place of the handlers that came before it, which pass on the bytes that they hold. */
    void become(SocketLink newLink, Lag lag, ChannelHandler... finished) {
        cancelDeadline();
        socket.pipeline().addLast(newLink);
        if (lag.equals(Lag.NONE)) {
            link = newLink;
            newLink.open(() -> node.opener().apply(newLink));
        } else {
            LaggedLink lagged =
                    new LaggedLink(newLink, node.loop(), () -> lag.oneWayNanos(ThreadLocalRandom.current()));
            link = lagged;
            newLink.open(() -> lagged.deliveringTo(node.opener().apply(lagged)));
        }
        for (ChannelHandler handler : finished) {
            socket.pipeline().remove(handler);
        }
    }

    /** The socket only wants a page, and {@link Pages} keeps its time from here on. */
    void becomePage() {
        cancelDeadline();
        limiter.wantsNoNode(this);
    }

    /** A script is working on the socket's request. It has its own time limit, and may answer during a shutdown. */
    void awaitAnswer() {
        becomePage();
        answering = true;
    }

    void shutOutput() {
        SslHandler tls = socket.pipeline().get(SslHandler.class);
        if (tls == null) {
            socket.shutdownOutput();
        } else {
            tls.closeOutbound().addListener(_ -> socket.shutdownOutput());
        }
    }

    /** For what an operator's mistake can cause. See {@link RejectionLog#log}. */
    void logRefusal(String reason) {
        refusals.log(client, reason);
    }

    void loggedIn() {
        limiter.forgetPending(this);
    }

    /** Closes at once, without a TLS close message. */
    void drop() {
        socket.unsafe().close(socket.voidPromise());
    }

    /** Drops the socket then, unless it has closed. Replaces the deadline before. */
    void dropAfter(long millis) {
        cancelDeadline();
        if (socket.isOpen()) {
            deadline = loop().schedule(this::drop, millis, TimeUnit.MILLISECONDS);
        }
    }

    /** May be called from any thread. */
    void dropUnlessLinked() {
        onLoop(() -> {
            if (link == null && !answering) {
                drop();
            }
        });
    }

    /** May be called from any thread. */
    void closeLink() {
        onLoop(() -> {
            if (link != null) {
                link.close();
            }
        });
    }

    SocketChannel socket() {
        return socket;
    }

    NodeEndpoint node() {
        return node;
    }

    InetAddress client() {
        return client;
    }

    long acceptedAtNanos() {
        return acceptedAtNanos;
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }

    /** A socket follows its player to another node of this process. */
    private EventLoop loop() {
        return link == null ? node.loop() : socket.eventLoop();
    }

    private void onLoop(Runnable task) {
        try {
            loop().execute(task);
        } catch (RejectedExecutionException nodeHasEnded) {
            socket.unsafe().closeForcibly();
            limiter.left(this);
        }
    }
}
