package dev.stemcall.host.replication;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.world.AreaState;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps an area's members, entities and synced properties current on the nodes that have members in it. */
final class AreaCopies {
    private final World world;
    private final NodeMessenger messenger;
    private final PlayerDirectory players;
    private final AreaHomes homes;

    AreaCopies(World world, NodeMessenger messenger, PlayerDirectory players, AreaHomes homes) {
        this.world = world;
        this.messenger = messenger;
        this.players = players;
        this.homes = homes;
        messenger.on(
                Message.Joined.class,
                (context, news) -> copy(context, news.area(), AreaState.class)
                        .ifPresent(area -> area.admit(Objects.requireNonNull(players.resolve(news.who())))));
        messenger.on(
                Message.Left.class,
                (context, news) -> copy(context, news.area(), AreaState.class).ifPresent(area -> {
                    if (world.find(news.player()) instanceof PlayerState player) {
                        area.dismiss(player);
                    }
                }));
        messenger.on(
                Message.EntityIn.class,
                (context, news) ->
                        copy(context, news.area(), AreaState.class).ifPresent(area -> place(news.entity(), area)));
        messenger.on(
                Message.EntityOut.class,
                (context, news) -> copy(context, news.entity(), EntityState.class)
                        .filter(entity -> entity.isListed() && entity.place().id() == news.area())
                        .ifPresent(entity -> entity.leaveFor(
                                news.destination() == 0
                                        ? null
                                        : world.find(news.destination()) instanceof AreaState to
                                                ? to
                                                : entity.place())));
        messenger.on(
                Message.Owned.class,
                (context, news) -> copy(context, news.entity(), EntityState.class)
                        .ifPresent(entity -> entity.changeOwner(players.resolve(news.owner()))));
        messenger.on(
                Message.Changed.class,
                (context, news) -> copy(context, news.object(), WorldObject.class)
                        .ifPresent(object -> object.properties().update(news.properties())));
    }

    /** Only its home has a say about an object. What an earlier home still sends is out of date. */
    private <T extends WorldObject> Optional<T> copy(ReplyContext context, long id, Class<T> type) {
        return Optional.ofNullable(world.find(id))
                .filter(object -> type.isInstance(object) && object.home() == context.from())
                .map(type::cast);
    }

    /**
     * Puts an entity in an area here, keeping any handle that this node has for it, unless there is later news of it. Returns
     * false if this node's scripts can't hold all its properties.
     */
    boolean place(Message.EntitySnapshot thing, AreaState area) {
        EntityState entity = handle(thing, area);
        if (thing.moves() < entity.moves()) {
            return true;
        }
        PlayerState owner = players.resolve(thing.owner());
        if (!Objects.equals(owner, entity.syncOwner())) {
            // News of the change of owner is still on its way from an earlier home, and these values are not for the
            // old one.
            entity.changeOwner(null);
        }
        boolean whole = entity.properties().replace(thing.properties());
        entity.enter(area, owner, thing.moves());
        return whole;
    }

    EntityState handle(Message.EntitySnapshot thing, AreaState area) {
        return world.find(thing.id()) instanceof EntityState held
                ? held
                : new EntityState(world, thing.id(), thing.kind(), area);
    }

    static Message.EntitySnapshot thing(EntityState entity, long moves, byte[] properties) {
        return new Message.EntitySnapshot(
                entity.id(), entity.kind(), PlayerDirectory.who(entity.syncOwner()), moves, properties);
    }

    void joined(AreaState area, PlayerState player) {
        if (area.isLocal() && !area.nodes().contains(player.home())) {
            area.setNodes(Stream.concat(area.nodes().stream(), Stream.of(player.home()))
                    .toList());
            homes.announce(area);
            area.members().forEach(players::refresh);
            if (!player.isLocal()) {
                sendCopy(area, player);
            }
        }
        players.refresh(player);
        if (area.isLocal()) {
            messenger.tell(area.nodes(), new Message.Joined(area.id(), PlayerDirectory.who(player)));
        }
    }

    /** All but the first member of that node, whose own arrival then shows it everything at once. */
    private void sendCopy(AreaState area, PlayerState first) {
        messenger.tell(first.home(), synced(area));
        area.members().stream()
                .filter(member -> !member.equals(first))
                .forEach(member ->
                        messenger.tell(first.home(), new Message.Joined(area.id(), PlayerDirectory.who(member))));
        area.contents().forEach(entity -> messenger.tell(first.home(), entityIn(entity)));
    }

    void left(AreaState area, PlayerState player) {
        if (area.isLocal()) {
            messenger.tell(area.nodes(), new Message.Left(area.id(), player.id()));
            if (area.members().stream().noneMatch(member -> member.home() == player.home())) {
                area.setNodes(area.nodes().stream()
                        .filter(node -> node != player.home())
                        .toList());
                homes.announce(area);
                area.members().forEach(players::refresh);
            }
        }
        players.refresh(player);
    }

    /** The arrival goes first, so that a node with both areas sees one move. */
    void moved(EntityState entity, @Nullable AreaState from, @Nullable AreaState to) {
        if (to != null && to.isLocal() && !to.nodes().isEmpty()) {
            messenger.tell(to.nodes(), entityIn(entity));
        }
        if (from != null && from.isLocal()) {
            messenger.tell(from.nodes(), new Message.EntityOut(from.id(), entity.id(), to == null ? 0 : to.id()));
        }
    }

    void resend(long node) {
        for (AreaState area : world.areas()) {
            if (area.nodes().contains(node)) {
                messenger.tell(node, synced(area));
                area.contents().forEach(entity -> messenger.tell(node, synced(entity)));
            }
        }
    }

    private static Message synced(WorldObject object) {
        return new Message.Changed(
                object.id(), object.properties().encode(object.properties().syncedSlots()));
    }

    private static Message entityIn(EntityState entity) {
        return new Message.EntityIn(
                entity.place().id(),
                thing(entity, entity.moves(), entity.properties().encodeSynced()));
    }
}
