package dev.stemcall.host.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.unix.Socket;
import io.netty.util.concurrent.FastThreadLocal;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Writes to a plain socket with one system call, past Netty's pipeline and buffer pool. One for each thread. */
final class DirectWriter {
    static final int MAX_BYTES = 64 * 1024;

    private static final FastThreadLocal<DirectWriter> OWN = new FastThreadLocal<>() {
        @Override
        protected DirectWriter initialValue() {
            return new DirectWriter();
        }
    };

    private final ByteBuffer memory = ByteBuffer.allocateDirect(MAX_BYTES);
    private final ByteBuf buffer = Unpooled.wrappedBuffer(memory);

    static DirectWriter ofThisThread() {
        return OWN.get();
    }

    ByteBuf begin() {
        return buffer.clear();
    }

    /** Returns whether the kernel took the whole buffer. If not, the rest is still readable in it. */
    boolean writeTo(Socket socket) {
        try {
            buffer.skipBytes(socket.send(memory, 0, buffer.writerIndex()));
        } catch (IOException broken) {
            // Netty's write of the same bytes fails too, and reports it.
            return false;
        }
        return !buffer.isReadable();
    }
}
