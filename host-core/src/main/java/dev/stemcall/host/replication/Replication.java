package dev.stemcall.host.replication;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.cluster.ClusterMembers;
import dev.stemcall.host.cluster.IdAllocator;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeLease;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.Peers;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the world's events into messages, and its messages into events. Belongs to the node's thread. */
public final class Replication implements Peers, Peers.Homes, ClusterMembers.Observer {
    private final World world;
    private final Replicator replicator;
    private final NodeMessenger messenger;
    private final IdAllocator ids;
    private final long waitMillis;
    private final PlayerDirectory players;
    private final AreaHomes homes;
    private final AreaCopies copies;
    private final EntityHandover entityHandover;
    private final AreaHandover areaHandover;
    private final PlayerMoves moves;
    private final AreaAnnouncements announcements;

    /** {@code waitMillis} bounds the wait for an area's home, which may be running a hook. */
    public Replication(
            World world,
            Replicator replicator,
            PropertyCodec codec,
            ObjectLoader loader,
            NodeMessenger messenger,
            Leases leases,
            NodeLease lease,
            ScriptThread thread,
            long waitMillis) {
        this.world = world;
        this.replicator = replicator;
        this.messenger = messenger;
        this.ids = new IdAllocator(leases, messenger);
        this.waitMillis = waitMillis;
        this.players = new PlayerDirectory(world, replicator, codec, messenger);
        this.homes = new AreaHomes(world, messenger, leases, lease, thread, players);
        this.copies = new AreaCopies(world, replicator, codec, loader, messenger, players, homes);
        this.entityHandover = new EntityHandover(world, messenger, copies, codec, loader, thread.realTime());
        homes.waitWhile(entityHandover::involves);
        this.areaHandover =
                new AreaHandover(world, replicator, codec, loader, messenger, leases, thread, players, homes, copies);
        this.moves = new PlayerMoves(world, replicator, messenger, thread.realTime(), players, copies);
        this.announcements = new AreaAnnouncements(world, messenger, thread);
        messenger.roster().observe(this);
        messenger.on(
                Message.Add.class,
                (context, add) -> answer(
                        context,
                        world.memberships()
                                .add(
                                        area(add.area()),
                                        add.players().stream()
                                                .map(who -> Objects.requireNonNull(players.resolve(who)))
                                                .toList(),
                                        add.spectators())));
        messenger.on(Message.Remove.class, (context, remove) -> {
            if (world.directory().find(remove.area()) instanceof AreaHandle area
                    && world.directory().find(remove.player()) instanceof PlayerState player) {
                answer(context, world.memberships().remove(area, player, remove.afterHooks()));
            } else {
                context.done();
            }
        });
        messenger.on(Message.Resync.class, (context, _) -> {
            players.resend(context.from());
            copies.resend(context.from());
        });
    }

    /** This node has new scripts. */
    public void reloaded() {
        messenger.tell(messenger.others(), new Message.Resync());
    }

    /** Whether no area is waiting for its home. */
    public boolean isSettled() {
        return homes.isSettled()
                && announcements.isIdle()
                && world.directory().moving().isEmpty();
    }

    /** How messages name a player. */
    public static Message.PlayerRef refOf(PlayerState player) {
        return PlayerDirectory.who(player);
    }

    /** This node's handle for a player that a message names. */
    public @Nullable PlayerState resolve(Message.PlayerRef player) {
        return players.resolve(player);
    }

    public PlayerMoves moves() {
        return moves;
    }

    /** Whether another node would take the area. */
    public boolean hasTaker(AreaHandle area) {
        return areaHandover.taker(area).isPresent();
    }

    /**
     * Takes one step in giving these areas of this node to others. True once they have gone, and what it passed on is answered.
     * For {@code evacuate}, see {@link AreaHandover#step}.
     */
    public boolean handOverAreas(Predicate<AreaHandle> which, BiPredicate<AreaHandle, Long> evacuate) {
        return entityHandover.isIdle()
                && areaHandover.step(which, evacuate)
                && homes.isSettled()
                && messenger.isAnswered();
    }

    /** How many areas have gone to other nodes. */
    public long handedOver() {
        return areaHandover.handedOver();
    }

    private AreaHandle area(long id) {
        AreaHandle area = world.areas().find(id);
        if (area != null) {
            return area;
        }
        throw new Failure(Code.NOT_FOUND, "the area has been destroyed");
    }

    private static void answer(ReplyContext context, CompletableFuture<@Nullable Void> outcome) {
        var _ = outcome.whenComplete((_, error) -> {
            if (error instanceof Failure failure) {
                context.failed(failure);
            } else {
                context.done();
            }
        });
    }

    @Override
    public void met(long node) {
        players.introduce(node);
        homes.introduce(node);
    }

    @Override
    public void lost(long node) {
        homes.lost(node);
        entityHandover.lost(node);
        moves.lost(node);
        players.lost(node);
    }

    @Override
    public long nextId() {
        return ids.next();
    }

    @Override
    public void announce(AreaHandle area) {
        announcements.announce(area);
    }

    @Override
    public void locate(AreaHandle area) {
        homes.locate(area);
    }

    @Override
    public void updated(PlayerState player) {
        players.announce(player);
    }

    @Override
    public void closed(AreaHandle area, boolean destroyed) {
        homes.closedHere(area, destroyed);
    }

    @Override
    public void joined(AreaHandle area, PlayerState player) {
        copies.joined(area, player);
    }

    @Override
    public void left(AreaHandle area, PlayerState player) {
        copies.left(area, player);
    }

    @Override
    public void moved(EntityState entity, @Nullable AreaHandle from, @Nullable AreaHandle to) {
        copies.moved(entity, from, to);
    }

    @Override
    public void ownerChanged(EntityState entity, AreaHandle area, @Nullable PlayerState owner) {
        messenger.tell(area.nodes(), new Message.Owned(entity.id(), PlayerDirectory.who(owner)));
    }

    @Override
    public void afterToldOf(PlayerState player, Runnable task) {
        afterHeardBy(homesOf(List.of(player)), task);
    }

    @Override
    public void afterToldOf(AreaHandle area, List<PlayerState> added, Runnable task) {
        List<Long> nodes = area.nodes();
        // The members of a Primary area all come to this node.
        boolean settled = area.areNodesConfirmed() || area.declaration().primary();
        afterHeardBy(Stream.concat(homesOf(added), settled ? Stream.empty() : nodes.stream()), () -> {
            area.confirmNodes(nodes);
            task.run();
        });
    }

    private static Stream<Long> homesOf(List<PlayerState> players) {
        return players.stream().filter(PlayerState::exists).map(PlayerState::home);
    }

    /** Runs a task once each node has handled all that this one has told it, or has failed to answer. */
    private void afterHeardBy(Stream<Long> nodes, Runnable task) {
        List<Long> others =
                nodes.filter(node -> node != messenger.self()).distinct().toList();
        AtomicInteger open = new AtomicInteger(others.size() + 1);
        Runnable answered = () -> {
            if (open.decrementAndGet() == 0) {
                task.run();
            }
        };
        for (long node : others) {
            messenger.ask(node, new Message.Ping(), waitMillis, ReplyCallback.of(answered, _ -> answered.run()));
        }
        answered.run();
    }

    @Override
    public Peers.Homes homes() {
        return this;
    }

    @Override
    public void add(
            AreaHandle area, List<PlayerState> entering, boolean spectators, CompletableFuture<@Nullable Void> done) {
        ask(
                area,
                new Message.Add(
                        area.id(), entering.stream().map(PlayerDirectory::who).toList(), spectators),
                done);
    }

    @Override
    public void remove(
            AreaHandle area, PlayerState player, boolean afterHooks, CompletableFuture<@Nullable Void> done) {
        ask(area, new Message.Remove(area.id(), player.id(), afterHooks), done);
    }

    private void ask(AreaHandle area, Message message, CompletableFuture<@Nullable Void> done) {
        replicator.syncAll();
        messenger.ask(
                area.home(),
                message,
                waitMillis,
                ReplyCallback.of(
                        () -> done.complete(null),
                        failure -> done.completeExceptionally(
                                failure.code() == Code.REFUSED ? new Refusal(failure.reason()) : failure)));
    }

    @Override
    public void handOver(EntityState entity, AreaHandle to, CompletableFuture<@Nullable Void> done) {
        entityHandover.offer(entity, to, done);
    }

    @Override
    public void kick(PlayerState player, String reason) {
        messenger.tell(player.home(), new Message.Kick(player.id(), reason));
    }

    @Override
    public void relabeled(AreaHandle area) {
        homes.announce(area);
    }
}
