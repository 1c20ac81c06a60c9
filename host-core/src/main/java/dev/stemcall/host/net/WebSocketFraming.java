package dev.stemcall.host.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Carries one link's stream in binary WebSocket messages. It belongs to its node's thread. */
final class WebSocketFraming {
    /** Godot's client breaks on messages above 64 KiB. */
    static final int MAX_MESSAGE_BYTES = 32 * 1024;

    /** Godot's client throws away the messages that it reads in one poll with the close, such as a kick's reason. */
    private static final long GRACE_MILLIS = 1000;

    private static final int MAX_HEADER_BYTES = 4;

    private final WebSocketDecoder unmasker = new WebSocketDecoder();
    private final SocketLink link;
    private boolean pongUnsent;

    WebSocketFraming(SocketLink link) {
        this.link = link;
    }

    /** The most that {@link #wrap} appends. */
    static int wrappedSize(int length) {
        return length + Math.ceilDiv(length, MAX_MESSAGE_BYTES) * MAX_HEADER_BYTES;
    }

    /** Appends a slice of the stream to a buffer, as it goes on the wire. */
    static ByteBuffer wrap(byte[] bytes, int offset, int length, ByteBuffer out) {
        for (int done = 0; done < length; done += MAX_MESSAGE_BYTES) {
            int size = Math.min(MAX_MESSAGE_BYTES, length - done);
            header(out, WebSocketDecoder.BINARY, size).put(bytes, offset + done, size);
        }
        return out;
    }

    /** Takes bytes off the wire, and has the link deliver the stream in them. It overwrites them. */
    void unwrap(byte[] bytes, int length) {
        link.deliver(bytes, unmasker.unmask(bytes, length));
        if (unmasker.ending() != null) {
            link.close();
        } else {
            answerPing();
        }
    }

    /** How long the peer has to hang up first, between the end of the stream and the {@link #closeFrame}. */
    long graceMillis() {
        return unmasker.ending() == null ? GRACE_MILLIS : 0;
    }

    ByteBuf closeFrame() {
        WebSocketCloseStatus status =
                Objects.requireNonNullElse(unmasker.ending(), WebSocketCloseStatus.NORMAL_CLOSURE);
        return controlFrame(WebSocketDecoder.CLOSE, new byte[] {(byte) (status.code() >> 8), (byte) status.code()});
    }

    /** Only the latest ping needs an answer (RFC 6455, 5.5.3), so a peer that never reads has one pong waiting. */
    private void answerPing() {
        byte[] ping = pongUnsent || !link.isOpen() ? null : unmasker.takePing();
        if (ping != null) {
            pongUnsent = true;
            link.socket.writeAndFlush(controlFrame(WebSocketDecoder.PONG, ping)).addListener(_ -> {
                pongUnsent = false;
                answerPing();
            });
            link.watchUnsent();
        }
    }

    private static ByteBuf controlFrame(int opcode, byte[] body) {
        ByteBuffer frame = ByteBuffer.allocate(MAX_HEADER_BYTES + body.length);
        return Unpooled.wrappedBuffer(
                header(frame, opcode, body.length).put(body).flip());
    }

    private static ByteBuffer header(ByteBuffer out, int opcode, int size) {
        int first = (WebSocketDecoder.FINAL | opcode) << 8;
        return size < WebSocketDecoder.SIZE_16
                ? out.putShort((short) (first | size))
                : out.putInt((first | WebSocketDecoder.SIZE_16) << 16 | size);
    }
}
