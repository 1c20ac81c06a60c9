package dev.stemcall.host.replication;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeLease;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;

/**
 * Where each area is. Its name picks a node, its lease decides, and the home then tells everyone. The lease's fence orders
 * what different homes have said about the same name.
 */
final class AreaHomes {
    private static final long RETRY_MILLIS = 500;

    /** What goes with an area's handle. */
    private static final class Known {
        long fence;

        /** False if its latest home took it over with its members. */
        boolean fresh;
    }

    private final World world;
    private final NodeMessenger messenger;
    private final Leases leases;
    private final NodeLease lease;
    private final ScriptThread thread;
    private final PlayerDirectory players;
    private final Map<AreaHandle, Known> known = new LinkedHashMap<>();
    private final Set<AreaHandle> sought = new LinkedHashSet<>();
    private LongPredicate mustWait = _ -> false;

    AreaHomes(
            World world,
            NodeMessenger messenger,
            Leases leases,
            NodeLease lease,
            ScriptThread thread,
            PlayerDirectory players) {
        this.world = world;
        this.messenger = messenger;
        this.leases = leases;
        this.lease = lease;
        this.thread = thread;
        this.players = players;
        messenger.on(Message.Open.class, this::open);
        messenger.on(Message.Opened.class, this::opened);
        messenger.on(Message.Closed.class, this::closed);
    }

    /** While this holds for the id of an area that has closed here, no node opens it again. */
    void waitWhile(LongPredicate condition) {
        mustWait = condition;
    }

    static String leaseName(AreaHandle area) {
        return "area:" + area.id();
    }

    /** One of the least busy nodes that take areas. The name picks among those, so nodes that ask together mostly agree. */
    OptionalLong preferred(AreaHandle area, Set<Long> apartFrom) {
        return messenger.roster().leastBusy(apartFrom).stream()
                .max(Comparator.comparingLong(node -> new SplittableRandom(area.id() * 31 + node).nextLong()))
                .stream()
                .mapToLong(node -> node)
                .findFirst();
    }

    /** Counts an area against a node until that next reports its load. A Primary area brings its players along. */
    long assign(AreaHandle area, long node) {
        Kind kind = area.declaration();
        messenger.roster().setLoad(node, messenger.roster().load(node) + 1 + (kind.primary() ? kind.capacity() : 0));
        return node;
    }

    boolean isSettled() {
        return sought.stream().noneMatch(area -> world.kinds().declares(area.kind(), Family.AREA));
    }

    void locate(AreaHandle area) {
        if (sought.add(area)) {
            seek(area);
        }
    }

    private void seek(AreaHandle area) {
        if (!sought.contains(area)) {
            return;
        } else if (!world.kinds().declares(area.kind(), Family.AREA) || mustWait.test(area.id())) {
            // Only a node that knows the kind may make it, as this one may after a reload.
            thread.realTime().after(RETRY_MILLIS, () -> seek(area));
            return;
        }
        // Matchmaking opens a match on the node that it has chosen.
        long home = area.isMatch()
                ? messenger.self()
                : assign(area, preferred(area, Set.of()).orElse(messenger.self()));
        var _ = leases.claim(leaseName(area), home)
                .whenComplete((claim, error) -> thread.submit(() -> {
                    if (error == null
                            && sought.contains(area)
                            && claim.holder() == messenger.self()
                            && lease.isValid()) {
                        becomeHome(area, claim.fence(), true);
                        world.areas().createHere(area);
                        return;
                    } else if (error == null && sought.contains(area)) {
                        messenger.tell(claim.holder(), new Message.Open(area.kind(), area.name()));
                    }
                    thread.realTime().after(RETRY_MILLIS, () -> seek(area));
                }));
    }

    private void open(ReplyContext context, Message.Open request) {
        AreaHandle area = world.areas().handle(request.kind(), request.name());
        if (area.exists() && area.isLocal()) {
            messenger.tell(context.from(), news(area));
        } else if (!world.kinds().declares(request.kind(), Family.AREA)
                || (!area.exists()
                        && messenger.roster().isDraining()
                        && !messenger.roster().takers().isEmpty())) {
            var _ = leases.transfer(leaseName(area), messenger.self(), context.from());
        } else if (area.exists()) {
            lease.renewIfIdle();
        } else {
            world.areas().open(area);
        }
    }

    /** Notes and announces that this node holds the area's lease. */
    void becomeHome(AreaHandle area, long fence, boolean fresh) {
        found(area, fence, fresh);
        area.setNodes(List.of());
        announce(area);
    }

    private void found(AreaHandle area, long fence, boolean fresh) {
        Known facts = known.computeIfAbsent(area, _ -> new Known());
        facts.fence = fence;
        facts.fresh = fresh;
        sought.remove(area);
    }

    void announce(AreaHandle area) {
        if (!known.containsKey(area)) {
            return;
        }
        messenger.tell(messenger.others(), news(area));
    }

    void introduce(long node) {
        world.directory().areas().forEach(area -> messenger.tell(node, news(area)));
        // Clients may have heard of those that have no home yet.
        sought.forEach(area -> messenger.tell(node, new Message.Named(area.kind(), area.name(), 0)));
    }

    private Message news(AreaHandle area) {
        Known facts = Objects.requireNonNull(known.get(area));
        return new Message.Opened(
                area.kind(), area.name(), facts.fence, facts.fresh, area.nodes(), area.labels(), area.locked());
    }

    private void opened(ReplyContext context, Message.Opened news) {
        AreaHandle area = world.areas().handle(news.kind(), news.name());
        Known facts = known.get(area);
        if (facts != null && news.fence() < facts.fence) {
            return;
        } else if (area.home() != 0 && area.home() != context.from()) {
            // Only the old home's last word, or its death, tells whether the members belong in the new one.
            context.postpone();
            lease.renewIfIdle();
            return;
        }
        area.setNodes(news.nodes());
        area.follow(news.labels(), news.locked());
        if (area.home() == 0) {
            found(area, news.fence(), news.fresh());
            world.areas().settle(area, context.from());

        } else if (news.nodes().contains(messenger.self())) {
            players.membersOf(area).forEach(players::refresh);
        } else {
            world.areas().dropCopy(area);
        }
    }

    void closedHere(AreaHandle area, boolean destroyed) {
        known.remove(area);
        messenger.tell(messenger.others(), new Message.Closed(area.id(), false, destroyed));
        thread.journal().afterCommit(() -> release(area));
    }

    /** The next home loads what this one saved. If that is this node again, it keeps the lease. */
    private void release(AreaHandle area) {
        if (mustWait.test(area.id())) {
            thread.realTime().after(RETRY_MILLIS, () -> release(area));
            return;
        }
        thread.journal().gate().whenOpen(thread.journal().gate().lastTicket(), () -> {
            if (world.directory().find(area.id()) == null) {
                var _ = leases.release(leaseName(area), messenger.self());
            }
        });
    }

    private void closed(ReplyContext context, Message.Closed news) {
        if (world.directory().find(news.area()) instanceof AreaHandle area && area.home() == context.from()) {
            if (news.handedOver()) {
                loseHome(area);
            } else {
                world.areas().endCopy(area, news.destroyed());
                area.setNodes(List.of());
                known.remove(area);
            }
            messenger.retryPostponed();
        }
        context.done();
    }

    void lost(long node) {
        List.copyOf(known.keySet()).stream().filter(area -> area.home() == node).forEach(area -> {
            if (area.isMatch()) {
                known.remove(area);
                world.areas().endCopy(area, true);
            } else {
                loseHome(area);
            }
        });
    }

    /** This node's members enter again if the area has to be made anew, ahead of whatever is asked of it meanwhile. */
    void loseHome(AreaHandle area) {
        Known facts = Objects.requireNonNull(known.get(area));
        List<PlayerState> stranded =
                players.membersOf(area).stream().filter(PlayerState::isLocal).toList();
        List<PlayerState> watching =
                stranded.stream().filter(player -> !player.isSeatedIn(area)).toList();
        world.areas().unsettle(area);
        world.areas().dropCopy(area);
        area.setNodes(List.of());
        area.whenSettled(() -> {
            if (facts.fresh) {
                stranded.forEach(player -> readmit(area, player, watching.contains(player)));
            }
        });
        locate(area);
    }

    /** The new home may die too, before it has answered. */
    private void readmit(AreaHandle area, PlayerState player, boolean spectator) {
        var _ = world.memberships().add(area, List.of(player), spectator).whenComplete((_, error) -> {
            if (error instanceof Failure failure
                    && (failure.code() == Code.UNAVAILABLE || failure.code() == Code.TIMEOUT)
                    && area.exists()
                    && !player.isDeparting()) {
                thread.realTime().after(0, () -> readmit(area, player, spectator));
            }
        });
    }
}
