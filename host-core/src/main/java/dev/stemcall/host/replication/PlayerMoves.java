package dev.stemcall.host.replication;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Move;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells every node that a player changes home, and finds out when all of them have switched; see {@link Move}. */
public final class PlayerMoves {
    /** For the two homes. */
    public interface Listener {
        /** The player is on its way to this node. */
        void expected(PlayerState player);

        /** Every live node has switched. */
        void switched(PlayerState player);

        /** The other home has died. */
        void broken(PlayerState player);
    }

    /** How long sends to the player's areas go to its new home too, in case their homes' news of that is late. */
    private static final long EXPECTING_MILLIS = 5000;

    private final World world;
    private final Replicator replicator;
    private final NodeMessenger messenger;
    private final TimerQueue time;
    private final PlayerDirectory players;
    private final AreaCopies copies;

    /** The moves that this node is a home of, with the nodes whose word it still awaits. */
    private final Map<PlayerState, Set<Long>> awaited = new LinkedHashMap<>();

    private @Nullable Listener listener;

    PlayerMoves(
            World world,
            Replicator replicator,
            NodeMessenger messenger,
            TimerQueue time,
            PlayerDirectory players,
            AreaCopies copies) {
        this.world = world;
        this.replicator = replicator;
        this.messenger = messenger;
        this.time = time;
        this.players = players;
        this.copies = copies;
        players.onArrival(this::end);
        messenger.on(Message.Moving.class, (_, moving) -> switchOver(moving));
        messenger.on(Message.Switched.class, (context, news) -> {
            PlayerState player = switchOver(news.moving());
            Move move = player.move();
            if (move != null && player.moves() == news.moving().who().moves() + 1) {
                move.switched().add(context.from());
                heardFrom(player, context.from());
            }
        });
    }

    public void listen(Listener homes) {
        listener = homes;
    }

    private Listener listener() {
        return Objects.requireNonNull(listener);
    }

    public void begin(PlayerState player, long to) {
        replicator.syncAll();
        List<Long> nodes = messenger.roster().all();
        Message.Moving moving = new Message.Moving(
                PlayerDirectory.who(player),
                to,
                player.memberOf().stream().map(AreaHandle::id).toList(),
                nodes);
        messenger.tell(messenger.others(), moving);
        switchOver(moving);
    }

    /** Switches this node, unless it has. */
    private PlayerState switchOver(Message.Moving moving) {
        PlayerState player = players.resolveMoving(moving.who());
        long from = moving.who().home();
        long self = messenger.self();
        if (player.exists() && player.moves() > moving.who().moves()) {
            return player;
        } else if (player.exists()) {
            Move move = new Move(
                    from, moving.to(), Set.copyOf(moving.areas()), moving.nodes(), new HashSet<>(), new ArrayList<>());
            messenger.roster().meet(moving.to());
            move.switched().add(self);
            world.players().beginMove(player, move, moving.who().moves() + 1);
            moving.areas()
                    .forEach(id ->
                            world.directory().find(id, AreaHandle.class).ifPresent(area -> reach(area, moving.to())));
            if (from == self || moving.to() == self) {
                awaited.put(player, new HashSet<>(moving.nodes()));
            }
            if (moving.to() == self) {
                listener().expected(player);
                messenger.others().forEach(node -> players.introduce(player, node));
            }
        } else if (moving.to() == self) {
            // Its old home has died, and the sender waits for this node's word.
            messenger.tell(messenger.others(), new Message.Gone(player.id()));
            return player;
        }
        // At the two homes this goes behind what they have sent to themselves.
        messenger.tell(from, new Message.Switched(moving));
        messenger.tell(moving.to(), new Message.Switched(moving));
        if (player.exists()
                && !(messenger.roster().isAlive(from) && messenger.roster().isAlive(moving.to()))) {
            check(player);
        }
        return player;
    }

    private void reach(AreaHandle area, long node) {
        if (area.isLocal()) {
            copies.updateNodes(area);
        } else {
            area.expectedNodes().add(node);
            time.after(EXPECTING_MILLIS, () -> area.expectedNodes().remove(node));
        }
    }

    private void heardFrom(PlayerState player, long node) {
        Set<Long> nodes = awaited.get(player);
        if (nodes != null) {
            nodes.remove(node);
            nodes.removeIf(other -> !messenger.roster().isAlive(other));
            if (nodes.isEmpty()) {
                awaited.remove(player);
                listener().switched(player);
            }
        }
    }

    /** The player has been handed over, so its new home speaks for it. */
    public void left(PlayerState player) {
        players.stopShowing(player);
    }

    /** The player is at home here now. */
    public void arrived(PlayerState player) {
        players.announce(player);
        end(player);
        players.takeOver(player);
    }

    /** Forgets the move, and runs what has waited for it. */
    public void end(PlayerState player) {
        Move move = player.move();
        if (move != null) {
            awaited.remove(player);
            world.players().endMove(player);
            player.memberOf().stream().filter(AreaHandle::isLocal).forEach(copies::updateNodes);
            move.waiting().forEach(ScriptThread::guarded);
        }
    }

    void lost(long node) {
        for (PlayerState player : List.copyOf(world.directory().moving())) {
            check(player);
            heardFrom(player, node);
        }
    }

    private void check(PlayerState player) {
        Move move = Objects.requireNonNull(player.move());
        boolean fromLives = messenger.roster().isAlive(move.from());
        boolean toLives = messenger.roster().isAlive(move.to());
        if (move.from() == messenger.self() ? !toLives : move.to() == messenger.self() && !fromLives) {
            awaited.remove(player);
            listener().broken(player);
        } else if (!toLives) {
            abandon(player);
        }
    }

    /** The player has been lost on its way. */
    public void abandon(PlayerState player) {
        if (player.home() == messenger.self()) {
            messenger.tell(messenger.others(), new Message.Gone(player.id()));
        }
        world.players().depart(player, () -> {});
        end(player);
    }
}
