package dev.stemcall.host.node;

import dev.stemcall.host.cluster.AccountLeases;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.cluster.Tunnels;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.matchmaking.Matchmaking;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.persistence.SaveTracker;
import dev.stemcall.host.replication.PlayerMoves;
import dev.stemcall.host.session.ClientLink;
import dev.stemcall.host.session.OpenRequests;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.session.SessionState;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.sync.Viewer;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a player to another node, with its properties, its session, the calls that wait and the requests that it has yet to
 * answer. The old home hands it over only once what it saved is on disk, and passes the account's lease on with it. If either
 * home dies on the way, the player is gone as in any crash. Belongs to the node's thread.
 */
final class Migrations implements PlayerMoves.Listener {
    private static final long RETRY_MILLIS = 200;

    /** A player that is leaving this node. */
    private static final class Outgoing {
        final PlayerLifecycle lifecycle;
        Message.@Nullable LinkRef link;
        boolean switched;

        Outgoing(PlayerLifecycle lifecycle) {
            this.lifecycle = lifecycle;
        }
    }

    /** A player that is coming to this node. */
    private static final class Incoming {
        final Map<Integer, ReplyContext> requests = new LinkedHashMap<>();
        Message.@Nullable Immigrate state;
        boolean switched;

        /** Whether an earlier release by this node may have freed the lease that came with the player. */
        boolean leaseInDoubt;
    }

    private final World world;
    private final Seats seats;
    private final Sessions sessions;
    private final Tunnels tunnels;
    private final PlayerMoves moves;
    private final NodeMessenger messenger;
    private final AccountLeases leases;
    private final ObjectLoader loader;
    private final SaveTracker saves;
    private final Matchmaking matchmaking;
    private final PropertyCodec codec;
    private final ScriptThread thread;
    private final long answerMillis;
    private final Map<PlayerState, Outgoing> outgoing = new HashMap<>();
    private final Map<PlayerState, Incoming> incoming = new HashMap<>();

    Migrations(
            PlayerLifecycle.Shared shared,
            Seats seats,
            Sessions sessions,
            Tunnels tunnels,
            ClusterNode cluster,
            NodeMessenger messenger,
            SaveTracker saves,
            Matchmaking matchmaking,
            long answerMillis) {
        this.world = shared.world();
        this.loader = shared.loader();
        this.thread = shared.thread();
        this.codec = new PropertyCodec(shared.calls().payloads());
        this.seats = seats;
        this.sessions = sessions;
        this.tunnels = tunnels;
        this.moves = cluster.replication().moves();
        this.leases = cluster.accounts();
        this.messenger = messenger;
        this.saves = saves;
        this.matchmaking = matchmaking;
        this.answerMillis = answerMillis;
        moves.listen(this);
        messenger.on(
                Message.AwaitAnswer.class,
                (context, request) -> incoming(request.player()).requests.put(request.ticket(), context));
        messenger.on(Message.Immigrate.class, (_, state) -> {
            incoming(state.player()).state = state;
            world.directory().find(state.player(), PlayerState.class).ifPresent(this::installIfReady);
        });
        messenger.on(Message.Rejoin.class, (_, login) -> takeLogin(login));
    }

    private Incoming incoming(long player) {
        return world.directory()
                .find(player, PlayerState.class)
                .map(incoming::get)
                .orElseThrow(() -> new Failure(Code.TIMEOUT, "the player left before it answered"));
    }

    /** Nothing of the player may be running. */
    void send(PlayerLifecycle lifecycle, long node) {
        PlayerState player = lifecycle.player();
        Outgoing move = new Outgoing(lifecycle);
        outgoing.put(player, move);
        lifecycle.freeze();
        ClientLink link = player.session().freeze();
        moves.begin(player, node);
        Consumer<Message.LinkRef> parked = ref -> {
            move.link = ref;
            handOverIfReady(player);
        };
        if (link == null) {
            parked.accept(Message.LinkRef.NONE);
        } else {
            tunnels.park(link, node, parked);
        }
    }

    @Override
    public void switched(PlayerState player) {
        Optional.ofNullable(outgoing.get(player)).ifPresent(move -> move.switched = true);
        Optional.ofNullable(incoming.get(player)).ifPresent(move -> move.switched = true);
        // Calls from before the switch may still be deferred.
        thread.defer(() -> {
            handOverIfReady(player);
            installIfReady(player);
        });
    }

    private void handOverIfReady(PlayerState player) {
        Outgoing move = outgoing.get(player);
        if (move == null || move.link == null || !move.switched) {
            return;
        } else if (player.session().isReading()) {
            thread.nextTurn(() -> handOverIfReady(player));
            return;
        }
        outgoing.remove(player);
        long to = player.home();
        Session session = player.session();
        Login login = Objects.requireNonNull(seats.loginOf(player.account()));
        Viewer viewer = Objects.requireNonNull(player.replica().viewer());
        world.replicator().sync(player.replica());
        viewer.fill(true);
        Message.Immigrate state = new Message.Immigrate(
                player.id(),
                login.tokenAccount(),
                login.mayRecur(),
                codec.encodeAll(player.properties()),
                loader.export(player),
                session.export(),
                viewer.knowledge(),
                move.lifecycle.export(),
                matchmaking.export(player),
                move.link);
        saves.unloaded(player);
        world.players().emigrated(player);
        moves.left(player);
        seats.handOver(
                player.account(),
                done -> transferLease(login, to, () -> {
                    OpenRequests requests = session.requests();
                    requests.tickets()
                            .forEach(ticket -> messenger.ask(
                                    to,
                                    new Message.AwaitAnswer(player.id(), ticket),
                                    answerMillis,
                                    requests.forwarding(ticket)));
                    messenger.tell(to, state);
                    done.run();
                }));
    }

    /** A transfer that failed may have taken effect, so only an answer will do. If the new home is dead, it has none. */
    private void transferLease(Login login, long to, Runnable then) {
        if (login.mayRecur()) {
            leases.transfer(
                    login.account(),
                    to,
                    then,
                    () -> thread.realTime().after(RETRY_MILLIS, () -> transferLease(login, to, then)));
        } else {
            then.run();
        }
    }

    @Override
    public void expected(PlayerState player) {
        Incoming move = new Incoming();
        move.leaseInDoubt = leases.isReleasing(player.account());
        incoming.put(player, move);
        seats.expect(player.account());
    }

    private void confirmLease(PlayerState player, Incoming move, Message.Immigrate state) {
        leases.tryClaim(player.account(), holder -> {
            if (!move.equals(incoming.get(player))) {
                return;
            } else if (holder == messenger.self()) {
                move.leaseInDoubt = false;
                move.state = state;
                installIfReady(player);
            } else if (holder == 0) {
                thread.realTime().after(RETRY_MILLIS, () -> confirmLease(player, move, state));
            } else {
                // The account has been loaded elsewhere meanwhile.
                tunnels.attach(
                        state.link(), (link, _) -> Optional.ofNullable(link).ifPresent(ClientLink::abort));
                broken(player);
            }
        });
    }

    private void installIfReady(PlayerState player) {
        Incoming move = incoming.get(player);
        Message.Immigrate state = move == null ? null : move.state;
        if (move == null || state == null || !move.switched) {
            return;
        } else if (move.leaseInDoubt) {
            move.state = null;
            confirmLease(player, move, state);
            return;
        }
        incoming.remove(player);
        Session session =
                sessions.restore(state.session(), new Session.Identity(player.id(), player.account(), player.roles()));
        codec.apply(state.properties(), player.properties());
        world.players().immigrated(player, session, state.known());
        Failure unloadable = loader.adopt(player, state.saved());
        move.requests.forEach((ticket, context) -> session.requests().add(ticket, answerMillis, context));
        PlayerLifecycle lifecycle = seats.takeOver(
                player, new Login(session, player.account(), player.roles(), state.tokenAccount(), state.mayRecur()));
        lifecycle.restore(state.progress());
        matchmaking.restore(player, state.ticket());
        moves.arrived(player);
        tunnels.attach(state.link(), (link, arrived) -> {
            session.relink(link, state.session().unread(), arrived);
            if (unloadable != null) {
                session.end(unloadable.code(), unloadable.reason());
            }
            lifecycle.thaw();
        });
    }

    @Override
    public void broken(PlayerState player) {
        Outgoing unsent = outgoing.remove(player);
        if (unsent != null) {
            // The other nodes have given it up, so it can only leave.
            world.players().cancelMove(player);
            moves.end(player);
            SessionState.Unread unread = player.session().releaseLink();
            player.session().relink(null, unread, new byte[0]);
            player.session().end(Code.UNAVAILABLE, "the node that this player was moving to has died");
            unsent.lifecycle.leave();
            return;
        } else if (incoming.remove(player) != null) {
            seats.stopExpecting(player.account());
        }
        moves.abandon(player);
    }

    /** Takes a new login to the node where its player waits to rejoin. */
    void sendLogin(Login login, long node) {
        Session session = login.session();
        ClientLink link = session.freeze();
        if (link != null) {
            tunnels.park(
                    link,
                    node,
                    ref -> messenger.tell(
                            node,
                            new Message.Rejoin(
                                    login.account(),
                                    login.roles(),
                                    login.tokenAccount(),
                                    session.resumable(),
                                    session.export().unread(),
                                    ref)));
        }
    }

    private void takeLogin(Message.Rejoin login) {
        tunnels.attach(login.link(), (link, arrived) -> {
            if (link != null) {
                Session session = sessions.takeLogin(link, login.resumable(), login.unread(), arrived);
                seats.seat(new Login(session, login.account(), login.roles(), login.tokenAccount(), true));
            }
        });
    }
}
