package dev.stemcall.host.matchmaking;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.MatchMessage.Entrant;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Starts a proposed match on the node that will be its home: opens the area, claims the tickets, and seats the players. Once all
 * have entered, their tickets are on this node, so the match begins or is called off in one place. Belongs to the node's thread.
 */
final class MatchStarter {
    /** A match that has not begun. */
    private static final class Start {
        final MatchMessage.StartMatch match;
        final ReplyContext reply;
        final AreaHandle area;
        final List<Entrant> entrants;
        final Set<Long> entered = new HashSet<>();

        /** Empty until they have seats. */
        List<PlayerState> players = List.of();

        Cancellable deadline = () -> {};
        boolean reviewDue;

        Start(MatchMessage.StartMatch match, ReplyContext reply, AreaHandle area) {
            this.match = match;
            this.reply = reply;
            this.area = area;
            this.entrants = match.teams().stream().flatMap(List::stream).toList();
        }
    }

    private final MatchContext context;
    private final MatchAreas areas;
    private final Tickets tickets;
    private final PlayerMessenger homes;
    private final MatchHooks hooks;
    private final Map<AreaHandle, Start> starting = new LinkedHashMap<>();

    MatchStarter(MatchContext context, MatchAreas areas, Tickets tickets, PlayerMessenger homes, MatchHooks hooks) {
        this.context = context;
        this.areas = areas;
        this.tickets = tickets;
        this.homes = homes;
        this.hooks = hooks;
        context.messenger().on(MatchMessage.StartMatch.class, this::open);
    }

    private void open(ReplyContext reply, MatchMessage.StartMatch match) {
        if (!areas.canOpen(match.kind())) {
            throw new Failure(Code.UNAVAILABLE, "this node can't open a " + match.kind());
        }
        Start start = new Start(
                match,
                reply,
                areas.open(match.kind(), AreaHandle.newMatchName(context.random()), match.labels(), true));
        starting.put(start.area, start);
        areas.whenSettled(start.area, () -> claim(start));
    }

    /** Up to here, a cancelled ticket moves nobody. */
    private void claim(Start start) {
        if (!start.area.exists() && end(start)) {
            // Its areaCreated failed or destroyed it, and would do so again.
            start.entrants.forEach(entrant -> homes.tell(
                    entrant.player(),
                    new MatchMessage.Unmatch(entrant.player().id(), entrant.ticket(), UnmatchReason.UNAVAILABLE)));
        } else if (!starting.containsKey(start.area)) {
            destroy(start.area);
        } else {
            start.deadline = context.thread()
                    .realTime()
                    .after(
                            context.patienceMillis(),
                            () -> callOff(
                                    start,
                                    entrant -> !start.entered.contains(
                                            entrant.player().id())));
            List<CompletableFuture<Boolean>> claims = start.entrants.stream()
                    .map(entrant -> homes.ask(entrant.player(), new MatchMessage.Claim(entrant)))
                    .toList();
            var _ = CompletableFuture.allOf(claims.toArray(CompletableFuture<?>[]::new))
                    .whenComplete((_, error) -> context.thread()
                            .defer(() ->
                                    seat(start, error == null && claims.stream().allMatch(CompletableFuture::join))));
        }
    }

    private void seat(Start start, boolean claimed) {
        List<PlayerState> players =
                context.findAll(start.entrants.stream().map(Entrant::player).toList());
        if (!claimed || players.size() < start.entrants.size() || !starting.containsKey(start.area)) {
            callOff(start, _ -> false);
        } else {
            var _ = context.world().memberships().add(start.area, players, false);
            start.players = players;
            changed(start.area);
        }
    }

    /** The player's {@code enterArea} hooks have ended. */
    void entered(AreaHandle area, PlayerState player) {
        Start start = starting.get(area);
        if (start != null) {
            start.entered.add(player.id());
            changed(area);
        }
    }

    /** Follows a committed change in an area's seats or state. */
    void changed(AreaHandle area) {
        Start start = starting.get(area);
        if (start != null && !start.players.isEmpty() && !start.reviewDue) {
            start.reviewDue = true;
            context.thread().defer(() -> area.whenSettled(() -> review(start)));
        }
    }

    private void review(Start start) {
        start.reviewDue = false;
        Map<Long, PlayerState> seated = new LinkedHashMap<>();
        start.players.stream()
                .filter(player -> player.isSeatedIn(start.area))
                .forEach(player -> seated.put(player.id(), player));
        if (seated.size() < start.players.size()) {
            callOff(start, entrant -> !seated.containsKey(entrant.player().id()));
        } else if (start.entered.containsAll(seated.keySet())) {
            Function<Entrant, PlayerState> playerOf = entrant ->
                    Objects.requireNonNull(seated.get(entrant.player().id()));
            if (!start.entrants.stream().allMatch(entrant -> tickets.holds(playerOf.apply(entrant), entrant))) {
                callOff(start, _ -> false);
            } else if (end(start)) {
                start.players.forEach(tickets::matched);
                hooks.matched(
                        start.area,
                        start.match.teams().stream()
                                .map(team -> team.stream().map(playerOf).toList())
                                .toList(),
                        start.match.queue());
            }
        }
    }

    /** Those who still have a ticket return to the queue, with the time that they have waited. */
    private void callOff(Start start, Predicate<Entrant> blamed) {
        if (end(start)) {
            destroy(start.area);
            start.entrants.forEach(
                    entrant -> homes.tell(entrant.player(), new MatchMessage.Release(entrant, blamed.test(entrant))));
        }
    }

    private void destroy(AreaHandle area) {
        if (area.exists() && area.isLocal()) {
            context.world().destroy(area);
        }
    }

    /** Returns false if it has ended before. */
    private boolean end(Start start) {
        if (starting.remove(start.area) == null) {
            return false;
        }
        start.deadline.cancel();
        start.reply.done();
        return true;
    }

    /** This node is shutting down, so these matches are proposed again, for another. */
    void callOffAll() {
        List.copyOf(starting.values()).forEach(start -> callOff(start, _ -> false));
    }
}
