package dev.stemcall.host.net;

import io.netty.channel.unix.Buffer;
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

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(MAX_BYTES);
    private final long address = Buffer.memoryAddress(buffer);

    static DirectWriter ofThisThread() {
        return OWN.get();
    }

    ByteBuffer begin() {
        return buffer.clear();
    }

    /** Sends what has been put into the buffer. Returns the buffer, in which what the kernel didn't take remains. */
    ByteBuffer writeTo(Socket socket) {
        buffer.flip();
        try {
            return buffer.position(socket.sendAddress(address, 0, buffer.limit()));
        } catch (IOException broken) {
            // Netty's write of the same bytes fails too, and reports it.
            return buffer;
        }
    }
}
