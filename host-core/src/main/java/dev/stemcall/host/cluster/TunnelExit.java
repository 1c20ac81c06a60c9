package dev.stemcall.host.cluster;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.session.ClientLink;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** The end of a tunnel where the session is. To the session it is a link like any other. */
final class TunnelExit implements Link {
    final Message.LinkRef entrance;
    final ClientLink client = new ClientLink(this);
    private final NodeMessenger messenger;
    private final ScriptThread thread;
    private final BooleanSupplier unregister;
    private final long acceptedAtNanos;
    private boolean closed;
    private long unsentBytes;

    /** {@code unregister} says whether it was still registered. */
    TunnelExit(Message.LinkRef entrance, NodeMessenger messenger, ScriptThread thread, BooleanSupplier unregister) {
        this.entrance = entrance;
        this.messenger = messenger;
        this.thread = thread;
        this.unregister = unregister;
        this.acceptedAtNanos = thread.clock().nanos();
    }

    void backlog(long bytes) {
        unsentBytes = bytes;
        if (bytes == 0) {
            client.writable();
        }
    }

    void ended() {
        if (unregister.getAsBoolean()) {
            closed = true;
            client.ended();
        }
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        if (!messenger.hasRoom(entrance.node())) {
            abort();
        } else if (!closed) {
            tell(new Message.Stream(entrance.tunnel(), false, Arrays.copyOfRange(bytes, offset, offset + length)));
        }
    }

    /** The session has held these bytes back for as long as they had to wait. */
    private void tell(Message message) {
        messenger.tellAtOnce(entrance.node(), message);
    }

    @Override
    public long unsentBytes() {
        return unsentBytes;
    }

    @Override
    public void setReading(boolean reading) {
        tell(new Message.Reading(entrance.tunnel(), reading));
    }

    @Override
    public void close() {
        hangUp(false);
    }

    @Override
    public void abort() {
        hangUp(true);
    }

    private void hangUp(boolean abort) {
        closed = true;
        tell(new Message.HangUp(entrance.tunnel(), false, abort));
        thread.defer(this::ended);
    }

    @Override
    public void loggedIn() {
        tell(new Message.LoggedIn(entrance.tunnel()));
    }

    @Override
    public long acceptedAtNanos() {
        return acceptedAtNanos;
    }

    @Override
    public String address() {
        return entrance.address();
    }
}
