package dev.stemcall.host.replication;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.sync.EntityReplica;
import dev.stemcall.host.sync.PlayerReplica;
import dev.stemcall.host.sync.Replica;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.sync.Scene;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.Move;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps an area's members, entities and synced properties current on the nodes that have members in it. */
final class AreaCopies implements Replicator.Listener {
    private final World world;
    private final Directory directory;
    private final Replicator replicator;
    private final PropertyCodec codec;
    private final ObjectLoader loader;
    private final NodeMessenger messenger;
    private final PlayerDirectory players;
    private final AreaHomes homes;

    AreaCopies(
            World world,
            Replicator replicator,
            PropertyCodec codec,
            ObjectLoader loader,
            NodeMessenger messenger,
            PlayerDirectory players,
            AreaHomes homes) {
        this.world = world;
        this.directory = world.directory();
        this.replicator = replicator;
        this.codec = codec;
        this.loader = loader;
        this.messenger = messenger;
        this.players = players;
        this.homes = homes;
        replicator.listen(this);
        messenger.on(
                Message.Joined.class,
                (context, news) -> copy(context, news.area(), AreaHandle.class)
                        .ifPresent(area -> world.memberships()
                                .admit(area, Objects.requireNonNull(players.resolve(news.who())), news.spectator())));
        messenger.on(
                Message.Left.class,
                (context, news) -> copy(context, news.area(), AreaHandle.class)
                        .ifPresent(area -> directory
                                .find(news.player(), PlayerState.class)
                                .ifPresent(player -> world.memberships().dismiss(area, player))));
        messenger.on(
                Message.EntityIn.class,
                (context, news) ->
                        copy(context, news.area(), AreaHandle.class).ifPresent(area -> place(news.entity(), area)));
        messenger.on(
                Message.EntityOut.class,
                (context, news) -> copy(context, news.entity(), EntityState.class)
                        .filter(entity -> entity.isListed() && entity.area().id() == news.area())
                        .ifPresent(entity -> world.entities()
                                .leave(
                                        entity,
                                        news.destination() == 0
                                                ? null
                                                : directory
                                                        .find(news.destination(), AreaHandle.class)
                                                        .orElse(entity.area()))));
        messenger.on(
                Message.Owned.class,
                (context, news) -> copy(context, news.entity(), EntityState.class)
                        .ifPresent(entity -> world.entities().changeOwner(entity, players.resolve(news.owner()))));
        messenger.on(
                Message.Changed.class,
                (context, news) ->
                        copy(context, news.object(), WorldObject.class).ifPresent(object -> apply(news, object)));
    }

    /** Only its home has a say about an object. What an earlier home still sends is out of date, once a move is over. */
    private <T extends WorldObject> Optional<T> copy(ReplyContext context, long id, Class<T> type) {
        return directory.find(id, type).filter(object -> {
            Move move = object instanceof PlayerState player ? player.move() : null;
            return context.from() == (move == null ? object.home() : move.from());
        });
    }

    private void apply(Message.Changed news, WorldObject object) {
        if (object instanceof EntityState entity) {
            world.entities().restoreVisibleTo(entity, news.visibility().ids());
        }
        if (news.teleported()) {
            replicator.teleported(object.replica());
        }
        codec.apply(news.properties(), object.properties());
    }

    @Override
    public void published(Replica replica, long since, boolean teleported) {
        if (messenger.others().isEmpty() || !objectOf(replica).isLocal()) {
            return;
        }
        WorldObject object = objectOf(replica);
        Collection<Long> nodes = switch (replica) {
            case PlayerReplica _ -> players.shownTo((PlayerState) object);
            case Scene scene -> nodesOf(scene);
            case EntityReplica entity -> nodesOf(Objects.requireNonNull(entity.scene()));
        };
        if (nodes.size() > (nodes.contains(messenger.self()) ? 1 : 0)) {
            messenger.holdUntil(replica.ticket(), nodes);
            messenger.tell(
                    nodes,
                    new Message.Changed(
                            replica.id,
                            codec.encodeChanges(replica.properties, since),
                            visibilityOf(replica),
                            teleported));
        }
    }

    /** Not by id: a step that destroys an area may open another of the same name. */
    private static WorldObject objectOf(Replica replica) {
        return (WorldObject) replica.properties.owner();
    }

    private static List<Long> nodesOf(Scene scene) {
        return ((AreaHandle) objectOf(scene)).nodes();
    }

    private static Message.Visibility visibilityOf(Replica replica) {
        return Message.Visibility.of(replica instanceof EntityReplica entity ? entity.visibleTo() : null);
    }

    /**
     * Puts an entity in an area here, keeping any handle that this node has for it, unless there is later news of it. Returns
     * false if this node's scripts can't hold all its properties.
     */
    boolean place(Message.EntitySnapshot snapshot, AreaHandle area) {
        EntityState entity = handle(snapshot, area);
        // A saved entity counts its moves from 0 at each load, and may have been loaded here already.
        if ((snapshot.moves() < entity.moves()
                        && (entity.isListed() || !entity.declaration().persist()))
                || entity.saved() != null) {
            return true;
        }
        PlayerState owner = players.resolve(snapshot.owner());
        if (!Objects.equals(owner, entity.owner())) {
            // News of the change of owner is still on its way from an earlier home, and these values are not for the
            // old one.
            world.entities().changeOwner(entity, null);
        }
        world.entities().restoreVisibleTo(entity, snapshot.visibility().ids());
        boolean whole = codec.apply(snapshot.properties(), entity.properties());
        world.entities().enter(entity, area, owner, snapshot.moves());
        if (entity.isListed() && entity.isLocal() && loader.adopt(entity, snapshot.saved()) != null) {
            world.entities().unload(entity);
        }
        return whole;
    }

    EntityState handle(Message.EntitySnapshot snapshot, AreaHandle area) {
        return directory
                .find(snapshot.id(), EntityState.class)
                .orElseGet(() -> world.entities().handle(snapshot.id(), snapshot.kind(), area));
    }

    /** The entity as it is committed, with all its values or with those that a copy needs. */
    Message.EntitySnapshot snapshot(EntityState entity, long moves, boolean forNewHome) {
        PlayerReplica owner = entity.replica().owner();
        return new Message.EntitySnapshot(
                entity.id(),
                entity.kind(),
                PlayerDirectory.who(
                        owner == null
                                ? null
                                : directory.find(owner.id, PlayerState.class).orElse(null)),
                moves,
                visibilityOf(entity.replica()),
                forNewHome ? codec.encodeAll(entity.properties()) : codec.encodeReplicated(entity.properties()),
                forNewHome ? loader.export(entity) : new byte[0]);
    }

    List<EntityState> entitiesOf(AreaHandle area) {
        return area.replica().entities().stream()
                .flatMap(entity -> directory.find(entity.id, EntityState.class).stream())
                .toList();
    }

    void joined(AreaHandle area, PlayerState player) {
        if (area.isLocal()) {
            List<Long> before = area.nodes();
            if (!before.containsAll(nodesOf(player).toList())) {
                updateNodes(area);
            }
            messenger.tell(before, joinedNews(area, player));
        }
        players.refresh(player);
    }

    private static Message joinedNews(AreaHandle area, PlayerState player) {
        return new Message.Joined(
                area.id(), PlayerDirectory.who(player), area.replica().isSpectator(player.replica()));
    }

    /** A player who is moving needs the area at both homes. */
    private static Stream<Long> nodesOf(PlayerState player) {
        Move move = player.move();
        return move == null ? Stream.of(player.home()) : Stream.of(move.from(), move.to());
    }

    /** Works out which nodes need a copy of one of this node's areas, and sends one to each that lacks it. */
    void updateNodes(AreaHandle area) {
        List<PlayerState> members = players.membersOf(area);
        List<Long> before = area.nodes();
        List<Long> now = members.stream()
                .flatMap(AreaCopies::nodesOf)
                .distinct()
                .sorted()
                .toList();
        if (now.equals(before)) {
            return;
        }
        replicator.sync(area.replica());
        area.setNodes(now);
        homes.announce(area);
        members.forEach(players::refresh);
        now.stream()
                .filter(node -> node != messenger.self() && !before.contains(node))
                .forEach(node -> sendCopy(area, members, node));
    }

    /** That node's own members go last, so that their arrival shows them everything at once. */
    private void sendCopy(AreaHandle area, List<PlayerState> members, long node) {
        messenger.holdUntil(world.journal().gate().lastTicket(), List.of(node));
        messenger.tell(node, synced(area));
        entitiesOf(area).forEach(entity -> messenger.tell(node, entityIn(entity, area)));
        members.stream()
                .sorted(Comparator.comparing(member -> member.home() == node))
                .forEach(member -> messenger.tell(node, joinedNews(area, member)));
    }

    void left(AreaHandle area, PlayerState player) {
        if (area.isLocal()) {
            messenger.tell(area.nodes(), new Message.Left(area.id(), player.id()));
            updateNodes(area);
        }
        players.refresh(player);
    }

    /** The arrival goes first, so that a node with both areas sees one move. */
    void moved(EntityState entity, @Nullable AreaHandle from, @Nullable AreaHandle to) {
        if (to != null && to.isLocal() && !to.nodes().isEmpty()) {
            messenger.holdUntil(entity.replica().ticket(), to.nodes());
            messenger.tell(to.nodes(), entityIn(entity, to));
        }
        if (from != null && from.isLocal()) {
            messenger.tell(from.nodes(), new Message.EntityOut(from.id(), entity.id(), to == null ? 0 : to.id()));
        }
    }

    void resend(long node) {
        replicator.syncAll();
        for (AreaHandle area : directory.areas()) {
            if (area.nodes().contains(node)) {
                messenger.tell(node, synced(area));
                entitiesOf(area).forEach(entity -> messenger.tell(node, synced(entity)));
            }
        }
    }

    private Message synced(WorldObject object) {
        return new Message.Changed(
                object.id(), codec.encodeReplicated(object.properties()), visibilityOf(object.replica()), false);
    }

    private Message entityIn(EntityState entity, AreaHandle area) {
        return new Message.EntityIn(area.id(), snapshot(entity, entity.moves(), false));
    }
}
