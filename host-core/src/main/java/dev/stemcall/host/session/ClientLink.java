package dev.stemcall.host.session;

import dev.stemcall.host.net.Link;
import dev.stemcall.wire.WireWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A link whose bytes can be redirected to another receiver, as when its session goes to another node. */
public final class ClientLink implements Link, Link.Receiver {
    private static final Receiver NOBODY = new Receiver() {
        @Override
        public void received(byte[] bytes, int offset, int length) {}

        @Override
        public void ended() {}
    };

    private final Link link;
    private Receiver receiver = NOBODY;
    private boolean ended;
    private @Nullable WireWriter held;

    public ClientLink(Link link) {
        this.link = link;
    }

    /** What carries it. */
    public Link carrier() {
        return link;
    }

    public boolean hasEnded() {
        return ended;
    }

    public void deliverTo(Receiver next) {
        receiver = next;
    }

    @Override
    public void received(byte[] bytes, int offset, int length) {
        if (held != null) {
            held.bytes(bytes, offset, length);
        } else {
            receiver.received(bytes, offset, length);
        }
    }

    @Override
    public void writable() {
        receiver.writable();
    }

    @Override
    public void ended() {
        ended = true;
        receiver.ended();
    }

    /** Keeps what arrives from now on, for the node that is to take the link. {@link #hasEnded} stays true to the link. */
    public void hold() {
        receiver = NOBODY;
        held = new WireWriter();
    }

    /** Gives what has arrived since {@link #hold}. */
    public byte[] release() {
        byte[] bytes = Objects.requireNonNull(held).toBytes();
        held = null;
        return bytes;
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        link.send(bytes, offset, length);
    }

    @Override
    public long unsentBytes() {
        return link.unsentBytes();
    }

    @Override
    public void setReading(boolean reading) {
        link.setReading(reading);
    }

    @Override
    public void close() {
        link.close();
    }

    @Override
    public void abort() {
        link.abort();
    }

    @Override
    public void loggedIn() {
        link.loggedIn();
    }

    @Override
    public long acceptedAtNanos() {
        return link.acceptedAtNanos();
    }

    @Override
    public String address() {
        return link.address();
    }
}
