package dev.stemcall.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing little-endian buffer, and the frames in it. One thread at a time. */
public final class WireWriter {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] EMPTY = {};

    private byte[] bytes = EMPTY;
    private int size;

    /** The buffer itself, valid up to {@link #size()} and until the next write. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** Forgets everything written after the first {@code length} bytes. */
    public WireWriter truncate(int length) {
        size = length;
        return this;
    }

    /** Empties the buffer, and releases its memory if that is more than {@code keepBytes}. */
    public WireWriter reset(int keepBytes) {
        size = 0;
        if (bytes.length > keepBytes) {
            bytes = EMPTY;
        }
        return this;
    }

    /** Releases the memory that is not in use, if that is most of it. */
    public void trim() {
        if (size < bytes.length / 2) {
            bytes = toBytes();
        }
    }

    /** Forgets the first {@code length} bytes. */
    public void dropFirst(int length) {
        size -= length;
        System.arraycopy(bytes, length, bytes, 0, size);
    }

    /** Adds {@code length} bytes for the caller to fill, and returns where they start. */
    public int reserve(int length) {
        int start = size;
        if (length > bytes.length - start) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(start, length), Math.max(64, bytes.length * 2)));
        }
        size = start + length;
        return start;
    }

    public WireWriter int8(int value) {
        int at = reserve(1);
        bytes[at] = (byte) value;
        return this;
    }

    public WireWriter int16(int value) {
        int at = reserve(2);
        SHORT.set(bytes, at, (short) value);
        return this;
    }

    public WireWriter int32(int value) {
        return setInt32(reserve(4), value);
    }

    public WireWriter setInt32(int at, int value) {
        INT.set(bytes, at, value);
        return this;
    }

    public WireWriter int64(long value) {
        int at = reserve(8);
        LONG.set(bytes, at, value);
        return this;
    }

    /** Writes unsigned LEB128. The value must be from 0 to 2^53-1, so that every client holds it exactly. */
    public WireWriter varint(long value) {
        if (value >>> WireReader.VARINT_BITS != 0) {
            throw new IllegalArgumentException(value + " is outside the range of a varint, 0 to 2^53-1");
        }
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            int8((int) rest | 0x80);
        }
        return int8((int) rest);
    }

    public WireWriter bytes(byte[] source) {
        return bytes(source, 0, source.length);
    }

    public WireWriter bytes(byte[] source, int offset, int length) {
        int at = reserve(length);
        System.arraycopy(source, offset, bytes, at, length);
        return this;
    }

    /** Writes any text as a valid {@code string}: NUL and half a surrogate pair become U+FFFD. */
    public WireWriter string(String text) {
        byte[] utf8 = Text.wellFormed(text).replace('\0', Text.REPLACEMENT).getBytes(StandardCharsets.UTF_8);
        return int32(utf8.length).bytes(utf8);
    }

    /** Starts a frame, and returns what {@link #endFrame} needs once the body is written. */
    public int beginFrame(int kind) {
        int start = reserve(2);
        bytes[start + 1] = (byte) kind;
        return start;
    }

    /** Puts the frame's size in front. One byte was left for it, so only a large frame is moved. */
    public WireWriter endFrame(int start) {
        int length = size - start - 1;
        int at = start;
        if (length >= 0x80) {
            int extra = (31 - Integer.numberOfLeadingZeros(length)) / 7;
            reserve(extra);
            System.arraycopy(bytes, start + 1, bytes, start + 1 + extra, length);
            for (; length >= 0x80; length >>>= 7) {
                bytes[at++] = (byte) (length | 0x80);
            }
        }
        bytes[at] = (byte) length;
        return this;
    }

    public WireWriter failFrame(int callId, int ticket, Code code, String reason) {
        int start = beginFrame(FrameKind.FAIL);
        return int32(callId)
                .int32(ticket)
                .int8(code.number())
                .string(Text.reason(reason))
                .endFrame(start);
    }

    public WireWriter closeFrame(Code code, String reason) {
        int start = beginFrame(FrameKind.CLOSE);
        return int8(code.number()).string(Text.reason(reason)).endFrame(start);
    }

    /** A frame whose body is eight bytes: Ping, Pong, Ack or Vanish. */
    public WireWriter int64Frame(int kind, long body) {
        int start = beginFrame(kind);
        return int64(body).endFrame(start);
    }
}
