package dev.stemcall.host.bus;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireWriter;
import io.netty.util.collection.LongObjectHashMap;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's messages to and from the others. Between two nodes each arrives exactly once and in order, whatever the bus
 * loses, repeats or reorders, until one of them forgets the other. A node's id must never be used by a second mailbox.
 *
 * <p>Once made, it belongs to the executor's thread, where it calls the receiver too. It has no thread, clock or I/O of
 * its own.
 */
public final class Mailbox implements AutoCloseable {
    /** The most that may wait for one peer, and so the largest message. Hold senders back well before it. */
    public static final int MAX_UNACKED_BYTES = 64 << 20;

    /** How often {@link #tick} should be called. */
    public static final long TICK_MILLIS = 50;

    private static final Logger LOG = LoggerFactory.getLogger(Mailbox.class);

    /** Takes the messages that arrive. It may call the mailbox, and owns the array. */
    public interface Receiver {
        void receive(long fromNode, byte[] message);
    }

    private final long self;
    private final Bus bus;
    private final Receiver receiver;
    private final Bus.Subscription subscription;
    private final LongObjectHashMap<Peer> peers = new LongObjectHashMap<>();
    private final Set<Long> forgotten = new HashSet<>();
    private final Queue<Peer> toFlush = new ArrayDeque<>();
    private String lastComplaint = "";
    private boolean closed;

    /** The executor must queue its tasks, and never run one inside {@code execute}. */
    public Mailbox(long self, Bus bus, Executor executor, Receiver receiver) {
        this.self = self;
        this.bus = bus;
        this.receiver = receiver;
        subscription = bus.subscribe(subject(self), new PacketQueue(executor, this::accept, this::flush));
    }

    private static String subject(long node) {
        return "node." + node;
    }

    /**
     * Copies the message, to leave at the next {@link #flush}.
     *
     * @throws Failure Unavailable, with nothing queued, if the node was forgotten or the message would take it over
     *     {@link #MAX_UNACKED_BYTES}
     */
    public void send(long toNode, byte[] message) {
        Peer peer = peer(toNode);
        if (peer == null) {
            throw new Failure(Code.UNAVAILABLE, "node " + toNode + " is gone");
        } else if (peer.outbox.unackedBytes() + message.length > MAX_UNACKED_BYTES) {
            throw new Failure(Code.UNAVAILABLE, "over " + MAX_UNACKED_BYTES + " bytes would wait for node " + toNode);
        }
        peer.outbox.add(message);
        peer.flushLater();
    }

    /** Publishes what was sent: one packet a peer, unless it is too much for one. Cheap when there is nothing. */
    public void flush() {
        for (Peer peer = toFlush.poll(); peer != null; peer = toFlush.poll()) {
            peer.listed = false;
            peer.outbox.flush();
            if (peer.inbox.owesAckNow()) {
                peer.acknowledge();
            }
        }
    }

    /** Flushes, acknowledges what has come, and repairs what has gone unanswered. */
    public void tick(long nowMillis) {
        flush();
        for (Peer peer : peers.values()) {
            peer.outbox.tick(nowMillis);
            if (peer.inbox.owesAck()) {
                peer.acknowledge();
            }
        }
    }

    /** Drops what waits for a dead node. Nothing more is delivered from it, ever. */
    public void forget(long node) {
        forgotten.add(node);
        Peer peer = peers.remove(node);
        if (peer != null) {
            peer.gone = true;
            toFlush.remove(peer);
        }
    }

    /** What was sent to the node and is not yet known to have reached its receiver, with four bytes for each message. */
    public long unackedBytes(long node) {
        Peer peer = peers.get(node);
        return peer == null ? 0 : peer.outbox.unackedBytes();
    }

    /** Flushes once and forgets everyone. To lose nothing, first wait until no bytes are unacknowledged. */
    @Override
    public void close() {
        flush();
        for (Peer peer : List.copyOf(peers.values())) {
            peer.acknowledge();
            forget(peer.node);
        }
        closed = true;
        subscription.close();
    }

    private void accept(byte[] packet) {
        PacketHeader envelope;
        try {
            envelope = PacketHeader.read(packet);
        } catch (Failure unreadable) {
            if (!unreadable.reason().equals(lastComplaint)) {
                lastComplaint = unreadable.reason();
                LOG.error("node {} can't read a packet from the bus: {}", self, lastComplaint);
            }
            return;
        }
        Peer peer = peer(envelope.from());
        if (peer != null) {
            peer.outbox.acknowledge(envelope.ack(), envelope.afterGap());
            if (envelope.sequence() != 0) {
                peer.inbox.accept(envelope.sequence(), packet);
            }
            peer.flushLater();
        }
    }

    private @Nullable Peer peer(long node) {
        Peer peer = peers.get(node);
        if (peer == null && !closed && !forgotten.contains(node)) {
            peer = new Peer(node);
            peers.put(node, peer);
        }
        return peer;
    }

    /** Both directions between this node and one other. */
    private final class Peer {
        final long node;
        final String subject;
        final SendWindow outbox = new SendWindow(this::transmit);
        final ReceiveWindow inbox = new ReceiveWindow(this::deliver);
        boolean listed;
        boolean gone;

        Peer(long node) {
            this.node = node;
            subject = subject(node);
        }

        void flushLater() {
            if (!listed && !gone) {
                listed = true;
                toFlush.add(this);
            }
        }

        void acknowledge() {
            transmit(0, new WireWriter());
        }

        private void transmit(long sequence, WireWriter pieces) {
            bus.publish(subject, inbox.envelope(self, sequence).around(pieces));
        }

        private void deliver(byte[] message) {
            try {
                if (!gone) {
                    receiver.receive(node, message);
                }
            } catch (RuntimeException error) {
                LOG.error("node {} failed on a message from node {}", self, node, error);
            }
        }
    }
}
