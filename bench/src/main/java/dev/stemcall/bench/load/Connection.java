package dev.stemcall.bench.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One client's socket. It belongs to its crowd's thread. */
public final class Connection {
    private static final byte[] NOTHING = {};

    final int index;
    private final Crowd crowd;
    private final SocketChannel channel;
    private Dialect.@Nullable Reader reader;
    private boolean webSocket;
    private byte[] unfinished = NOTHING;

    Connection(Crowd crowd, int index, SocketChannel channel) {
        this.crowd = crowd;
        this.index = index;
        this.channel = channel;
    }

    void open(int port, @Nullable String path) {
        webSocket = path != null;
        if (!webSocket) {
            reader = crowd.dialect().greet(this);
            return;
        }
        send(String.join(
                        "\r\n",
                        "GET " + path + " HTTP/1.1",
                        "Host: 127.0.0.1:" + port,
                        "Connection: Upgrade",
                        "Upgrade: websocket",
                        "Sec-WebSocket-Version: 13",
                        "Sec-WebSocket-Key: c3RlbWNhbGwgYmVuY2ggIQ==",
                        "\r\n")
                .getBytes(StandardCharsets.US_ASCII));
    }

    void joined() {
        crowd.joined();
    }

    void replied(int number) {
        crowd.listener().replied(this, number);
    }

    void send(byte[] bytes) {
        send(ByteBuffer.wrap(bytes));
    }

    void send(ByteBuffer bytes) {
        try {
            channel.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (bytes.hasRemaining()) {
            throw new IllegalStateException("the server has stopped reading");
        }
    }

    /** Reads once, through a buffer over bytes that all connections share, and hands on the messages that are whole. Returns how much it read. */
    int read(ByteBuffer buffer, byte[] bytes) {
        try {
            if (channel.read(buffer.clear().put(unfinished)) < 0) {
                throw new IllegalStateException("the server hung up");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int end = buffer.position();
        int count = end - unfinished.length;
        int at = reader == null ? readUpgrade(bytes, end) : 0;
        if (reader != null && webSocket) {
            at = readMessages(reader, bytes, at, end);
        } else if (reader != null) {
            reader.message(bytes, 0, end);
            at = end;
        }
        unfinished = at == end ? NOTHING : Arrays.copyOfRange(bytes, at, end);
        return count;
    }

    void close() throws IOException {
        channel.close();
    }

    private int readUpgrade(byte[] bytes, int end) {
        String response = new String(bytes, 0, end, StandardCharsets.ISO_8859_1);
        int blankLine = response.indexOf("\r\n\r\n");
        if (blankLine < 0) {
            return 0;
        } else if (!response.startsWith("HTTP/1.1 101")) {
            throw new IllegalStateException("the server refused the upgrade: " + response);
        }
        reader = crowd.dialect().greet(this);
        return blankLine + 4;
    }

    private static int readMessages(Dialect.Reader reader, byte[] bytes, int from, int end) {
        int at = from;
        while (end - at >= 2) {
            int opcode = bytes[at] & 0x0f;
            int length = bytes[at + 1];
            int payload = at + (length == 127 ? 10 : length == 126 ? 4 : 2);
            if (opcode == Messages.CLOSE) {
                throw new IllegalStateException("the server closed the WebSocket");
            } else if (payload > end) {
                break;
            } else if (length >= 126) {
                length = 0;
                for (int i = at + 2; i < payload; i++) {
                    length = (length << 8) | (bytes[i] & 0xff);
                }
            }
            int next = payload + length;
            if (next > end) {
                break;
            } else if (opcode < Messages.CLOSE) {
                reader.message(bytes, payload, next);
            }
            at = next;
        }
        return at;
    }
}
