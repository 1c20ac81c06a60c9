package dev.stemcall.wire;

import java.util.Arrays;

/**
 * Cuts a byte stream into frames, however it was sliced. Whole frames are read where they lie; only an unfinished one is
 * kept, and it grows as its bytes arrive, never from the size that it claims. One thread at a time.
 */
public final class FrameSplitter {
    /** How much of a body {@link Listener#admit} sees: enough for a call id and a ticket. */
    public static final int HEAD_BYTES = 8;

    /** Receives frames. The reader that it is given is valid only during the call. */
    public interface Listener {
        /** False holds back the next frame until {@link FrameSplitter#drain} is called. */
        default boolean wantsFrames() {
            return true;
        }

        /** Sees a frame's kind and size before any more of it has to arrive, perhaps twice. Throws to end the stream. */
        void check(int kind, int size);

        /** Sees the start of a body once, and returns false to have the body skipped without being kept. */
        default boolean admit(int kind, int bodyBytes, WireReader head) {
            return true;
        }

        void frame(int kind, WireReader body);
    }

    private static final byte[] NOTHING = {};

    private final WireWriter kept = new WireWriter();
    private final WireReader reader = new WireReader(NOTHING);
    private int keptFrom;
    private int bytesToSkip;
    private boolean admitted;

    public int keptBytes() {
        return kept.size() - keptFrom;
    }

    /** The bytes that it has not delivered. With {@link #bytesToSkip}, they let another splitter go on from here. */
    public byte[] copyKept() {
        return Arrays.copyOfRange(kept.array(), keptFrom, kept.size());
    }

    /** What is left of a frame that is being skipped. */
    public int bytesToSkip() {
        return bytesToSkip;
    }

    public void skip(int bytes) {
        bytesToSkip = bytes;
    }

    /** The memory that it takes, which after a large frame may be far more than {@link #keptBytes}. */
    public int heldBytes() {
        return kept.array().length;
    }

    /** Releases the memory that is not in use, if that is most of it. Not to be called from the listener. */
    public void trim() {
        if (keptBytes() < heldBytes() / 2) {
            dropDelivered();
            kept.trim();
        }
    }

    private void dropDelivered() {
        if (keptFrom > 0) {
            kept.dropFirst(keptFrom);
            keptFrom = 0;
        }
    }

    /** Takes the next slice of the stream. Throws a Protocol {@link Failure} for a bad size. */
    public void feed(byte[] bytes, int offset, int length, Listener listener) {
        if (kept.size() == 0) {
            int stop = split(bytes, offset, offset + length, listener);
            kept.bytes(bytes, stop, offset + length - stop);
        } else {
            dropDelivered();
            kept.bytes(bytes, offset, length);
            drain(listener);
        }
    }

    /** Delivers the whole frames that were held back. Not to be called from the listener. */
    public void drain(Listener listener) {
        keptFrom = split(kept.array(), keptFrom, kept.size(), listener);
        if (keptFrom == kept.size()) {
            keptFrom = 0;
            kept.reset(256);
        }
    }

    private int split(byte[] bytes, int from, int end, Listener listener) {
        int at = from;
        while (at < end) {
            if (bytesToSkip > 0) {
                int skipped = Math.min(bytesToSkip, end - at);
                bytesToSkip -= skipped;
                at += skipped;
            } else {
                int next = listener.wantsFrames() ? next(bytes, at, end, listener) : at;
                if (next == at) {
                    break;
                }
                at = next;
            }
        }
        reader.over(NOTHING, 0, 0);
        return at;
    }

    /** Handles the frame at {@code start}, and returns where to go on, or {@code start} if more bytes are needed. */
    private int next(byte[] bytes, int start, int end, Listener listener) {
        int at = start;
        int size = 0;
        for (int shift = 0; ; shift += 7) {
            if (shift > 21) {
                throw new Failure(Code.PROTOCOL, "a frame's size takes more than four bytes");
            } else if (at == end) {
                return start;
            }
            size |= (bytes[at] & 0x7f) << shift;
            if (bytes[at++] >= 0) {
                break;
            }
        }
        if (size == 0) {
            throw new Failure(Code.PROTOCOL, "a frame's size is 0");
        } else if (at == end) {
            return start;
        }
        int kind = bytes[at++] & 0xff;
        int bodyBytes = size - 1;
        if (!admitted) {
            listener.check(kind, size);
            int headBytes = Math.min(bodyBytes, HEAD_BYTES);
            if (end - at < headBytes) {
                return start;
            } else if (!listener.admit(kind, bodyBytes, reader.over(bytes, at, at + headBytes))) {
                bytesToSkip = bodyBytes;
                return at;
            }
        }
        admitted = end - at < bodyBytes;
        if (admitted) {
            return start;
        }
        listener.frame(kind, reader.over(bytes, at, at + bodyBytes));
        return at + bodyBytes;
    }
}
