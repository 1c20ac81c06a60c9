package dev.stemcall.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A little-endian cursor over bytes that it doesn't own. Reading past the end is a Malformed {@link Failure}. */
public final class WireReader {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static final int VARINT_BITS = 53;

    private byte[] bytes;
    private int position;
    private int end;

    public WireReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public WireReader(byte[] bytes, int position, int end) {
        this.bytes = bytes;
        this.position = position;
        this.end = end;
    }

    /** Points this reader at other bytes. */
    public WireReader over(byte[] source, int from, int to) {
        bytes = source;
        position = from;
        end = to;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    /** Goes back to an earlier {@link #position()}. */
    public WireReader rewind(int earlier) {
        position = earlier;
        return this;
    }

    public int remaining() {
        return end - position;
    }

    /** Passes over {@code length} bytes, and returns where they start. */
    public int skip(int length) {
        int start = position;
        if (length < 0 || length > end - start) {
            throw Failure.malformed("the payload is incomplete");
        }
        position = start + length;
        return start;
    }

    public int uint8() {
        return bytes[skip(1)] & 0xff;
    }

    public int int32() {
        return (int) INT.get(bytes, skip(4));
    }

    public long int64() {
        return (long) LONG.get(bytes, skip(8));
    }

    /** Reads unsigned LEB128, from 0 to 2^53-1. */
    public long varint() {
        long value = 0;
        for (int shift = 0; shift < VARINT_BITS; shift += 7) {
            int part = uint8();
            value |= (long) (part & 0x7f) << shift;
            if (part < 0x80 && value >>> VARINT_BITS == 0) {
                return value;
            }
        }
        throw Failure.malformed("a varint is over 2^53-1");
    }

    /** Reads an integer or an ident; a {@code uint64} keeps its bits. */
    public long integer(Scalar type) {
        return switch (type) {
            case INT8 -> bytes[skip(1)];
            case UINT8 -> uint8();
            case INT16 -> (short) SHORT.get(bytes, skip(2));
            case UINT16 -> (short) SHORT.get(bytes, skip(2)) & 0xffff;
            case INT32 -> int32();
            case UINT32 -> int32() & 0xffff_ffffL;
            default -> int64();
        };
    }

    /**
     * Reads a collection's count, and proves it against the bytes that remain.
     *
     * @param limit the call's MaxCollectionSize, or 0 for none
     */
    public int count(long minElementBytes, int limit) {
        int count = int32();
        if (count < 0) {
            throw Failure.malformed("a count is negative");
        } else if (count * minElementBytes > remaining()) {
            throw Failure.malformed("a count is more than the remaining bytes can hold");
        } else if (limit > 0 && count > limit) {
            throw new Failure(Code.TOO_LARGE, "a collection of " + count + " is over MaxCollectionSize " + limit);
        }
        return count;
    }

    /** Reads a {@code string}. Bad UTF-8 becomes U+FFFD here; refusing it is the validator's job. */
    public String string() {
        int length = count(1, 0);
        return new String(bytes, skip(length), length, StandardCharsets.UTF_8);
    }

    public byte[] copy(int length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    public void requireEnd() {
        if (position != end) {
            throw Failure.malformed("bytes are left over after the last value");
        }
    }
}
