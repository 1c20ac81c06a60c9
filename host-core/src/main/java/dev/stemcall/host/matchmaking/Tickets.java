package dev.stemcall.host.matchmaking;

import dev.stemcall.contract.model.MatchQueue;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.cluster.ClusterMembers;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.MatchMessage.Entrant;
import dev.stemcall.host.cluster.MatchMessage.Ticket;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.replication.Replication;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tickets of this node's players. A player has at most one, and lets one match at a time claim it, so nobody gets into two
 * matches. The coordinator's queues are only a copy, which is sent again whenever it may be lost. Belongs to the node's thread.
 */
final class Tickets implements ClusterMembers.Observer {
    /** A ticket ends once it has spoiled this many matches. */
    private static final int MAX_FAILURES = 3;

    /** One player's part of a ticket. */
    private static final class Held {
        final Ticket ticket;
        final double rating;
        final long sinceMillis;
        int attempt;
        int failures;
        long reportedTo;
        long claimedBy;

        /** It was cancelled while a match had it, so it must not return to the queue. */
        boolean cancelled;

        Held(Ticket ticket, double rating, long sinceMillis) {
            this.ticket = ticket;
            this.rating = rating;
            this.sinceMillis = sinceMillis;
        }
    }

    private final MatchContext context;
    private final NodeMessenger messenger;
    private final Queues queues;
    private final PlayerMessenger homes;
    private final BiConsumer<PlayerState, String> unmatched;
    private final Map<PlayerState, Held> byPlayer = new LinkedHashMap<>();

    Tickets(MatchContext context, Queues queues, PlayerMessenger homes, BiConsumer<PlayerState, String> unmatched) {
        this.context = context;
        this.messenger = context.messenger();
        this.queues = queues;
        this.homes = homes;
        this.unmatched = unmatched;
        messenger.roster().observe(this);
        homes.on(
                MatchMessage.Enlist.class,
                MatchMessage.Enlist::player,
                (player, request, _) -> enlist(player, request));
        homes.on(
                MatchMessage.Cancel.class,
                MatchMessage.Cancel::player,
                (player, request, _) -> cancel(player, request.queue()));
        homes.on(MatchMessage.Unmatch.class, MatchMessage.Unmatch::player, (player, news, _) -> unmatch(player, news));
        homes.on(MatchMessage.Claim.class, claim -> claim.entrant().player().id(), this::claim);
        homes.on(
                MatchMessage.Release.class,
                news -> news.entrant().player().id(),
                (player, news, _) -> release(player, news));
    }

    private boolean enlist(PlayerState player, MatchMessage.Enlist request) {
        Ticket ticket = request.ticket();
        MatchQueue queue = queues.find(ticket.queue());
        Held earlier = byPlayer.get(player);
        if (earlier != null && earlier.ticket.id() == ticket.id()) {
            return true;
        } else if (queue == null || player.isLeaving()) {
            throw new Failure(
                    Code.NOT_FOUND,
                    queue == null
                            ? "the node of " + player + " doesn't declare " + ticket.queue()
                            : player + " has left");
        } else if (isInLockedArea(player) || (earlier != null && earlier.claimedBy != 0)) {
            throw new Refusal("A player is in a match already.");
        }
        double rating = rating(player, queue);
        if (!request.checkOnly()) {
            end(player, UnmatchReason.NONE, ticket.party());
            Held held = new Held(ticket, rating, context.gameMillis());
            byPlayer.put(player, held);
            requeue(player, held);
        }
        return true;
    }

    private static boolean isInLockedArea(PlayerState player) {
        return player.memberOf().stream()
                .anyMatch(area -> area.locked() && area.declaration().primary() && player.isSeatedIn(area));
    }

    private static double rating(PlayerState player, MatchQueue queue) {
        Properties values = player.properties();
        double rating = queue.by() != null && values.peek(values.layout().require(queue.by())) instanceof Number number
                ? number.doubleValue()
                : 0;
        if (!Double.isFinite(rating)) {
            throw new Refusal("A player's " + queue.by() + " is not a finite number.");
        }
        return rating;
    }

    private boolean cancel(PlayerState player, String queue) {
        Held held = byPlayer.get(player);
        if (held == null || !held.ticket.queue().equals(queue)) {
            return false;
        }
        held.cancelled = true;
        if (held.claimedBy == 0) {
            end(player, UnmatchReason.NONE, List.of());
        }
        return held.claimedBy == 0;
    }

    /** The sender tells the rest of the party. */
    private boolean unmatch(PlayerState player, MatchMessage.Unmatch news) {
        Held held = byPlayer.get(player);
        if (held != null && held.ticket.id() == news.ticket()) {
            end(player, news.reason(), held.ticket.party());
        }
        return true;
    }

    private boolean claim(PlayerState player, MatchMessage.Claim claim, long node) {
        Held held = find(player, claim.entrant());
        if (held == null || (held.claimedBy != 0 && held.claimedBy != node)) {
            return false;
        } else if (isInLockedArea(player)) {
            end(player, UnmatchReason.IN_MATCH, List.of());
            return false;
        }
        held.claimedBy = node;
        review(player, held);
        return held.claimedBy == node;
    }

    private boolean release(PlayerState player, MatchMessage.Release news) {
        Held held = find(player, news.entrant());
        if (held != null) {
            held.failures += news.blamed() ? 1 : 0;
            requeue(player, held);
        }
        return true;
    }

    private @Nullable Held find(PlayerState player, Entrant entrant) {
        Held held = byPlayer.get(player);
        return held != null && held.ticket.id() == entrant.ticket() && held.attempt == entrant.attempt() ? held : null;
    }

    /** Whether a player of this node is still the entrant that it was. */
    boolean holds(PlayerState player, Entrant entrant) {
        return find(player, entrant) != null;
    }

    /** Its match has begun. */
    void matched(PlayerState player) {
        byPlayer.remove(player);
    }

    void leaving(PlayerState player) {
        end(player, UnmatchReason.NONE, List.of());
    }

    /** Reports the player as waiting. What was proposed for it before is void from now on. */
    private void requeue(PlayerState player, Held held) {
        MatchQueue queue = queues.find(held.ticket.queue());
        if (held.cancelled) {
            end(player, UnmatchReason.NONE, List.of());
        } else if (queue == null || held.ticket.party().size() > queue.teamSize() || held.failures >= MAX_FAILURES) {
            end(player, UnmatchReason.UNAVAILABLE, List.of());
        } else {
            long coordinator = context.nodes().coordinator();
            if (held.reportedTo != coordinator) {
                withdraw(held);
            }
            held.attempt++;
            held.claimedBy = 0;
            held.reportedTo = coordinator;
            messenger.tell(
                    coordinator,
                    new MatchMessage.Waiting(
                            held.ticket,
                            new MatchMessage.QueueRules(
                                    queue.name(),
                                    queue.into(),
                                    queue.minTeams(),
                                    queue.maxTeams(),
                                    queue.teamSize(),
                                    queue.spread(),
                                    queue.widen(),
                                    queue.waitMillis()),
                            new Entrant(Replication.refOf(player), held.ticket.id(), held.attempt),
                            queue.by() == null ? 0 : held.rating,
                            context.gameMillis() - held.sinceMillis));
        }
    }

    private void withdraw(Held held) {
        if (held.reportedTo != 0) {
            messenger.tell(held.reportedTo, new MatchMessage.Withdrawn(held.ticket.id()));
        }
    }

    /** Ends the player's ticket, if any, and tells its party, except those who are {@code informed} otherwise. */
    private void end(PlayerState player, String reason, List<Message.PlayerRef> informed) {
        Held held = byPlayer.remove(player);
        if (held == null) {
            return;
        }
        withdraw(held);
        String forOthers = reason.equals(UnmatchReason.UNAVAILABLE) ? reason : UnmatchReason.PARTY_CHANGED;
        Set<Long> skipped = informed.stream().map(Message.PlayerRef::id).collect(Collectors.toSet());
        held.ticket.party().stream()
                .filter(member -> member.id() != player.id() && !skipped.contains(member.id()))
                .forEach(member ->
                        homes.tell(member, new MatchMessage.Unmatch(member.id(), held.ticket.id(), forOthers)));
        if (!reason.isEmpty() && !held.cancelled) {
            unmatched.accept(player, reason);
        }
    }

    /** Puts a ticket back if the node that had it is gone, or no longer coordinates. */
    private void review(PlayerState player, Held held) {
        if (held.claimedBy == 0
                ? held.reportedTo != context.nodes().coordinator()
                : !messenger.roster().isAlive(held.claimedBy)) {
            requeue(player, held);
        }
    }

    private void reviewAll() {
        if (!byPlayer.isEmpty()) {
            context.thread().defer(() -> new LinkedHashMap<>(byPlayer).forEach(this::review));
        }
    }

    @Override
    public void met(long node) {
        reviewAll();
    }

    @Override
    public void draining(long node) {
        reviewAll();
    }

    @Override
    public void lost(long node) {
        reviewAll();
    }

    /** The queues' declarations have changed. */
    void redeclared() {
        new LinkedHashMap<>(byPlayer).forEach((player, held) -> {
            if (held.claimedBy == 0) {
                requeue(player, held);
            }
        });
    }

    /** Takes the ticket off a player who is leaving for another node. The list has one element at most. */
    List<MatchMessage.HeldTicket> export(PlayerState player) {
        Held held = byPlayer.remove(player);
        return held == null
                ? List.of()
                : List.of(new MatchMessage.HeldTicket(
                        held.ticket,
                        held.rating,
                        context.gameMillis() - held.sinceMillis,
                        held.attempt,
                        held.failures,
                        held.reportedTo,
                        held.claimedBy,
                        held.cancelled));
    }

    void restore(PlayerState player, MatchMessage.HeldTicket state) {
        Held held = new Held(state.ticket(), state.rating(), context.gameMillis() - state.waitedMillis());
        held.attempt = state.attempt();
        held.failures = state.failures();
        held.reportedTo = state.reportedTo();
        held.claimedBy = state.claimedBy();
        held.cancelled = state.cancelled();
        byPlayer.put(player, held);
        review(player, held);
    }
}
