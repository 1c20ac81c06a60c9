package dev.stemcall.host.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;

/** A link whose socket carries the stream as it is. */
final class TcpLink extends SocketLink {
    TcpLink(PendingSocket pending) {
        super(pending);
    }

    @Override
    ByteBuffer wrap(byte[] bytes, int offset, int length, ByteBuffer out) {
        return out.put(bytes, offset, length);
    }

    @Override
    int wrappedSize(int length) {
        return length;
    }

    @Override
    void unwrap(byte[] bytes, int length) {
        deliver(bytes, length);
    }

    @Override
    ByteBuf closeFrame() {
        return Unpooled.EMPTY_BUFFER;
    }
}
