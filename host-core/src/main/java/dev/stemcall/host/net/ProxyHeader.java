package dev.stemcall.host.net;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.util.NetUtil;
import java.net.InetAddress;

/** Reads the PROXY protocol header, version 1 or 2, that a listed proxy puts before its client's bytes. */
final class ProxyHeader extends SimpleChannelInboundHandler<HAProxyMessage> {
    private static final int MAX_EXTENSION_BYTES = 4096;

    private final PendingSocket visitor;

    private ProxyHeader(PendingSocket visitor) {
        this.visitor = visitor;
    }

    static void expect(ChannelPipeline pipeline, PendingSocket visitor) {
        pipeline.addLast(new HAProxyMessageDecoder(MAX_EXTENSION_BYTES), new ProxyHeader(visitor));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HAProxyMessage header) {
        // A proxy's own health checks name no client.
        String source = header.sourceAddress();
        InetAddress client = source == null ? null : NetUtil.createInetAddressFromIpAddressString(source);
        if (client == null || visitor.forwardedFor(client)) {
            context.pipeline().remove(this);
        } else {
            visitor.drop();
        }
    }
}
