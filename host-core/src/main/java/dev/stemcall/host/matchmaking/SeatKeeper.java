package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.wire.Failure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@code Host.join} at an area's home. It keeps the coordinator informed, and has the last word on each seat. Kinds
 * that nobody has joined cost nothing. Belongs to the node's thread.
 */
final class SeatKeeper {
    private final MatchContext context;
    private final NodeMessenger messenger;
    private final MatchAreas areas;
    private final Map<String, Set<Long>> subscribersByKind = new HashMap<>();
    private final Set<AreaHandle> listed = new HashSet<>();

    /** The area that is taking a reservation. Its seats and the reservation's end must be reported in one message. */
    private @Nullable AreaHandle seating;

    SeatKeeper(MatchContext context, MatchAreas areas) {
        this.context = context;
        this.messenger = context.messenger();
        this.areas = areas;
        messenger.on(MatchMessage.Subscribe.class, this::subscribe);
        messenger.on(MatchMessage.TakeSeats.class, this::takeSeats);
        messenger.roster().onLoss(node -> subscribersByKind.values().forEach(nodes -> nodes.remove(node)));
    }

    private void subscribe(ReplyContext reply, MatchMessage.Subscribe request) {
        subscribersByKind.computeIfAbsent(request.kind(), _ -> new TreeSet<>()).add(reply.from());
        for (AreaHandle area : context.world().directory().areas()) {
            if (area.kind().equals(request.kind())) {
                list(area, reply.from(), 0);
            }
        }
        reply.done();
    }

    /** Follows a committed change in an area's seats, labels, lock or state. */
    void changed(AreaHandle area) {
        Set<Long> subscribers = subscribersByKind.get(area.kind());
        if (subscribers == null || area.equals(seating)) {
            return;
        } else if (area.exists() && area.isLocal()) {
            subscribers.forEach(node -> list(area, node, 0));
        } else if (listed.remove(area) && !area.exists()) {
            // One that is being handed over stays listed, so that no new area is made in its place.
            subscribers.forEach(node -> messenger.tell(node, new MatchMessage.Unlisted(area.kind(), area.name())));
        }
    }

    private void list(AreaHandle area, long node, long reservation) {
        listed.add(area);
        messenger.tell(
                node,
                new MatchMessage.Listed(
                        area.kind(), area.name(), area.labels(), area.locked(), area.seats(), reservation));
    }

    /** The answer is a byte: 1 if the players are seated, and 0 if the coordinator should look again. */
    private void takeSeats(ReplyContext reply, MatchMessage.TakeSeats request) {
        AreaHandle area;
        try {
            area = request.create() && areas.canOpen(request.kind())
                    ? areas.open(request.kind(), request.name(), request.labels(), false)
                    : context.world().directory().findArea(request.kind(), request.name());
        } catch (Failure failure) {
            unlist(reply, request);
            throw failure;
        }
        if (area == null) {
            unlist(reply, request);
            reply.answer(false);
        } else {
            areas.whenSettled(area, () -> seat(area, reply, request));
        }
    }

    private void seat(AreaHandle area, ReplyContext reply, MatchMessage.TakeSeats request) {
        if (!area.exists()) {
            unlist(reply, request);
            // A new area that failed or destroyed itself would only do so again.
            if (request.create()) {
                reply.failed(area.whyGone());
            } else {
                reply.answer(false);
            }
        } else if (!area.isLocal()) {
            reply.answer(false);
        } else if (!request.create() && (area.locked() || !area.labels().equals(request.labels()))) {
            list(area, reply.from(), request.reservation());
            reply.answer(false);
        } else {
            seating = area;
            var seated = context.world().memberships().add(area, context.findAll(request.players()), false);
            seating = null;
            list(area, reply.from(), request.reservation());
            Set<Long> subscribers = subscribersByKind.getOrDefault(area.kind(), Set.of());
            subscribers.stream().filter(node -> node != reply.from()).forEach(node -> list(area, node, 0));
            var _ = seated.whenComplete((_, full) -> reply.answer(full == null));
        }
    }

    private void unlist(ReplyContext reply, MatchMessage.TakeSeats request) {
        messenger.tell(reply.from(), new MatchMessage.Unlisted(request.kind(), request.name()));
    }
}
