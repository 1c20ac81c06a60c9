package dev.stemcall.host.bus;

import dev.stemcall.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a mailbox has for one peer that the peer hasn't acknowledged. It belongs to the mailbox's thread. */
final class SendWindow {
    /** Under the 1,000 messages that Pulsar lets be outstanding before it drops some. */
    static final int WINDOW_PACKETS = 256;

    static final int WINDOW_BYTES = 2 << 20;

    private static final int PACKET_ROOM = Bus.MAX_MESSAGE_BYTES - PacketHeader.BYTES;
    private static final long FIRST_RETRY_MILLIS = 250;
    private static final long LAST_RETRY_MILLIS = 1000;
    private static final long NOT_WAITING = Long.MIN_VALUE;

    /** Publishes a packet's pieces under its number. */
    interface Transmitter {
        void transmit(long sequence, WireWriter pieces);
    }

    private final Transmitter transmitter;
    private final Deque<WireWriter> unsent = new ArrayDeque<>();

    /** Packets {@code acked + 1} to {@code sent}, each at its number modulo the window. */
    private final @Nullable WireWriter[] inFlight = new WireWriter[WINDOW_PACKETS];

    private long acked;
    private long sent;
    private long repaired;
    private long unackedBytes;
    private int inFlightBytes;
    private long waitingSinceMillis = NOT_WAITING;
    private long retryMillis = FIRST_RETRY_MILLIS;

    SendWindow(Transmitter transmitter) {
        this.transmitter = transmitter;
    }

    long unackedBytes() {
        return unackedBytes;
    }

    void add(byte[] message) {
        int offset = 0;
        do {
            WireWriter packet = unsent.peekLast();
            if (packet == null || packet.size() + Integer.BYTES >= PACKET_ROOM) {
                packet = new WireWriter();
                unsent.add(packet);
            }
            int length = Math.min(message.length - offset, PACKET_ROOM - packet.size() - Integer.BYTES);
            packet.int32(length << 1 | (offset + length < message.length ? 1 : 0))
                    .bytes(message, offset, length);
            offset += length;
            unackedBytes += Integer.BYTES + length;
        } while (offset < message.length);
    }

    /** Sends what the window has room for. The rest waits, and later messages join its last packet. */
    void flush() {
        while (!unsent.isEmpty() && sent - acked < WINDOW_PACKETS && inFlightBytes < WINDOW_BYTES) {
            WireWriter packet = unsent.remove();
            inFlight[slot(++sent)] = packet;
            inFlightBytes += packet.size();
            transmit(sent);
        }
    }

    void acknowledge(long ack, long afterGap) {
        if (ack < acked || ack > sent) {
            return;
        }
        while (acked < ack) {
            int size = packet(++acked).size();
            inFlight[slot(acked)] = null;
            inFlightBytes -= size;
            unackedBytes -= size;
            waitingSinceMillis = NOT_WAITING;
            retryMillis = FIRST_RETRY_MILLIS;
        }
        // Every later packet reports the same gap, but it is filled only once for each wait.
        repaired = Math.max(repaired, acked);
        while (repaired + 1 < afterGap && repaired < sent) {
            transmit(++repaired);
        }
    }

    /** After a silence it sends only the newest packet, which makes a live peer say what it lacks and spares a busy one. */
    void tick(long nowMillis) {
        if (acked == sent) {
            return;
        } else if (waitingSinceMillis == NOT_WAITING || nowMillis < waitingSinceMillis) {
            waitingSinceMillis = nowMillis;
        } else if (nowMillis - waitingSinceMillis >= retryMillis) {
            waitingSinceMillis = nowMillis;
            retryMillis = Math.min(retryMillis * 2, LAST_RETRY_MILLIS);
            repaired = acked;
            transmit(sent);
        }
    }

    private void transmit(long sequence) {
        transmitter.transmit(sequence, packet(sequence));
    }

    private WireWriter packet(long sequence) {
        return Objects.requireNonNull(inFlight[slot(sequence)]);
    }

    private static int slot(long sequence) {
        return (int) (sequence % WINDOW_PACKETS);
    }
}
