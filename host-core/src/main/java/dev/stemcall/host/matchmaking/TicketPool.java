package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.MatchMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The tickets of one queue that have equal labels. A search looks only at one ticket's nearest neighbours by rating, so its cost
 * grows with the size of a match, and only with the logarithm of the number of tickets.
 */
final class TicketPool {
    static final long NEVER = Long.MAX_VALUE;

    /** The teams of a match. If there are none, nothing can change for the ticket before {@code retryMillis}, but an arrival. */
    record Result(List<List<Candidate>> teams, long retryMillis) {}

    private final MatchMessage.QueueRules rules;

    /** Kept apart by size, so that a crowd of parties that make no team doesn't hide the tickets that would complete one. */
    private final Map<Integer, TreeSet<Candidate>> bySize = new HashMap<>();

    TicketPool(MatchMessage.QueueRules rules) {
        this.rules = rules;
    }

    void add(Candidate ticket) {
        bySize.computeIfAbsent(ticket.size(), _ -> new TreeSet<>(Candidate.BY_RATING))
                .add(ticket);
    }

    void remove(Candidate ticket) {
        bySize.computeIfPresent(
                ticket.size(), (_, tickets) -> tickets.remove(ticket) && tickets.isEmpty() ? null : tickets);
    }

    boolean isEmpty() {
        return bySize.isEmpty();
    }

    /** Looks for a match among the tickets that suit this one. The match may leave it out, if it fits into no team. */
    Result search(Candidate ticket, long now) {
        long relaxed = ticket.sinceMillis() + rules.waitMillis();
        long retry = relaxed > now ? relaxed : NEVER;
        List<Candidate> suitable = new ArrayList<>();
        for (Candidate other : neighbours(ticket)) {
            long from = compatibleFrom(ticket, other);
            if (from <= now) {
                suitable.add(other);
            } else {
                retry = Math.min(retry, from);
            }
        }
        suitable.sort(Candidate.OLDEST_FIRST);
        List<List<Candidate>> teams = teams(ticket, suitable, now);
        if (teams.isEmpty() && hasEnough(ticket, suitable, now)) {
            // The oldest may be at one end of the range, and rule out a match at the other.
            suitable.sort(Candidate.BY_RATING);
            for (int low = 0; teams.isEmpty() && low < suitable.size(); low++) {
                teams = teams(ticket, suitable.subList(low, suitable.size()), now);
                if (suitable.get(low).rating() >= ticket.rating()) {
                    break;
                }
            }
        }
        return new Result(teams, retry);
    }

    private List<Candidate> neighbours(Candidate ticket) {
        Candidate first = new Candidate(0, List.of(), ticket.rating(), Long.MIN_VALUE, 0);
        List<Candidate> found = new ArrayList<>();
        bySize.forEach((size, tickets) -> {
            long most = 2L * rules.maxTeams() * rules.teamSize() / size + 2;
            take(tickets.tailSet(first, true).iterator(), most, ticket, found);
            take(tickets.headSet(first, false).descendingIterator(), most, ticket, found);
        });
        return found;
    }

    private static void take(Iterator<Candidate> tickets, long most, Candidate except, List<Candidate> into) {
        for (long count = 0; count < most && tickets.hasNext(); count++) {
            Candidate next = tickets.next();
            if (next.order() != except.order()) {
                into.add(next);
            }
        }
    }

    /** The time from which two tickets may be in one match. */
    private long compatibleFrom(Candidate one, Candidate other) {
        double excess = Math.abs(one.rating() - other.rating()) - rules.spread();
        return excess <= 0
                ? Long.MIN_VALUE
                : (long) (Math.min(one.sinceMillis(), other.sinceMillis()) + 1000 * Math.ceil(excess / rules.widen()));
    }

    private boolean hasEnough(Candidate ticket, List<Candidate> others, long now) {
        long players = ticket.size();
        boolean relaxed = hasWaited(ticket, now);
        for (Candidate other : others) {
            players += other.size();
            relaxed |= hasWaited(other, now);
        }
        return players >= (long) rules.teamSize() * (relaxed ? rules.minTeams() : rules.maxTeams());
    }

    private boolean hasWaited(Candidate ticket, long now) {
        return now - ticket.sinceMillis() >= rules.waitMillis();
    }

    /** Takes, in order, each ticket that suits all those taken before it, and makes teams of them if they are enough. */
    private List<List<Candidate>> teams(Candidate ticket, List<Candidate> others, long now) {
        if (!hasEnough(ticket, others, now)) {
            return List.of();
        }
        List<Candidate> taken = new ArrayList<>(List.of(ticket));
        double lowest = ticket.rating();
        double highest = lowest;
        for (Candidate other : others) {
            if (Math.max(highest - other.rating(), other.rating() - lowest) <= rules.spread()
                    || taken.stream().allMatch(each -> compatibleFrom(each, other) <= now)) {
                taken.add(other);
                lowest = Math.min(lowest, other.rating());
                highest = Math.max(highest, other.rating());
            }
        }
        taken.sort(Candidate.OLDEST_FIRST);
        List<List<Candidate>> teams = TeamBuilder.fill(taken, rules.teamSize(), rules.maxTeams());
        boolean relaxed = teams.stream().flatMap(List::stream).anyMatch(each -> hasWaited(each, now));
        return teams.size() >= (relaxed ? rules.minTeams() : rules.maxTeams()) ? TeamBuilder.balance(teams) : List.of();
    }
}
