package dev.stemcall.host.replication;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.world.AreaState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells every node of this node's players, and keeps their synced properties current on the nodes that see them. */
final class PlayerDirectory {
    private final World world;
    private final NodeMessenger messenger;
    private final Map<PlayerState, Set<Long>> shownTo = new HashMap<>();

    /** A node's ids ascend, so one of its players that is at most this and unknown has left, and is not yet to come. */
    private final Map<Long, Long> latestByNode = new HashMap<>();

    PlayerDirectory(World world, NodeMessenger messenger) {
        this.world = world;
        this.messenger = messenger;
        messenger.on(Message.Present.class, (context, news) -> {
            Message.PlayerRef who = news.who();
            latestByNode.merge(context.from(), who.id(), Math::max);
            find(who.id()).orElseGet(() -> handle(who, false)).update(news.online(), news.departing());
        });
        messenger.on(Message.Gone.class, (_, news) -> find(news.player()).ifPresent(player -> player.depart(() -> {})));
        messenger.on(
                Message.Shown.class,
                (_, news) -> find(news.player()).ifPresent(player -> {
                    player.properties().replace(news.properties());
                    player.setShown(true);
                }));
        messenger.on(
                Message.Hidden.class, (_, news) -> find(news.player()).ifPresent(player -> player.setShown(false)));
        messenger.on(
                Message.Kick.class, (_, kick) -> find(kick.player()).ifPresent(player -> player.kick(kick.reason())));
    }

    static Message.PlayerRef who(@Nullable PlayerState player) {
        return player == null
                ? Message.PlayerRef.NOBODY
                : new Message.PlayerRef(player.id(), player.home(), player.account(), player.roles());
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
                || who.id() <= latestByNode.getOrDefault(who.home(), 0L);
        return find(who.id()).orElseGet(() -> handle(who, gone));
    }

    private PlayerState handle(Message.PlayerRef who, boolean gone) {
        return world.remotePlayer(who.id(), who.home(), who.account(), who.roles(), gone);
    }

    private Optional<PlayerState> find(long id) {
        return world.find(id) instanceof PlayerState player ? Optional.of(player) : Optional.empty();
    }

    void announce(PlayerState player) {
        messenger.tell(messenger.others(), player.exists() ? present(player) : new Message.Gone(player.id()));
    }

    void introduce(long node) {
        world.players().forEach(player -> messenger.tell(node, present(player)));
    }

    private static Message present(PlayerState player) {
        return new Message.Present(who(player), player.online(), player.isDeparting());
    }

    Set<Long> shownTo(PlayerState player) {
        return shownTo.getOrDefault(player, Set.of());
    }

    /** Follows a change in a player's areas, or in the nodes that have members in them. */
    void refresh(PlayerState player) {
        if (!player.isLocal()) {
            return;
        }
        Set<Long> before = shownTo(player);
        Set<Long> now = player.memberOf().stream()
                .filter(AreaState::isVisible)
                .flatMap(area -> area.nodes().stream())
                .filter(node -> node != messenger.self())
                .collect(Collectors.toSet());
        if (!now.equals(before)) {
            shownTo.compute(player, (_, _) -> now.isEmpty() ? null : now);
            messenger.tell(
                    before.stream().filter(node -> !now.contains(node)).toList(), new Message.Hidden(player.id()));
            messenger.tell(now.stream().filter(node -> !before.contains(node)).toList(), shown(player));
        }
    }

    void resend(long node) {
        world.players().stream()
                .filter(player -> shownTo(player).contains(node))
                .forEach(player -> messenger.tell(node, shown(player)));
    }

    private static Message shown(PlayerState player) {
        return new Message.Shown(player.id(), player.properties().encodeSynced());
    }

    void lost(long node) {
        latestByNode.remove(node);
        for (WorldObject object : world.objects()) {
            if (object instanceof PlayerState player && player.home() == node) {
                player.depart(() -> {});
            }
        }
    }
}
