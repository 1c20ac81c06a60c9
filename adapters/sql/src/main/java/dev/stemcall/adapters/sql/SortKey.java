package dev.stemcall.adapters.sql;

import java.nio.ByteBuffer;

/** An entry's place in a board: the better score first, and then the lower number. No two entries have the same. */
record SortKey(long score, long number) implements Comparable<SortKey> {
    static final SortKey FIRST = new SortKey(Long.MIN_VALUE, 0);

    static SortKey of(double score, boolean lowest, long number) {
        long bits = Double.doubleToLongBits(lowest ? score : -score);
        // The bits of negative doubles run backwards.
        return new SortKey(bits < 0 ? bits ^ Long.MAX_VALUE : bits, number);
    }

    static SortKey decode(byte[] column) {
        ByteBuffer bytes = ByteBuffer.wrap(column).position(Long.BYTES);
        return new SortKey(bytes.getLong() ^ Long.MIN_VALUE, bytes.getLong());
    }

    /** Bytes that sort by board, and then as the keys do. */
    byte[] encode(long board) {
        return ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(board)
                .putLong(score ^ Long.MIN_VALUE)
                .putLong(number)
                .array();
    }

    @Override
    public int compareTo(SortKey other) {
        return score != other.score ? Long.compare(score, other.score) : Long.compare(number, other.number);
    }
}
