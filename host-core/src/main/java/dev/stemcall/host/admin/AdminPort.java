package dev.stemcall.host.admin;

import dev.stemcall.host.console.ConsoleSite;
import dev.stemcall.host.net.Origins;
import dev.stemcall.host.net.Port;
import dev.stemcall.host.net.Responses;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SetupError;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * The admin port. Its sockets live on its own thread and each request runs on a virtual one, so it answers while a node
 * is stuck or a reload runs. Its methods may be called from any other thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do about a socket that fails.
public final class AdminPort implements AutoCloseable {
    static final int MAX_CONNECTIONS = 128;
    static final int MAX_BODY_BYTES = 256 * 1024;

    private static final int LAST_PORT = 65_535;

    private final AdminRoutes routes;
    private final long requestMillis;
    private final Port port;
    private final Path announcement;

    /** Touched by the port's thread alone. */
    private int connections;

    private AdminPort(Settings settings, InetSocketAddress main, AdminTarget server, ConsoleSite console) {
        InetAddress host = Port.resolve("admin", settings.admin().host());
        routes = new AdminRoutes(
                server, console, AdminToken.readOrMake(settings), new Origins(List.of(), host.isLoopbackAddress()));
        requestMillis = settings.timeouts().loginMs();
        port = new Port("admin", host, portNumber(settings), this::accepted);
        try {
            announcement = RunningHost.announce(settings, main, port.address());
        } catch (SetupError e) {
            port.close();
            throw e;
        }
    }

    /**
     * Takes the port, or throws {@link SetupError}. The server is not called before {@link #accept}.
     *
     * @param main the address that the main port is bound to
     */
    public static AdminPort bind(Settings settings, InetSocketAddress main, AdminTarget server, ConsoleSite console) {
        return new AdminPort(settings, main, server, console);
    }

    private static int portNumber(Settings settings) {
        int main = settings.listen().port();
        if (settings.admin().port() >= 0) {
            return settings.admin().port();
        }
        return main == 0 || main == LAST_PORT ? 0 : main + 1;
    }

    public void accept() {
        port.accept();
    }

    public InetSocketAddress address() {
        return port.address();
    }

    @Override
    public void close() {
        RunningHost.withdraw(announcement);
        port.close();
    }

    private void accepted(SocketChannel socket) {
        if (connections >= MAX_CONNECTIONS) {
            socket.unsafe().closeForcibly();
            return;
        }
        connections++;
        EventLoop loop = socket.parent().eventLoop();
        Future<?> deadline = loop.schedule(() -> socket.close(), requestMillis, TimeUnit.MILLISECONDS);
        socket.closeFuture().addListener(_ -> {
            connections--;
            deadline.cancel(false);
        });
        socket.pipeline()
                .addLast(new HttpServerCodec(), new HttpObjectAggregator(MAX_BODY_BYTES), new Exchange(deadline));
        loop.register(socket);
    }

    /** A socket's one request. */
    private final class Exchange extends SimpleChannelInboundHandler<FullHttpRequest> {
        private final Future<?> deadline;

        Exchange(Future<?> deadline) {
            this.deadline = deadline;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            if (!deadline.isDone()) {
                deadline.cancel(false);
                byte[] body = ByteBufUtil.getBytes(request.content());
                String address = ((InetSocketAddress) context.channel().remoteAddress())
                        .getAddress()
                        .getHostAddress();
                Thread.ofVirtual()
                        .name("stemcall-admin-request")
                        .start(() -> Responses.sendAndClose(context.channel(), routes.answer(request, body, address)));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
