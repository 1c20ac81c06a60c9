package dev.stemcall.host.net;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Takes a socket's one HTTP request, and makes the socket a WebSocket or hands it to a route or to
 * {@link Pages}. With one request to a socket, a client has nothing to queue up. It belongs to the socket's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A socket that takes no answer meets its deadline.
final class HttpHandler extends SimpleChannelInboundHandler<HttpObject> {
    /** Room for the cookies that a browser sends along. */
    static final int MAX_HEADER_BYTES = 16 * 1024;

    private static final String WEBSOCKET_PATH = "/ws";

    private final HttpRequestDecoder decoder =
            new HttpRequestDecoder(new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES));
    private final HttpResponseEncoder encoder = new HttpResponseEncoder();
    private final PendingSocket pending;
    private final Site site;
    private final Origins origins;
    private final Pages pages;
    private final @Nullable Proxies forwarders;

    private boolean answering;
    private Lag lag = Lag.NONE;

    /** The answer to an upgrade, which waits for the decoder to reach the request's end. */
    private @Nullable FullHttpResponse handshake;

    /** The forwarders are null unless the peer is a proxy that names its client in a header. */
    HttpHandler(PendingSocket pending, Site site, Origins origins, Pages pages, @Nullable Proxies forwarders) {
        this.site = site;
        this.pending = pending;
        this.origins = origins;
        this.pages = pages;
        this.forwarders = forwarders;
    }

    void addTo(ChannelPipeline pipeline) {
        pipeline.addLast(decoder, encoder, this);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (message instanceof HttpRequest request && !answering) {
            answering = true;
            try {
                route(request);
            } catch (HttpRefusal refusal) {
                if (refusal.isForbidden()) {
                    pending.logRefusal(String.valueOf(refusal.getMessage()));
                }
                Responses.sendAndClose(context.channel(), refusal.response());
            }
        } else if (message instanceof LastHttpContent && handshake != null) {
            context.writeAndFlush(handshake);
            pending.become(SocketLink.overWebSocket(pending), lag, this, encoder, decoder);
        } else if (!(message instanceof LastHttpContent)) {
            // Whatever follows the one request is not worth a node's time.
            context.channel().config().setAutoRead(false);
        }
    }

    private void route(HttpRequest request) {
        HttpHeaders headers = request.headers();
        String path = Requests.path(request);
        origins.checkHost(headers);
        InetAddress client = forwarders == null ? null : forwarders.client(headers);
        if (client != null && !pending.forwardedFor(client)) {
            throw new HttpRefusal(HttpResponseStatus.TOO_MANY_REQUESTS, "This address has too many connections.");
        }
        if (path.equals(GuestCookie.PATH)) {
            Responses.sendAndClose(pending.socket(), GuestCookie.answer(request));
            return;
        }
        if (!path.equals(WEBSOCKET_PATH) && passToRoute(request)) {
            return;
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            throw new HttpRefusal(HttpResponseStatus.METHOD_NOT_ALLOWED, "No route has this method and path.");
        }
        if (HttpUtil.getContentLength(request, 0L) != 0 || HttpUtil.isTransferEncodingChunked(request)) {
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The request must have no body.");
        }
        if (!path.equals(WEBSOCKET_PATH)) {
            pages.serve(pending.socket(), request, path, origins.allows(headers));
            pending.becomePage();
        } else if (origins.allows(headers)) {
            lag = site.development() ? site.lag().orAsAskedIn(request.uri()) : site.lag();
            handshake = new Handshaker().answer(request);
        } else {
            throw new HttpRefusal(HttpResponseStatus.FORBIDDEN, "This origin is not in listen.origins.");
        }
    }

    private boolean passToRoute(HttpRequest request) {
        try {
            RequestHandler.IncomingRequest exchange = site.routes().open(request, pending.client());
            if (exchange == null) {
                return false;
            }
            becomeReader(request).read(exchange);
        } catch (HttpRefusal refusal) {
            becomeReader(request).refuse(refusal);
        }
        return true;
    }

    private RequestReader becomeReader(HttpRequest request) {
        String origin = origins.allows(request.headers()) ? request.headers().get(HttpHeaderNames.ORIGIN) : null;
        RequestReader reader = new RequestReader(pending, request, origin, pages.patienceMillis());
        pending.socket().pipeline().replace(this, null, reader);
        return reader;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        SocketFaults.log(pending, cause);
        pending.drop();
    }

    /** Netty's handshake, without the frame codec that it would install. */
    private static final class Handshaker extends WebSocketServerHandshaker13 {
        Handshaker() {
            super(WEBSOCKET_PATH, null, false, 0);
        }

        FullHttpResponse answer(HttpRequest request) {
            HttpHeaders headers = request.headers();
            try {
                if (version().toHttpHeaderValue().equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
                    FullHttpRequest whole = new DefaultFullHttpRequest(
                            request.protocolVersion(),
                            request.method(),
                            request.uri(),
                            Unpooled.EMPTY_BUFFER,
                            headers,
                            EmptyHttpHeaders.INSTANCE);
                    return newHandshakeResponse(whole, null);
                }
            } catch (WebSocketServerHandshakeException e) {
                throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The WebSocket handshake is incomplete.");
            }
            throw new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "This path accepts only WebSocket version 13.");
        }
    }
}
