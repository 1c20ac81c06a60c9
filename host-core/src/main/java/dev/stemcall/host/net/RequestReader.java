package dev.stemcall.host.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads a request's body into its exchange, and writes the answer. The socket's first deadline runs until the body is
 * complete, which ends a slow sender. It belongs to the socket's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A socket that takes no answer meets its deadline.
final class RequestReader extends ChannelInboundHandlerAdapter {
    /** Each part costs the node a little, so a body may have only so many tiny ones. */
    private static final int MAX_SMALL_PARTS = 4096;

    private static final int SMALL_PART_BYTES = 64;

    /** How much is read and thrown away after the request, so that the sender gets to read the answer. */
    private static final int MAX_DISCARDED_BYTES = 1024 * 1024;

    private final PendingSocket pending;
    private final HttpRequest head;
    private final @Nullable String allowedOrigin;
    private final long writeMillis;

    /** Null unless the body is being read. */
    private RequestHandler.@Nullable IncomingRequest exchange;

    private int smallParts;
    private long discardedBytes;

    RequestReader(PendingSocket pending, HttpRequest head, @Nullable String allowedOrigin, long writeMillis) {
        this.pending = pending;
        this.head = head;
        this.allowedOrigin = allowedOrigin;
        this.writeMillis = writeMillis;
    }

    void read(RequestHandler.IncomingRequest opened) {
        exchange = opened;
        if (HttpUtil.is100ContinueExpected(head)) {
            pending.socket()
                    .writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    void refuse(HttpRefusal refusal) {
        abandon();
        stopDecoding();
        respond(refusal.response(), SocketLink.LINGER_MILLIS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (exchange != null && message instanceof HttpContent part) {
                take(exchange, part);
            } else if (message instanceof ByteBuf rest) {
                discardedBytes += rest.readableBytes();
                context.channel().config().setAutoRead(discardedBytes <= MAX_DISCARDED_BYTES);
            }
        } catch (HttpRefusal refusal) {
            refuse(refusal);
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    private void take(RequestHandler.IncomingRequest reading, HttpContent part) {
        if (part.decoderResult().isFailure()
                || (part.content().readableBytes() < SMALL_PART_BYTES && ++smallParts > MAX_SMALL_PARTS)) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The body is malformed, or comes in too many parts.");
        }
        reading.append(part.content());
        if (part instanceof LastHttpContent) {
            exchange = null;
            stopDecoding();
            pending.awaitAnswer();
            reading.finish()
                    .thenAcceptAsync(
                            response -> respond(response, writeMillis),
                            pending.socket().eventLoop());
        }
    }

    private void stopDecoding() {
        pending.socket().pipeline().remove(HttpRequestDecoder.class);
    }

    /** Closing a socket that has unread bytes would reset it and lose the answer, so the client hangs up first. */
    private void respond(FullHttpResponse response, long millis) {
        response.headers().add(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN);
        if (allowedOrigin != null && !response.headers().contains(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN)) {
            response.headers().set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, allowedOrigin);
        }
        if (head.method().equals(HttpMethod.HEAD)) {
            response.content().clear();
        }
        pending.dropAfter(millis);
        pending.socket().writeAndFlush(response).addListener(_ -> pending.shutOutput());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        abandon();
    }

    private void abandon() {
        if (exchange != null) {
            exchange.abandon();
            exchange = null;
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        SocketFaults.log(pending, cause);
        pending.drop();
    }
}
