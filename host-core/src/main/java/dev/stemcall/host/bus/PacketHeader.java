package dev.stemcall.host.bus;

import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The head of a packet between two mailboxes. Pieces of messages follow it, each an {@code int32} (its length times two,
 * plus one if the message goes on in the next piece) and its bytes.
 *
 * @param sequence counts the packets from this sender to this receiver, from 1; 0 if it only acknowledges
 * @param ack the sender has every packet of the other direction up to this one
 * @param afterGap the next one that it has, if it has a later one; otherwise 0
 */
record PacketHeader(long from, long sequence, long ack, long afterGap) {
    static final int VERSION = 2;
    static final int BYTES = 1 + 4 * Long.BYTES;

    byte[] around(WireWriter pieces) {
        return ByteBuffer.allocate(BYTES + pieces.size())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) VERSION)
                .putLong(from)
                .putLong(sequence)
                .putLong(ack)
                .putLong(afterGap)
                .put(pieces.array(), 0, pieces.size())
                .array();
    }

    /** Checks the whole packet, so that none is ever taken in part. Throws a {@link Failure}. */
    static PacketHeader read(byte[] packet) {
        WireReader in = new WireReader(packet);
        int version = in.uint8();
        if (version != VERSION) {
            throw Failure.malformed("its envelope has version " + version + ", and this node reads only " + VERSION);
        }
        PacketHeader envelope = new PacketHeader(in.int64(), in.int64(), in.int64(), in.int64());
        while (in.remaining() > 0) {
            in.skip(in.int32() >> 1);
        }
        return envelope;
    }
}
