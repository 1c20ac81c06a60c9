package dev.stemcall.host.cluster;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.session.ClosingLink;
import dev.stemcall.host.session.Sessions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets a client resume at any node: that node carries its bytes to and from the one that has its session. A tunnel that
 * breaks is a lost link like any other. Belongs to the node's thread.
 */
public final class Tunnels implements ClusterMembers.Observer, Sessions.Forwarder {
    private static final long BACKLOG_MILLIS = 250;

    private record Key(long node, long tunnel) {}

    private final NodeMessenger messenger;
    private final ScriptThread thread;
    private final Sessions sessions;
    private final Map<Key, Mouth> mouths = new HashMap<>();
    private final Map<Key, FarLink> farLinks = new HashMap<>();
    private long lastTunnel;

    public Tunnels(NodeMessenger messenger, ScriptThread thread, Sessions sessions) {
        this.messenger = messenger;
        this.sessions = sessions;
        this.thread = thread;
        messenger.roster().observe(this);
        sessions.forwardWith(this);
        messenger.on(Message.Dial.class, (request, dial) -> {
            Key key = new Key(request.from(), dial.tunnel());
            farLinks.put(key, new FarLink(key, dial.address()));
        });
        messenger.on(Message.Stream.class, (request, stream) -> {
            if (stream.fromClient()) {
                far(request, stream.tunnel())
                        .ifPresent(link -> link.receiver.received(stream.bytes(), 0, stream.bytes().length));
            } else {
                mouth(request, stream.tunnel()).ifPresent(mouth -> mouth.send(stream.bytes()));
            }
        });
        messenger.on(Message.HangUp.class, (request, end) -> {
            if (end.fromClient()) {
                far(request, end.tunnel()).ifPresent(FarLink::ended);
            } else {
                mouth(request, end.tunnel()).ifPresent(end.abort() ? mouth -> mouth.link.abort() : Mouth::close);
            }
        });
        messenger.on(
                Message.LoggedIn.class,
                (request, news) -> mouth(request, news.tunnel()).ifPresent(mouth -> mouth.link.loggedIn()));
        messenger.on(
                Message.Reading.class,
                (request, news) ->
                        mouth(request, news.tunnel()).ifPresent(mouth -> mouth.link.setReading(news.reading())));
        messenger.on(
                Message.Backlog.class,
                (request, news) -> far(request, news.tunnel()).ifPresent(link -> link.backlog(news.bytes())));
    }

    @Override
    public long node() {
        return messenger.self();
    }

    @Override
    public Link.@Nullable Receiver dial(long node, Link link) {
        if (!messenger.others().contains(node) || messenger.roster().isDraining()) {
            return null;
        }
        Mouth mouth = new Mouth(new Key(node, ++lastTunnel), link);
        mouths.put(mouth.key, mouth);
        messenger.tell(node, new Message.Dial(lastTunnel, link.address()));
        return mouth;
    }

    @Override
    public void met(long node) {}

    @Override
    public void lost(long node) {
        List.copyOf(mouths.values()).stream()
                .filter(mouth -> mouth.key.node() == node)
                .forEach(mouth -> mouth.link.abort());
        List.copyOf(farLinks.values()).stream()
                .filter(link -> link.key.node() == node)
                .forEach(FarLink::ended);
    }

    /** This node is going. Its tunnels' clients can resume at another. */
    public void close() {
        List.copyOf(mouths.values()).forEach(Mouth::close);
    }

    private Optional<Mouth> mouth(ReplyContext request, long tunnel) {
        return Optional.ofNullable(mouths.get(new Key(request.from(), tunnel)));
    }

    private Optional<FarLink> far(ReplyContext request, long tunnel) {
        return Optional.ofNullable(farLinks.get(new Key(request.from(), tunnel)));
    }

    /** The end where the client is. */
    private final class Mouth implements Link.Receiver {
        final Key key;
        final Link link;
        private final Cancellable reporter = thread.realTime().every(BACKLOG_MILLIS, this::reportBacklog);
        private long reportedBytes;
        private @Nullable ClosingLink linger;

        Mouth(Key key, Link link) {
            this.key = key;
            this.link = link;
        }

        void send(byte[] bytes) {
            link.send(bytes, 0, bytes.length);
            reportBacklog();
        }

        void close() {
            if (linger == null) {
                linger = sessions.close(link);
            }
        }

        @Override
        public void writable() {
            reportBacklog();
        }

        private void reportBacklog() {
            if (link.unsentBytes() != reportedBytes) {
                reportedBytes = link.unsentBytes();
                messenger.tell(key.node(), new Message.Backlog(key.tunnel(), reportedBytes));
            }
        }

        @Override
        public void received(byte[] bytes, int offset, int length) {
            if (messenger.hasRoom(key.node())) {
                messenger.tell(
                        key.node(),
                        new Message.Stream(key.tunnel(), true, Arrays.copyOfRange(bytes, offset, offset + length)));
            } else {
                link.abort();
                ended();
            }
        }

        @Override
        public void ended() {
            if (linger != null) {
                linger.ended();
            }
            if (mouths.remove(key) != null) {
                reporter.cancel();
                messenger.tell(key.node(), new Message.HangUp(key.tunnel(), true, false));
            }
        }
    }

    /** The end where the session is. */
    private final class FarLink implements Link {
        final Key key;
        final Receiver receiver;
        private final String address;
        private final long acceptedAtNanos = thread.clock().nanos();
        private boolean closed;
        long unsentBytes;

        FarLink(Key key, String address) {
            this.key = key;
            this.address = address;
            this.receiver = sessions.open(this);
        }

        void backlog(long bytes) {
            unsentBytes = bytes;
            if (bytes == 0) {
                receiver.writable();
            }
        }

        void ended() {
            if (farLinks.remove(key) != null) {
                closed = true;
                receiver.ended();
            }
        }

        @Override
        public void send(byte[] bytes, int offset, int length) {
            if (!messenger.hasRoom(key.node())) {
                abort();
            } else if (!closed) {
                messenger.tell(
                        key.node(),
                        new Message.Stream(key.tunnel(), false, Arrays.copyOfRange(bytes, offset, offset + length)));
            }
        }

        @Override
        public long unsentBytes() {
            return unsentBytes;
        }

        @Override
        public void setReading(boolean reading) {
            messenger.tell(key.node(), new Message.Reading(key.tunnel(), reading));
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
            messenger.tell(key.node(), new Message.HangUp(key.tunnel(), false, abort));
            thread.defer(this::ended);
        }

        @Override
        public void loggedIn() {
            messenger.tell(key.node(), new Message.LoggedIn(key.tunnel()));
        }

        @Override
        public long acceptedAtNanos() {
            return acceptedAtNanos;
        }

        @Override
        public String address() {
            return address;
        }
    }
}
