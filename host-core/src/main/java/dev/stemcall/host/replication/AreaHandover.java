package dev.stemcall.host.replication;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a draining node's areas to others, with their properties, members and entities. The taker moves the lease. */
final class AreaHandover {
    private static final Logger LOG = LoggerFactory.getLogger(AreaHandover.class);
    private static final long RETRY_MILLIS = 200;

    /** Keeps a node with thousands of areas from overfilling a mailbox. */
    private static final int AT_ONCE = 32;

    private final World world;
    private final Replicator replicator;
    private final PropertyCodec codec;
    private final ObjectLoader loader;
    private final NodeMessenger messenger;
    private final Leases leases;
    private final ScriptThread thread;
    private final PlayerDirectory players;
    private final AreaHomes homes;
    private final AreaCopies copies;

    /** The nodes whose scripts have turned out not to declare a kind. */
    private final Map<String, Set<Long>> unableByKind = new HashMap<>();

    private final Map<AreaHandle, Long> takers = new HashMap<>();
    private int underWay;
    private int adopting;
    private long handedOver;

    AreaHandover(
            World world,
            Replicator replicator,
            PropertyCodec codec,
            ObjectLoader loader,
            NodeMessenger messenger,
            Leases leases,
            ScriptThread thread,
            PlayerDirectory players,
            AreaHomes homes,
            AreaCopies copies) {
        this.world = world;
        this.replicator = replicator;
        this.codec = codec;
        this.loader = loader;
        this.messenger = messenger;
        this.leases = leases;
        this.thread = thread;
        this.players = players;
        this.homes = homes;
        this.copies = copies;
        messenger.on(Message.Adopt.class, this::adopt);
    }

    /**
     * Starts on some more of these areas, and returns whether none is left that could go. {@code evacuate} takes a step in sending
     * a Primary area's members ahead to its taker, and says whether they have all arrived.
     */
    boolean step(Predicate<AreaHandle> which, BiPredicate<AreaHandle, Long> evacuate) {
        List<AreaHandle> left = world.directory().areas().stream()
                .filter(area -> which.test(area) && taker(area).isPresent())
                .toList();
        left.stream()
                .filter(area -> area.isReady() || area.isSuspended())
                .sorted(Comparator.comparing(area -> !takers.containsKey(area)))
                .limit(AT_ONCE - underWay)
                .toList()
                .forEach(area -> {
                    long taker = taker(area).orElseThrow();
                    if (takers.put(area, taker) == null) {
                        homes.assign(area, taker);
                    }
                    if (!area.declaration().primary() || evacuate.test(area, taker)) {
                        give(area, taker);
                    }
                });
        return left.isEmpty() && underWay == 0 && adopting == 0;
    }

    long handedOver() {
        return handedOver;
    }

    /** An area stays with the node that its members have been sent to, as long as that will take it. */
    OptionalLong taker(AreaHandle area) {
        Set<Long> unable = unableByKind.getOrDefault(area.kind(), Set.of());
        Long chosen = takers.get(area);
        return chosen != null && messenger.roster().takers().contains(chosen) && !unable.contains(chosen)
                ? OptionalLong.of(chosen)
                : homes.preferred(area, unable);
    }

    private void give(AreaHandle area, long taker) {
        Set<PlayerState> listed = Set.copyOf(area.listedPlayers());
        replicator.sync(area.replica());
        Message state = new Message.Adopt(
                area.kind(),
                area.name(),
                codec.encodeAll(area.properties()),
                loader.export(area),
                players.membersOf(area).stream()
                        .sorted(Comparator.comparingInt(member ->
                                listed.contains(member) ? area.listedPlayers().indexOf(member) : Integer.MAX_VALUE))
                        .map(member -> new Message.Member(
                                PlayerDirectory.who(member), !member.isSeatedIn(area), listed.contains(member)))
                        .toList(),
                copies.entitiesOf(area).stream()
                        .map(entity -> copies.snapshot(entity, entity.moves(), true))
                        .toList());
        world.areas().unsettle(area);
        underWay++;
        messenger.holdUntil(thread.journal().gate().lastTicket(), List.of(taker));
        messenger.ask(taker, state, NodeMessenger.NO_TIMEOUT, ReplyCallback.of(() -> letGo(area), failure -> {
            if (failure.code() == Code.NOT_FOUND
                    && unableByKind
                            .computeIfAbsent(area.kind(), _ -> new HashSet<>())
                            .add(taker)) {
                LOG.warn("Node {} can't take areas of the kind {}: {}", taker, area.kind(), failure.reason());
            }
            // A taker that died may have moved the lease first, and then the area may be open elsewhere by now.
            untilAnswered(() -> leases.claim(AreaHomes.leaseName(area), messenger.self()), claim -> {
                if (claim.holder() == messenger.self()) {
                    underWay--;
                    world.areas().settle(area, messenger.self());
                } else {
                    letGo(area);
                }
            });
        }));
    }

    private void letGo(AreaHandle area) {
        handedOver++;
        underWay--;
        // Once a node has answered, it sends nothing more for the area this way.
        Message closed = new Message.Closed(area.id(), true, false);
        messenger
                .others()
                .forEach(node ->
                        messenger.ask(node, closed, NodeMessenger.NO_TIMEOUT, ReplyCallback.of(() -> {}, _ -> {})));
        homes.loseHome(area);
    }

    private void adopt(ReplyContext context, Message.Adopt state) {
        if (messenger.roster().isDraining()) {
            throw new Failure(Code.UNAVAILABLE, "the receiving node is shutting down too");
        } else if (!world.kinds().declares(state.kind(), Family.AREA)) {
            throw new Failure(Code.NOT_FOUND, "its scripts don't declare it");
        }
        AreaHandle area = world.areas().handle(state.kind(), state.name());
        adopting++;
        untilAnswered(() -> leases.transfer(AreaHomes.leaseName(area), context.from(), messenger.self()), claim -> {
            adopting--;
            if (claim.holder() != messenger.self() || area.isLocal()) {
                context.failed(new Failure(Code.UNAVAILABLE, "another node has taken the lease"));
                return;
            }
            context.done();
            // A copy that this node has is up to date, and becomes the area itself, so its clients notice nothing.
            world.areas().unsettle(area);
            homes.becomeHome(area, claim.fence(), false);
            world.areas().beginHere(area);
            boolean whole = codec.apply(state.properties(), area.properties());
            Failure unloadable = loader.adopt(area, state.saved());
            if (unloadable != null) {
                world.areas().fail(area, unloadable);
                return;
            }
            for (Message.EntitySnapshot snapshot : state.entities()) {
                whole &= world.kinds().declares(snapshot.kind(), Family.ENTITY) && copies.place(snapshot, area);
            }
            if (!whole) {
                LOG.warn(
                        "{} {} arrived, but lost the entities and properties that this node's scripts don't declare",
                        area.kind(),
                        area.id());
            }
            state.members()
                    .forEach(member -> world.memberships()
                            .inherit(
                                    area,
                                    Objects.requireNonNull(players.resolve(member.who())),
                                    member.spectator(),
                                    member.listed()));
            copies.updateNodes(area);
            world.areas().settle(area, messenger.self());
        });
    }

    /** A lease operation that failed may have taken effect, so only an answer will do. */
    private void untilAnswered(Supplier<CompletableFuture<Leases.Claim>> operation, Consumer<Leases.Claim> then) {
        var _ = operation
                .get()
                .whenComplete((claim, error) -> thread.submit(() -> {
                    if (error == null) {
                        then.accept(claim);
                    } else {
                        thread.realTime().after(RETRY_MILLIS, () -> untilAnswered(operation, then));
                    }
                }));
    }
}
