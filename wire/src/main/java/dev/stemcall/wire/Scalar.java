package dev.stemcall.wire;

import java.util.Locale;

/** The built-in types that have no parts. */
public enum Scalar implements Type {
    BOOL(1, 0, 1),
    INT8(1, Byte.MIN_VALUE, Byte.MAX_VALUE),
    UINT8(1, 0, 0xff),
    INT16(2, Short.MIN_VALUE, Short.MAX_VALUE),
    UINT16(2, 0, 0xffff),
    INT32(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    UINT32(4, 0, 0xffff_ffffL),
    INT64(8, Long.MIN_VALUE, Long.MAX_VALUE),
    UINT64(8, 0, Long.MAX_VALUE),
    IDENT(8, 0, (1L << 53) - 1),
    FLOAT32(4, 0, 0),
    FLOAT64(8, 0, 0),
    STRING(4, 0, 0),
    HSTRING(8, 0, 0),
    ANY(4, 0, 0);

    private final int bytes;
    private final long min;
    private final long max;

    Scalar(int bytes, long min, long max) {
        this.bytes = bytes;
        this.min = min;
        this.max = max;
    }

    @Override
    public int minBytes() {
        return bytes;
    }

    @Override
    public boolean fixedSize() {
        return this != STRING && this != ANY;
    }

    /** Whether this is one of the eight sized integers; {@code ident} and {@code bool} are not. */
    public boolean isInteger() {
        return compareTo(INT8) >= 0 && compareTo(UINT64) <= 0;
    }

    public boolean isFloat() {
        return this == FLOAT32 || this == FLOAT64;
    }

    /** The least value of an integer or an ident. */
    public long min() {
        return min;
    }

    /** The greatest value of an integer or an ident that a {@code long} holds. */
    public long max() {
        return max;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
