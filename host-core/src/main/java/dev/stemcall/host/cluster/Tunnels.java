package dev.stemcall.host.cluster;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.net.MovableLink;
import dev.stemcall.host.session.ClientLink;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Connects a client's link at one node to its session at another: after a resume there, or after the player has moved. Between
 * processes the link's node carries the bytes, and within one the socket itself changes threads. A tunnel that breaks is a lost
 * link like any other. Belongs to the node's thread.
 */
public final class Tunnels {
    private static final byte TUNNELLED = 0;
    private static final byte HANDED_OVER = 1;

    private record Key(long node, long tunnel) {}

    private final NodeMessenger messenger;
    private final ScriptThread thread;
    private final Sessions sessions;
    private final LocalLinks local;
    private final Map<Long, TunnelEntrance> entrances = new LinkedHashMap<>();
    private final Map<Key, TunnelExit> exits = new LinkedHashMap<>();
    private long lastTunnel;

    public Tunnels(NodeMessenger messenger, ScriptThread thread, Sessions sessions, LocalLinks local) {
        this.messenger = messenger;
        this.sessions = sessions;
        this.thread = thread;
        this.local = local;
        messenger.roster().onLoss(this::lost);
        messenger.on(Message.Dial.class, (_, dial) -> sessions.open(newExit(dial.link()).client));
        messenger.on(Message.Stream.class, (context, stream) -> {
            if (stream.fromClient()) {
                exit(context, stream.tunnel())
                        .ifPresent(exit -> exit.client.received(stream.bytes(), 0, stream.bytes().length));
            } else {
                entrance(context, stream.tunnel()).ifPresent(entrance -> entrance.send(stream.bytes()));
            }
        });
        messenger.on(Message.HangUp.class, (context, end) -> {
            if (end.fromClient()) {
                exit(context, end.tunnel()).ifPresent(TunnelExit::ended);
            } else {
                entrance(context, end.tunnel())
                        .ifPresent(end.abort() ? TunnelEntrance::abort : entrance -> entrance.close(sessions));
            }
        });
        messenger.on(
                Message.LoggedIn.class,
                (context, news) -> entrance(context, news.tunnel()).ifPresent(entrance -> entrance.link.loggedIn()));
        messenger.on(
                Message.Reading.class,
                (context, news) -> entrance(context, news.tunnel())
                        .ifPresent(entrance -> entrance.link.setReading(news.reading())));
        messenger.on(
                Message.Backlog.class,
                (context, news) -> exit(context, news.tunnel()).ifPresent(exit -> exit.backlog(news.bytes())));
        messenger.on(Message.Park.class, (context, park) -> {
            entrance(context, park.tunnel()).ifPresent(entrance -> entrance.park(park.next()));
            context.done();
        });
        messenger.on(Message.Attach.class, this::give);
    }

    /** Carries a link's bytes to a node from now on. Gives false if that node is not alive. */
    public boolean dial(long node, ClientLink link) {
        if (!messenger.others().contains(node) || messenger.roster().isDraining()) {
            return false;
        }
        TunnelEntrance entrance = newEntrance(link);
        entrance.open(node);
        messenger.tell(node, new Message.Dial(refOf(entrance)));
        return true;
    }

    /**
     * Makes a link wait for another node to {@link #attach} it. Until {@code parked} runs, bytes may still be delivered as before.
     * Nothing may be sent on it any more.
     */
    public void park(ClientLink link, long next, Consumer<Message.LinkRef> parked) {
        if (link.carrier() instanceof TunnelExit exit) {
            Runnable done = () -> {
                exits.remove(new Key(exit.entrance.node(), exit.entrance.tunnel()), exit);
                parked.accept(exit.entrance);
            };
            messenger.ask(
                    exit.entrance.node(),
                    new Message.Park(exit.entrance.tunnel(), next),
                    NodeMessenger.NO_TIMEOUT,
                    ReplyCallback.of(done, _ -> done.run()));
        } else {
            TunnelEntrance entrance = newEntrance(link);
            entrance.park(next);
            parked.accept(refOf(entrance));
        }
    }

    /** Takes a parked link. {@code attached} gets it, or null if it is gone, and the bytes that arrived while it was parked. */
    public void attach(Message.LinkRef ref, BiConsumer<@Nullable ClientLink, byte[]> attached) {
        if (ref.node() == 0) {
            attached.accept(null, new byte[0]);
            return;
        }
        messenger.ask(ref.node(), new Message.Attach(ref.tunnel()), NodeMessenger.NO_TIMEOUT, new ReplyCallback() {
            @Override
            public void replied(WireReader result) {
                int how = result.uint8();
                byte[] arrived = result.copy(result.remaining());
                ClientLink link = how == TUNNELLED ? newExit(ref).client : local.take(ref);
                Runnable ready = () -> {
                    // The answer may have waited for a save, and a link that is told to stop reading doesn't always
                    // stop at once.
                    byte[] all = new WireWriter()
                            .bytes(arrived)
                            .bytes(link.release())
                            .toBytes();
                    link.setReading(true);
                    attached.accept(link, all);
                };
                if (how == TUNNELLED) {
                    attached.accept(link, arrived);
                } else if (ref.node() != messenger.self()) {
                    ((MovableLink) link.carrier()).attach(thread.loop(), ready);
                } else {
                    ready.run();
                }
            }

            @Override
            public void failed(Failure failure) {
                attached.accept(null, new byte[0]);
            }
        });
    }

    private void give(ReplyContext context, Message.Attach request) {
        TunnelEntrance entrance = entrances.get(request.tunnel());
        if (entrance == null || !entrance.isParked()) {
            throw new Failure(Code.NOT_FOUND, "the link has ended");
        }
        ClientLink link = entrance.link;
        Consumer<Byte> answer = how -> context.replied(new WireReader(
                new WireWriter().int8(how).bytes(entrance.unpark()).toBytes()));
        Runnable handOver = () -> {
            entrances.remove(entrance.id);
            link.hold();
            local.put(refOf(entrance), link);
            answer.accept(HANDED_OVER);
        };
        if (context.isLocal()) {
            handOver.run();
        } else if (local.has(context.from())
                && link.carrier() instanceof MovableLink socket
                && !link.hasEnded()
                && link.unsentBytes() == 0) {
            socket.detach(handOver);
        } else {
            answer.accept(TUNNELLED);
            entrance.open(context.from());
            if (link.hasEnded()) {
                entrance.ended();
            }
        }
    }

    private TunnelEntrance newEntrance(ClientLink link) {
        long id = ++lastTunnel;
        TunnelEntrance entrance = new TunnelEntrance(id, link, messenger, thread.realTime(), () -> {
            TunnelEntrance ended = entrances.remove(id);
            if (ended != null) {
                messenger.tell(ended.target, new Message.HangUp(id, true, false));
            }
        });
        entrances.put(id, entrance);
        return entrance;
    }

    private TunnelExit newExit(Message.LinkRef ref) {
        Key key = new Key(ref.node(), ref.tunnel());
        TunnelExit exit = new TunnelExit(ref, messenger, thread, () -> exits.remove(key) != null);
        exits.put(key, exit);
        return exit;
    }

    private Message.LinkRef refOf(TunnelEntrance entrance) {
        return new Message.LinkRef(messenger.self(), entrance.id, entrance.link.address());
    }

    private void lost(long node) {
        List.copyOf(entrances.values()).stream()
                .filter(entrance -> entrance.target == node)
                .forEach(TunnelEntrance::abort);
        List.copyOf(exits.values()).stream()
                .filter(exit -> exit.entrance.node() == node)
                .forEach(TunnelExit::ended);
    }

    /** This node is going. Its tunnels' clients can resume at another. */
    public void close() {
        List.copyOf(entrances.values()).forEach(entrance -> entrance.close(sessions));
    }

    private Optional<TunnelEntrance> entrance(ReplyContext context, long tunnel) {
        return Optional.ofNullable(entrances.get(tunnel)).filter(entrance -> entrance.target == context.from());
    }

    private Optional<TunnelExit> exit(ReplyContext context, long tunnel) {
        return Optional.ofNullable(exits.get(new Key(context.from(), tunnel)));
    }
}
