package dev.stemcall.client.internal;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A byte stream to the host. One thread reads, one writes, and any may close it. */
interface ByteStream extends AutoCloseable {
    /**
     * Waits for bytes, which are valid until the next read. The end of the stream is an IOException like any other.
     *
     * @param timeoutMillis 0 to wait without end
     */
    ByteBuffer read(int timeoutMillis) throws IOException;

    void write(byte[] bytes, int length) throws IOException;

    @Override
    void close();
}
