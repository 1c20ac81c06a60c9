package dev.stemcall.host.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.EventLoop;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.unix.Socket;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.FastThreadLocal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A link on a socket, which carries the stream as it is or in WebSocket messages. One class serves both, so that the JIT doesn't
 * compile a tick's sends again and again for a host that has both. It belongs to its node's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails arrives in exceptionCaught.
final class SocketLink extends ChannelInboundHandlerAdapter implements MovableLink {
    /** How long a closing link waits for its peer to take the last bytes and hang up. */
    static final long LINGER_MILLIS = 3000;

    /** What the kernel holds can't be replaced by newer state, so it holds little beyond what is in flight. */
    private static final int KERNEL_UNSENT_BYTES = 16 * 1024;

    /** All the links of a thread read through one array, so an idle link holds no buffer. */
    private static final FastThreadLocal<byte[]> INBOUND = new FastThreadLocal<>() {
        @Override
        protected byte[] initialValue() {
            return new byte[64 * 1024];
        }
    };

    private enum State {
        OPEN,
        /** A write has failed. What the peer sent before it went is still delivered. */
        DRAINING,
        /** Nothing more is sent or delivered. */
        CLOSED
    }

    final SocketChannel socket;
    private final PendingSocket pending;
    private final @Nullable WebSocketFraming webSocket;
    private byte[] inbound = INBOUND.get();
    private @Nullable Receiver receiver;
    private State state = State.OPEN;
    private boolean watchingUnsent;

    /** Null where bytes must pass through Netty, as for TLS. */
    private @Nullable Socket plainSocket;

    private SocketLink(PendingSocket pending, boolean overWebSocket) {
        this.pending = pending;
        this.socket = pending.socket();
        this.webSocket = overWebSocket ? new WebSocketFraming(this) : null;
    }

    static SocketLink overTcp(PendingSocket pending) {
        return new SocketLink(pending, false);
    }

    static SocketLink overWebSocket(PendingSocket pending) {
        return new SocketLink(pending, true);
    }

    void open(Supplier<Receiver> opener) {
        // Otherwise a failed write would close the socket, with the peer's last calls unread.
        socket.config().setAutoClose(false);
        if (socket instanceof EpollSocketChannel epoll) {
            epoll.config().setTcpNotSentLowAt(KERNEL_UNSENT_BYTES);
            plainSocket = socket.pipeline().get(SslHandler.class) == null ? (Socket) epoll.fd() : null;
        }
        watchUnsent();
        receiver = opener.get();
    }

    void deliver(byte[] bytes, int length) {
        if (length > 0 && receiver != null) {
            receiver.received(bytes, 0, length);
        }
    }

    boolean isOpen() {
        return state == State.OPEN;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf in = (ByteBuf) message;
        try {
            while (in.isReadable() && state != State.CLOSED) {
                int length = Math.min(in.readableBytes(), inbound.length);
                in.readBytes(inbound, 0, length);
                if (webSocket == null) {
                    deliver(inbound, length);
                } else {
                    webSocket.unwrap(inbound, length);
                }
            }
        } finally {
            in.release();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        state = State.CLOSED;
        if (receiver != null) {
            receiver.ended();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        SocketFaults.log(pending, cause);
        if (!(cause instanceof IOException)) {
            abort();
        } else if (state == State.OPEN) {
            state = State.DRAINING;
            socket.config().setAutoRead(true);
            pending.dropAfter(LINGER_MILLIS);
        }
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        if (state != State.OPEN || length == 0) {
            return;
        }
        int size = webSocket == null ? length : WebSocketFraming.wrappedSize(length);
        ByteBuf rest;
        if (plainSocket != null && plainSocket.isOpen() && size <= DirectWriter.MAX_BYTES && unsentBytes() == 0) {
            DirectWriter writer = DirectWriter.ofThisThread();
            wrap(bytes, offset, length, writer.begin());
            ByteBuffer left = writer.writeTo(plainSocket);
            if (!left.hasRemaining()) {
                return;
            }
            rest = socket.alloc().directBuffer(left.remaining()).writeBytes(left);
        } else {
            rest = socket.alloc().directBuffer(size);
            rest.writerIndex(
                    wrap(bytes, offset, length, rest.nioBuffer(0, size)).position());
        }
        socket.writeAndFlush(rest, socket.voidPromise());
        watchUnsent();
    }

    private ByteBuffer wrap(byte[] bytes, int offset, int length, ByteBuffer out) {
        return webSocket == null ? out.put(bytes, offset, length) : WebSocketFraming.wrap(bytes, offset, length, out);
    }

    /** Call after a write. If the kernel left some of it, an empty write behind it tells when that has gone too. */
    void watchUnsent() {
        if (!watchingUnsent && queuedBytes() > 0) {
            watchingUnsent = true;
            socket.writeAndFlush(Unpooled.EMPTY_BUFFER)
                    .addListener(_ -> socket.eventLoop().execute(this::checkUnsent));
        }
    }

    private void checkUnsent() {
        watchingUnsent = false;
        if (state != State.OPEN || receiver == null) {
            return;
        }
        if (queuedBytes() == 0) {
            receiver.writable();
        } else {
            watchUnsent();
        }
    }

    @Override
    public long unsentBytes() {
        return watchingUnsent || state != State.OPEN ? queuedBytes() : 0;
    }

    private long queuedBytes() {
        ChannelOutboundBuffer unsent = socket.unsafe().outboundBuffer();
        return unsent == null ? 0 : unsent.totalPendingWriteBytes();
    }

    @Override
    public void setReading(boolean reading) {
        if (state == State.OPEN) {
            socket.config().setAutoRead(reading);
        }
    }

    /**
     * Closing a socket that has unread bytes resets it, and a reset can overtake the last frame. So only the output is
     * shut, and the input is thrown away until the peer hangs up too.
     */
    @Override
    public void close() {
        if (state == State.DRAINING) {
            abort();
        } else if (state == State.OPEN) {
            state = State.CLOSED;
            socket.config().setAutoRead(true);
            pending.dropAfter(LINGER_MILLIS);
            long graceMillis = webSocket == null ? 0 : webSocket.graceMillis();
            if (graceMillis == 0) {
                sendCloseFrame();
            } else {
                Future<?> later = socket.eventLoop().schedule(this::sendCloseFrame, graceMillis, TimeUnit.MILLISECONDS);
                socket.closeFuture().addListener(_ -> later.cancel(false));
            }
        }
    }

    private void sendCloseFrame() {
        socket.writeAndFlush(webSocket == null ? Unpooled.EMPTY_BUFFER : webSocket.closeFrame())
                .addListener(_ -> pending.shutOutput());
    }

    @Override
    public void detach(Runnable then) {
        socket.deregister().addListener(_ -> then.run());
    }

    @Override
    public void attach(Executor loop, Runnable then) {
        inbound = INBOUND.get();
        ((EventLoop) loop).register(socket).addListener(registered -> {
            if (!registered.isSuccess() && receiver != null) {
                state = State.CLOSED;
                receiver.ended();
            }
            then.run();
        });
    }

    @Override
    public void abort() {
        state = State.CLOSED;
        pending.drop();
    }

    @Override
    public void loggedIn() {
        pending.loggedIn();
    }

    @Override
    public long acceptedAtNanos() {
        return pending.acceptedAtNanos();
    }

    @Override
    public String address() {
        return pending.client().getHostAddress();
    }
}
