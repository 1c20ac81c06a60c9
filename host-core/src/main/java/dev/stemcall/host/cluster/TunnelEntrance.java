package dev.stemcall.host.cluster;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.session.ClientLink;
import dev.stemcall.host.session.ClosingLink;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The end of a tunnel where the client's link is. While it is parked, it keeps what arrives. */
final class TunnelEntrance implements Link.Receiver {
    private static final long BACKLOG_MILLIS = 250;

    /** How long a parked link waits for the node that is to take it. */
    private static final long PARKED_MILLIS = 30_000;

    final long id;
    final ClientLink link;

    /** The node with the session, or that is about to have it. */
    long target;

    private final NodeMessenger messenger;
    private final TimerQueue time;
    private final Runnable onEnd;
    private Cancellable timer = () -> {};
    private @Nullable WireWriter parked;
    private @Nullable ClosingLink closing;
    private long reportedBytes;

    TunnelEntrance(long id, ClientLink link, NodeMessenger messenger, TimerQueue time, Runnable onEnd) {
        this.id = id;
        this.link = link;
        this.messenger = messenger;
        this.time = time;
        this.onEnd = onEnd;
        link.deliverTo(this);
    }

    boolean isParked() {
        return parked != null;
    }

    void park(long next) {
        target = next;
        parked = new WireWriter();
        link.setReading(false);
        timer.cancel();
        timer = time.after(PARKED_MILLIS, this::abort);
    }

    /** Ends the parking, and gives what arrived meanwhile. */
    byte[] unpark() {
        byte[] arrived = parked == null ? new byte[0] : parked.toBytes();
        parked = null;
        timer.cancel();
        return arrived;
    }

    /** Bytes go to this node from now on. */
    void open(long node) {
        target = node;
        reportedBytes = 0;
        timer = time.every(BACKLOG_MILLIS, this::writable);
        link.setReading(true);
    }

    void send(byte[] bytes) {
        link.send(bytes, 0, bytes.length);
        writable();
    }

    void close(Sessions sessions) {
        if (closing == null) {
            closing = sessions.close(link);
        }
    }

    void abort() {
        link.abort();
        finish();
    }

    @Override
    public void writable() {
        if (parked == null && link.unsentBytes() != reportedBytes) {
            reportedBytes = link.unsentBytes();
            messenger.tell(target, new Message.Backlog(id, reportedBytes));
        }
    }

    @Override
    public void received(byte[] bytes, int offset, int length) {
        if (parked != null) {
            parked.bytes(bytes, offset, length);
        } else if (messenger.hasRoom(target)) {
            messenger.tell(target, new Message.Stream(id, true, Arrays.copyOfRange(bytes, offset, offset + length)));
        } else {
            abort();
        }
    }

    /** A parked link may hold a client's last calls, so it stays until it is taken. */
    @Override
    public void ended() {
        if (closing != null) {
            closing.ended();
        }
        if (parked == null) {
            finish();
        }
    }

    private void finish() {
        timer.cancel();
        onEnd.run();
    }
}
