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

    private final PendingSocket pending;

    private ProxyHeader(PendingSocket pending) {
        this.pending = pending;
    }

    static void expect(ChannelPipeline pipeline, PendingSocket pending) {
        pipeline.addLast(new HAProxyMessageDecoder(MAX_EXTENSION_BYTES), new ProxyHeader(pending));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HAProxyMessage header) {
        // A proxy's own health checks name no client.
        String source = header.sourceAddress();
        InetAddress client = source == null ? null : NetUtil.createInetAddressFromIpAddressString(source);
        if (client == null || pending.forwardedFor(client)) {
            context.pipeline().remove(this);
        } else {
            pending.drop();
        }
    }
}
