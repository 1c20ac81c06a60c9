package dev.stemcall.host.session;

import dev.stemcall.host.net.Link;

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
        receiver.received(bytes, offset, length);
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

    /** Delivers nothing more, though {@link #hasEnded} stays true to the link. */
    public void ignore() {
        receiver = NOBODY;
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
