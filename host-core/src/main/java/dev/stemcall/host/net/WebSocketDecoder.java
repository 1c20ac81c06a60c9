package dev.stemcall.host.net;

import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns a client's WebSocket frames (RFC 6455) into the stream that they carry, in place and as they arrive. Netty's
 * decoder would first gather each whole frame, whose size the peer chooses. It belongs to its link's thread.
 */
final class WebSocketDecoder {
    static final int FINAL = 0x80;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PONG = 10;
    static final int SIZE_16 = 126;

    /** Frames that carry none of the stream escape the limits on calls, so they have this one. */
    static final int MAX_IDLE_FRAMES_PER_SECOND = 1000;

    private static final int CONTINUATION = 0;
    private static final int TEXT = 1;
    private static final int PING = 9;
    private static final int SIZE_64 = 127;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** What the next byte is. */
    private enum Part {
        OPCODE,
        SIZE,
        LONG_SIZE,
        MASK,
        PAYLOAD
    }

    private Part part = Part.OPCODE;
    private int partBytesLeft;
    private int opcode;
    private long payloadBytesLeft;

    /** Rotated as bytes are used, so that its top byte is always the next one's. */
    private int mask;

    private boolean insideMessage;
    private byte @Nullable [] partialPing;
    private byte @Nullable [] ping;
    private @Nullable WebSocketCloseStatus ending;
    private int idleFrames;
    private long idleSinceNanos;

    /** Moves the stream's bytes to the front of the array, and gives their count. */
    int unmask(byte[] bytes, int length) {
        int read = 0;
        int written = 0;
        while (read < length && ending == null) {
            if (part != Part.PAYLOAD) {
                headerByte(bytes[read++] & 0xff);
                continue;
            }
            int count = (int) Math.min(payloadBytesLeft, length - read);
            if (opcode <= BINARY) {
                unmaskInto(bytes, written, bytes, read, count);
                written += count;
            } else if (partialPing != null) {
                unmaskInto(partialPing, partialPing.length - (int) payloadBytesLeft, bytes, read, count);
            }
            read += count;
            payloadBytesLeft -= count;
            endFrameIfWhole();
        }
        return written;
    }

    /** Why the stream has ended; null while it goes on. */
    @Nullable
    WebSocketCloseStatus ending() {
        return ending;
    }

    /** The payload of the latest ping that has not been taken. */
    byte @Nullable [] takePing() {
        byte[] latest = ping;
        ping = null;
        return latest;
    }

    private void headerByte(int value) {
        switch (part) {
            case OPCODE -> opcodeByte(value);
            case SIZE -> sizeByte(value);
            case LONG_SIZE -> {
                payloadBytesLeft = payloadBytesLeft << 8 | value;
                if (--partBytesLeft == 0) {
                    demand(payloadBytesLeft >= 0);
                    expect(Part.MASK, Integer.BYTES);
                }
            }
            default -> {
                mask = mask << 8 | value;
                if (--partBytesLeft == 0) {
                    startPayload();
                }
            }
        }
    }

    private void opcodeByte(int value) {
        boolean last = (value & FINAL) != 0;
        // The three reserved bits stay in, and make the opcode an unknown one.
        opcode = value & ~FINAL;
        switch (opcode) {
            case BINARY, CONTINUATION -> {
                demand(insideMessage == (opcode == CONTINUATION));
                insideMessage = !last;
            }
            case TEXT -> ending = WebSocketCloseStatus.INVALID_MESSAGE_TYPE;
            case CLOSE, PING, PONG -> demand(last);
            default -> demand(false);
        }
        part = Part.SIZE;
    }

    private void sizeByte(int value) {
        boolean masked = value >= 0x80;
        int size = value & 0x7f;
        demand(masked && (opcode <= BINARY || size < SIZE_16));
        if (size < SIZE_16) {
            payloadBytesLeft = size;
            expect(Part.MASK, Integer.BYTES);
        } else {
            expect(Part.LONG_SIZE, size == SIZE_64 ? Long.BYTES : Short.BYTES);
        }
    }

    private void startPayload() {
        part = Part.PAYLOAD;
        if (opcode > BINARY || payloadBytesLeft == 0) {
            countIdleFrame();
            partialPing = opcode == PING ? new byte[(int) payloadBytesLeft] : null;
            endFrameIfWhole();
        }
    }

    private void endFrameIfWhole() {
        if (payloadBytesLeft == 0) {
            part = Part.OPCODE;
            if (opcode == PING) {
                ping = partialPing;
            } else if (opcode == CLOSE) {
                ending = WebSocketCloseStatus.NORMAL_CLOSURE;
            }
        }
    }

    private void countIdleFrame() {
        long now = System.nanoTime();
        if (idleFrames == 0 || now - idleSinceNanos > TimeUnit.SECONDS.toNanos(1)) {
            idleFrames = 0;
            idleSinceNanos = now;
        }
        if (++idleFrames > MAX_IDLE_FRAMES_PER_SECOND) {
            ending = WebSocketCloseStatus.POLICY_VIOLATION;
        }
    }

    private void unmaskInto(byte[] target, int to, byte[] source, int from, int count) {
        long wide = (long) mask << 32 | Integer.toUnsignedLong(mask);
        int done = 0;
        for (; done <= count - Long.BYTES; done += Long.BYTES) {
            LONGS.set(target, to + done, (long) LONGS.get(source, from + done) ^ wide);
        }
        for (; done < count; done++) {
            mask = Integer.rotateLeft(mask, 8);
            target[to + done] = (byte) (source[from + done] ^ mask);
        }
    }

    private void expect(Part next, int bytes) {
        part = next;
        partBytesLeft = bytes;
    }

    private void demand(boolean rule) {
        if (!rule) {
            ending = WebSocketCloseStatus.PROTOCOL_ERROR;
        }
    }
}
