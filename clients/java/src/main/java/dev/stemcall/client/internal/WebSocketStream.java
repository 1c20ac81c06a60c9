package dev.stemcall.client.internal;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The stream inside a WebSocket's binary frames, passed on as it arrives. The JDK's own WebSocket is unsuitable: it loses the
 * end of a socket that breaks while a message is being delivered, and a resume would wait for the idle time.
 */
final class WebSocketStream implements ByteStream {
    private static final String HANDSHAKE_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final int MAX_RESPONSE_BYTES = 16 * 1024;
    /** Proxies limit the size of a message, and any slice of the stream will do. */
    private static final int MAX_MESSAGE_BYTES = 32 * 1024;

    private static final int CONTINUATION = 0;
    private static final int BINARY = 2;
    private static final int CLOSE = 8;
    private static final int PING = 9;
    private static final int PONG = 10;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] buffer = new byte[8 * 1024];
    private final ReentrantLock writing = new ReentrantLock();
    private final SocketStream socket;
    private final DataInputStream in;
    private long bytesLeftInFrame;

    private WebSocketStream(SocketStream socket, InputStream in) {
        this.socket = socket;
        this.in = new DataInputStream(new BufferedInputStream(in));
    }

    static ByteStream upgrade(SocketStream socket, URI uri) throws IOException {
        String key = Base64.getEncoder().encodeToString(random(16));
        String target = uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
        socket.write(String.join(
                "\r\n",
                "GET " + target + " HTTP/1.1",
                "Host: " + uri.getRawAuthority(),
                "Upgrade: websocket",
                "Connection: Upgrade",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: " + key,
                "",
                ""));
        WebSocketStream pipe = new WebSocketStream(socket, socket.input());
        String response = pipe.response();
        if (!response.startsWith("HTTP/1.1 101") || !response.contains(proofOf(key))) {
            String status = response.substring(0, response.indexOf('\r')).replaceAll("\\p{Cntrl}", "?");
            throw new IOException("the upgrade to WebSocket got " + status);
        }
        return pipe;
    }

    private String response() throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.indexOf("\r\n\r\n", text.length() - 4) < 0) {
            if (text.length() == MAX_RESPONSE_BYTES) {
                throw new IOException("the answer to the upgrade is not HTTP");
            }
            text.append((char) in.readUnsignedByte());
        }
        return text.toString();
    }

    private static String proofOf(String key) throws IOException {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-1")
                            .digest((key + HANDSHAKE_GUID).getBytes(StandardCharsets.US_ASCII)));
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(e);
        }
    }

    @Override
    public ByteBuffer read(int timeoutMillis) throws IOException {
        socket.setTimeout(timeoutMillis);
        while (bytesLeftInFrame == 0) {
            nextFrame();
        }
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, bytesLeftInFrame));
        if (count < 0) {
            throw new EOFException();
        }
        bytesLeftInFrame -= count;
        return ByteBuffer.wrap(buffer, 0, count);
    }

    private void nextFrame() throws IOException {
        int opcode = in.readUnsignedByte() & 0x7f;
        int brief = in.readUnsignedByte();
        long length = brief == 126 ? in.readUnsignedShort() : brief == 127 ? in.readLong() : brief;
        if ((opcode == BINARY || opcode == CONTINUATION) && brief <= 127 && length >= 0) {
            bytesLeftInFrame = length;
        } else if ((opcode == PING || opcode == PONG) && brief < 126) {
            in.readFully(buffer, 0, brief);
            // The reader must not wait behind a write; and a link that is being written to is plainly alive.
            if (opcode == PING && writing.tryLock()) {
                try {
                    send(PONG, buffer, 0, brief);
                } finally {
                    writing.unlock();
                }
            }
        } else {
            throw opcode == CLOSE ? new EOFException() : new IOException("a WebSocket frame is not binary");
        }
    }

    @Override
    public void write(byte[] bytes, int length) throws IOException {
        writing.lock();
        try {
            for (int at = 0; at < length; at += MAX_MESSAGE_BYTES) {
                send(BINARY, bytes, at, Math.min(MAX_MESSAGE_BYTES, length - at));
            }
        } finally {
            writing.unlock();
        }
    }

    private void send(int opcode, byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer frame = ByteBuffer.allocate(length + 8).put((byte) (0x80 | opcode));
        if (length < 126) {
            frame.put((byte) (0x80 | length));
        } else {
            frame.put((byte) (0x80 | 126)).putShort((short) length);
        }
        byte[] mask = random(4);
        frame.put(mask);
        for (int i = 0; i < length; i++) {
            frame.put((byte) (bytes[offset + i] ^ mask[i & 3]));
        }
        socket.write(frame.array(), frame.position());
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    @Override
    public void close() {
        socket.close();
    }
}
