package dev.stemcall.host.net;

import dev.stemcall.host.settings.SetupError;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listening socket, and the thread that accepts on it. Its methods may be called from any other thread. */
public final class Port implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Port.class);
    private static final int BACKLOG = 4096;

    private final EventLoop loop;
    private final ServerSocketChannel channel = EventLoops.serverChannel();
    private final InetSocketAddress address;

    /**
     * Takes the port, or throws {@link SetupError}. Sockets wait in its backlog until {@link #accept}.
     *
     * @param table the table of settings that the address came from
     * @param accepted gets each socket on the port's thread, and must register it with a loop or close it forcibly
     */
    public Port(String table, InetAddress host, int port, Consumer<SocketChannel> accepted) {
        InetSocketAddress wanted = new InetSocketAddress(host, port);
        loop = EventLoops.single("stemcall-" + table);
        channel.config().setBacklog(BACKLOG).setReuseAddress(true).setAutoRead(false);
        channel.pipeline().addLast(new Acceptor(accepted));
        loop.register(channel).syncUninterruptibly();
        ChannelFuture bound = channel.bind(wanted).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new SetupError("can't listen on %s (%s): stop what is using it, or change %s.host or %s.port"
                    .formatted(spell(wanted), bound.cause().getMessage(), table, table));
        }
        address = new InetSocketAddress(host, channel.localAddress().getPort());
    }

    /** The address that the {@code host} key of a table of settings names. */
    public static InetAddress resolve(String table, String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new SetupError(table + ".host is \"" + host + "\", which is not an IP address or a known host name");
        }
    }

    /** {@code HOST:PORT}, as in a URL. */
    public static String spell(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(address);
    }

    public void accept() {
        channel.config().setAutoRead(true);
    }

    public InetSocketAddress address() {
        return address;
    }

    public EventLoop loop() {
        return loop;
    }

    /** Frees the port, and ends the thread along with any socket that lives on it. */
    @Override
    public synchronized void close() {
        if (!loop.isShuttingDown()) {
            channel.close().awaitUninterruptibly();
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    private static final class Acceptor extends ChannelInboundHandlerAdapter {
        private final Consumer<SocketChannel> accepted;

        Acceptor(Consumer<SocketChannel> accepted) {
            this.accepted = accepted;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            SocketChannel socket = (SocketChannel) message;
            socket.config().setAllocator(PooledByteBufAllocator.DEFAULT);
            accepted.accept(socket);
        }

        /** Most often the process is out of file descriptors, and trying again at once would only spin. */
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // Setting a flag can't fail.
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (context.channel().config().isAutoRead()) {
                LOG.warn("Not accepting connections for one second: {}", cause.toString());
                context.channel().config().setAutoRead(false);
                context.executor().schedule(() -> context.channel().config().setAutoRead(true), 1, TimeUnit.SECONDS);
            }
        }
    }
}
