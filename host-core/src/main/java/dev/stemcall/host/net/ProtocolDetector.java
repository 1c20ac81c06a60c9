package dev.stemcall.host.net;

import dev.stemcall.wire.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;

/** Tells plain TCP from HTTP by a socket's first four bytes. It belongs to the socket's thread. */
final class ProtocolDetector extends ByteToMessageDecoder {
    private static final int TCP = intOf(Protocol.TCP_GREETING);
    private static final byte TLS_HANDSHAKE = 0x16;
    private static final byte PROXY_VERSION_2 = '\r';
    private static final int PROXY_VERSION_1 = intOf("PROX");
    private static final String UNEXPECTED_PROXY =
            "it sent a PROXY header, which needs listen.proxy_protocol and its address in listen.proxies";

    private final PendingSocket pending;
    private final Lag lag;
    private final Supplier<HttpHandler> http;

    ProtocolDetector(PendingSocket pending, Lag lag, Supplier<HttpHandler> http) {
        this.lag = lag;
        this.pending = pending;
        this.http = http;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        byte first = in.getByte(in.readerIndex());
        if (first == TLS_HANDSHAKE) {
            reject(in, "it uses TLS, but listen.tls_certificate_file is not set");
        } else if (first == PROXY_VERSION_2) {
            reject(in, UNEXPECTED_PROXY);
        } else if (first < 'A' || first > 'Z') {
            in.skipBytes(in.readableBytes());
            pending.drop();
        } else if (in.readableBytes() >= Integer.BYTES) {
            choose(context, in);
        }
    }

    private void choose(ChannelHandlerContext context, ByteBuf in) {
        if (in.getInt(in.readerIndex()) == TCP) {
            in.skipBytes(Integer.BYTES);
            pending.become(SocketLink.overTcp(pending), lag, this);
        } else if (in.getInt(in.readerIndex()) == PROXY_VERSION_1) {
            reject(in, UNEXPECTED_PROXY);
        } else {
            http.get().addTo(context.pipeline());
            context.pipeline().remove(this);
        }
    }

    private void reject(ByteBuf in, String reason) {
        in.skipBytes(in.readableBytes());
        pending.logRefusal(reason);
        pending.drop();
    }

    private static int intOf(String letters) {
        return ByteBuffer.wrap(letters.getBytes(StandardCharsets.US_ASCII)).getInt();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        SocketFaults.log(pending, cause);
        pending.drop();
    }
}
