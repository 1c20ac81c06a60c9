package dev.stemcall.host.bus;

import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Puts one peer's packets in order, and its messages together. It belongs to the mailbox's thread. */
final class ReceiveWindow {
    /** An acknowledgement waits for a packet to ride on, or for the next tick, until this part of a window has come. */
    private static final int ACKS_PER_WINDOW = 8;

    private final Consumer<byte[]> receiver;
    private final TreeMap<Long, byte[]> early = new TreeMap<>();
    private final WireWriter partial = new WireWriter();
    private long received;
    private int unackedPackets;
    private int unackedBytes;
    private boolean irregular;

    ReceiveWindow(Consumer<byte[]> receiver) {
        this.receiver = receiver;
    }

    void accept(long sequence, byte[] packet) {
        unackedPackets++;
        unackedBytes += packet.length;
        irregular |= sequence != received + 1 || !early.isEmpty();
        if (sequence == received + 1) {
            for (byte[] next = packet; next != null; next = early.remove(received + 1)) {
                received++;
                deliver(next);
            }
        } else if (sequence > received && sequence <= received + SendWindow.WINDOW_PACKETS) {
            early.put(sequence, packet);
        }
    }

    private void deliver(byte[] packet) {
        WireReader in = new WireReader(packet, PacketHeader.BYTES, packet.length);
        while (in.remaining() > 0) {
            int head = in.int32();
            int length = head >> 1;
            boolean last = (head & 1) == 0;
            if (last && partial.size() == 0) {
                receiver.accept(in.copy(length));
                continue;
            }
            partial.bytes(packet, in.skip(length), length);
            if (last) {
                byte[] message = partial.toBytes();
                partial.reset(0);
                receiver.accept(message);
            }
        }
    }

    boolean owesAck() {
        return unackedPackets > 0;
    }

    boolean owesAckNow() {
        return irregular
                || unackedPackets >= SendWindow.WINDOW_PACKETS / ACKS_PER_WINDOW
                || unackedBytes >= SendWindow.WINDOW_BYTES / ACKS_PER_WINDOW;
    }

    /** The envelope for a packet to this peer. Sending it settles what is owed. */
    PacketHeader envelope(long from, long sequence) {
        unackedPackets = 0;
        unackedBytes = 0;
        irregular = false;
        // In the middle of a delivery the next packet may be waiting here, which is no gap.
        long afterGap = early.isEmpty() || early.firstKey() == received + 1 ? 0 : early.firstKey();
        return new PacketHeader(from, sequence, received, afterGap);
    }
}
