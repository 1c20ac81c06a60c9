package dev.stemcall.host.replication;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Move;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells every node of this node's players, and keeps their synced properties current on the nodes that see them. */
final class PlayerDirectory {
    private Consumer<PlayerState> onArrival = _ -> {};
    private final World world;
    private final Replicator replicator;
    private final PropertyCodec codec;
    private final NodeMessenger messenger;
    private final Map<PlayerState, Set<Long>> shownTo = new HashMap<>();

    /** A node's ids ascend, so one of its players that is at most this and unknown has left, and is not yet to come. */
    private final Map<Long, Long> latestByNode = new HashMap<>();

    PlayerDirectory(World world, Replicator replicator, PropertyCodec codec, NodeMessenger messenger) {
        this.replicator = replicator;
        this.codec = codec;
        this.world = world;
        this.messenger = messenger;
        messenger.on(Message.Present.class, (context, news) -> {
            Message.PlayerRef who = news.who();
            if (who.moves() == 0) {
                latestByNode.merge(context.from(), who.id(), Math::max);
            }
            PlayerState player = find(who.id()).orElseGet(() -> handle(who, false));
            if (who.moves() >= player.moves() && !player.isLocal()) {
                world.players().follow(player, who.home(), who.moves(), who.roles());
                player.update(news.online(), news.departing());
                onArrival.accept(player);
            }
        });
        messenger.on(
                Message.Gone.class,
                (_, news) -> find(news.player())
                        .filter(player -> !player.isLocal())
                        .ifPresent(player -> {
                            world.players().depart(player, () -> {});
                            onArrival.accept(player);
                        }));
        messenger.on(
                Message.Shown.class,
                (_, news) -> find(news.player()).ifPresent(player -> {
                    codec.apply(news.properties(), player.properties());
                    replicator.setShown(player.replica(), true);
                }));
        messenger.on(
                Message.Hidden.class,
                (_, news) -> find(news.player()).ifPresent(player -> replicator.setShown(player.replica(), false)));
        messenger.on(
                Message.Kick.class, (_, kick) -> find(kick.player()).ifPresent(player -> player.kick(kick.reason())));
    }

    /** {@code listener} hears of a player whose home has spoken of it, which ends any move. */
    void onArrival(Consumer<PlayerState> listener) {
        onArrival = listener;
    }

    static Message.PlayerRef who(@Nullable PlayerState player) {
        return player == null
                ? Message.PlayerRef.NOBODY
                : new Message.PlayerRef(player.id(), player.home(), player.moves(), player.account(), player.roles());
    }

    /** This node's handle for a player that a third node has named, which may be before or after its home did. */
    @Nullable
    PlayerState resolve(Message.PlayerRef who) {
        if (who.id() == 0) {
            return null;
        }
        messenger.roster().meet(who.home());
        boolean gone = who.home() == messenger.self()
                || !messenger.roster().isAlive(who.home())
                || who.moves() > 0
                || who.id() <= latestByNode.getOrDefault(who.home(), 0L);
        return find(who.id()).orElseGet(() -> handle(who, gone));
    }

    /** The same for a player whose home says that it is moving, and so hasn't left unless that home has died. */
    PlayerState resolveMoving(Message.PlayerRef who) {
        messenger.roster().meet(who.home());
        return who.moves() == 0
                ? Objects.requireNonNull(resolve(who))
                : find(who.id()).orElseGet(() -> handle(who, true));
    }

    private PlayerState handle(Message.PlayerRef who, boolean gone) {
        PlayerState player = world.players().remote(who.id(), who.home(), who.account(), who.roles(), gone);
        world.players().follow(player, who.home(), who.moves(), who.roles());
        return player;
    }

    void stopShowing(PlayerState player) {
        shownTo.remove(player);
    }

    private Optional<PlayerState> find(long id) {
        return world.directory().find(id, PlayerState.class);
    }

    void announce(PlayerState player) {
        messenger.tell(messenger.others(), player.exists() ? present(player) : new Message.Gone(player.id()));
    }

    /** A player who is moving is introduced by its new home. */
    void introduce(long node) {
        Stream.concat(
                        world.directory().players().toList().stream().filter(player -> player.move() == null),
                        world.directory().moving().stream().filter(player -> !player.isReady()))
                .forEach(player -> introduce(player, node));
    }

    void introduce(PlayerState player, long node) {
        Move move = player.move();
        if (move == null || !move.nodes().contains(node)) {
            messenger.tell(node, present(player));
        }
    }

    /** The nodes that got its values from its old home, and don't get them from this one, must stop showing it. */
    void takeOver(PlayerState player) {
        refresh(player);
        messenger.tell(
                messenger.others().stream()
                        .filter(node -> !shownTo(player).contains(node))
                        .toList(),
                new Message.Hidden(player.id()));
    }

    private static Message present(PlayerState player) {
        return new Message.Present(who(player), player.online(), player.isDeparting());
    }

    Set<Long> shownTo(PlayerState player) {
        return shownTo.getOrDefault(player, Set.of());
    }

    /** Follows a change in a player's areas, or in the nodes that have members in them. */
    void refresh(PlayerState player) {
        if (!player.isLocal() || player.move() != null) {
            return;
        }
        Set<Long> before = shownTo(player);
        Set<Long> now = player.memberOf().stream()
                .filter(area -> area.declaration().visible() && player.isSeatedIn(area))
                .flatMap(area -> area.nodes().stream())
                .filter(node -> node != messenger.self())
                .collect(Collectors.toCollection(TreeSet::new));
        if (!now.equals(before)) {
            replicator.track(player.replica());
            messenger.holdUntil(player.replica().ticket(), now);
            shownTo.compute(player, (_, _) -> now.isEmpty() ? null : now);
            messenger.tell(
                    before.stream().filter(node -> !now.contains(node)).toList(), new Message.Hidden(player.id()));
            messenger.tell(now.stream().filter(node -> !before.contains(node)).toList(), shown(player));
        }
    }

    /** Those that are committed, and that this node knows of. */
    List<PlayerState> membersOf(AreaHandle area) {
        return area.replica().players().stream()
                .flatMap(member -> find(member.id).stream())
                .toList();
    }

    void resend(long node) {
        replicator.syncAll();
        world.directory().players().toList().stream()
                .filter(player -> shownTo(player).contains(node))
                .forEach(player -> messenger.tell(node, shown(player)));
    }

    private Message shown(PlayerState player) {
        return new Message.Shown(player.id(), codec.encodeReplicated(player.properties()));
    }

    void lost(long node) {
        latestByNode.remove(node);
        for (WorldObject object : world.directory().objects()) {
            if (object instanceof PlayerState player && player.home() == node && !player.isLocal()) {
                world.players().depart(player, () -> {});
            }
        }
    }
}
