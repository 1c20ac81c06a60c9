package dev.stemcall.host.world;

import dev.stemcall.host.session.Session;
import dev.stemcall.host.sync.ClientKnowledge;
import dev.stemcall.host.transaction.Effect;
import dev.stemcall.wire.Code;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Adds players to the world and removes them. That happens between steps. Belongs to the node's thread. */
public final class Players {
    private final Operations world;
    private final Directory directory;
    private final Memberships memberships;
    private final Entities entities;
    private final Publisher out;
    private final Consumer<Runnable> defer;

    Players(
            Operations world,
            Directory directory,
            Memberships memberships,
            Entities entities,
            Publisher out,
            Consumer<Runnable> defer) {
        this.world = world;
        this.directory = directory;
        this.memberships = memberships;
        this.entities = entities;
        this.out = out;
        this.defer = defer;
    }

    public PlayerState admit(String account, List<String> roles, Session session) {
        PlayerState player = new PlayerState(world, out.peers.nextId(), world.self(), account, roles);
        player.session = session;
        directory.register(player);
        directory.players().add(player);
        out.replicator.connect(player.replica(), session, null);
        out.peers.updated(player);
        return player;
    }

    /** It has been loaded, or has come to another node, so what is saved for its account is its own from now on. */
    public void claimSaved(PlayerState player) {
        out.saver.loggedIn(player);
    }

    /** A player that stands for an account which is not logged in. */
    public PlayerState offline(String account) {
        PlayerState player = new PlayerState(world, out.peers.nextId(), world.self(), account, List.of());
        player.offline = true;
        player.update(false, true);
        return player;
    }

    public void dropOffline(PlayerState player) {
        player.state = PlayerState.State.GONE;
    }

    /** A handle for another node's player. */
    public PlayerState remote(long id, long home, String account, List<String> roles, boolean gone) {
        PlayerState player = new PlayerState(world, id, home, account, roles);
        if (gone) {
            player.state = PlayerState.State.GONE;
        } else {
            directory.register(player);
            claimSaved(player);
        }
        return player;
    }

    /** A new session takes the player over. */
    public void rejoin(PlayerState player, Session session, List<String> roles) {
        player.session = session;
        player.roles = List.copyOf(roles);
        out.replicator.connect(player.replica(), session, null);
        out.peers.updated(player);
    }

    /** Takes news from its home. */
    public void follow(PlayerState player, long home, long moves, List<String> roles) {
        player.home = home;
        player.moves = moves;
        player.roles = List.copyOf(roles);
    }

    public void beginMove(PlayerState player, Move move, long moves) {
        player.move = move;
        player.home = move.to();
        player.moves = moves;
        directory.moving.add(player);
    }

    public void endMove(PlayerState player) {
        player.move = null;
        directory.moving.remove(player);
    }

    /** It has not left this node, and can't. */
    public void cancelMove(PlayerState player) {
        player.home = world.self();
    }

    /** This node has handed it over. */
    public void emigrated(PlayerState player) {
        player.session = null;
        player.onLoosened = () -> {};
        directory.players().remove(player);
        out.replicator.disconnect(player.replica());
    }

    /** This node takes it over, with a client that knows these objects. */
    public void immigrated(PlayerState player, Session session, ClientKnowledge known) {
        player.session = session;
        directory.players().add(player);
        out.replicator.connect(player.replica(), session, known);
    }

    /** Its link has gone down or come back. */
    public void linkChanged(PlayerState player) {
        if (player.move == null) {
            out.peers.updated(player);
        }
    }

    /** A kick is never undone. It still waits for the end of the step, so that what the step sent before it arrives. */
    void kick(PlayerState player, String reason) {
        player.kicked = player.session != null && player.move == null;
        Runnable kick = () -> player.whenReady(() -> {
            if (player.session != null && player.move == null) {
                player.kicked = true;
                player.session.end(Code.REFUSED, reason);
                player.onLoosened.run();
            } else if (player.home != world.self()) {
                out.homes().kick(player, reason);
            }
        });
        out.journal.record(Effect.of(kick, () -> out.journal.onCommit(kick)));
    }

    /** One of this node's players is about to get {@code disconnect}. */
    public void beginLeaving(PlayerState player) {
        player.leaving = true;
        out.events.leaving(player);
    }

    /** Leaves each area in turn, with its hooks; then its entities go, and then the player. */
    public void depart(PlayerState player, Runnable done) {
        boolean first = player.state == PlayerState.State.PRESENT;
        player.update(false, true);
        if (first && player.isLocal()) {
            out.peers.updated(player);
        }
        if (player.areas.size() == 0) {
            forget(player);
            done.run();
            return;
        }
        AreaHandle area = player.memberOf().getFirst();
        CompletableFuture<?> left = player.isLocal() || area.isLocal()
                ? memberships.remove(area, player, true)
                : CompletableFuture.completedFuture(null);
        var _ = left.whenComplete((_, _) -> defer.accept(() -> {
            memberships.dismiss(area, player);
            depart(player, done);
        }));
    }

    private void forget(PlayerState player) {
        player.state = PlayerState.State.GONE;
        player.owned.toList().forEach(entities::loseOwner);
        directory.forget(player);
        out.events.stopped(player);
        out.events.leaving(player);
        out.replicator.disconnect(player.replica());
        out.replicator.untrack(player.replica());
        if (player.isLocal()) {
            out.peers.updated(player);
        }
    }
}
