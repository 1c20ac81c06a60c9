package dev.stemcall.host.matchmaking;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Packs parties into full teams, and evens out the teams' ratings. A party is never split. */
final class TeamBuilder {
    private static final int MAX_SWAPS = 64;

    /** The tickets that are in no team yet, by size, each in the given order. */
    private final TreeMap<Integer, ArrayDeque<Candidate>> free = new TreeMap<>();

    /** Sizes and numbers of seats for which no tickets add up. Tickets only get fewer, so that stays true. */
    private final Set<List<Integer>> deadEnds = new HashSet<>();

    private TeamBuilder() {}

    /** As many full teams as it finds, up to {@code most}. Earlier tickets are preferred. */
    static List<List<Candidate>> fill(List<Candidate> tickets, int teamSize, int most) {
        List<List<Candidate>> teams = new TeamBuilder().inOrder(tickets, teamSize, most);
        if (teams.size() == most) {
            return teams;
        }
        // An early small party may have used up the single players that large parties need.
        List<Candidate> largestFirst = tickets.stream()
                .sorted(Comparator.comparingInt(ticket -> -ticket.size()))
                .toList();
        List<List<Candidate>> others = new TeamBuilder().inOrder(largestFirst, teamSize, most);
        return others.size() > teams.size() ? others : teams;
    }

    private List<List<Candidate>> inOrder(List<Candidate> tickets, int teamSize, int most) {
        tickets.forEach(ticket ->
                free.computeIfAbsent(ticket.size(), _ -> new ArrayDeque<>()).add(ticket));
        List<List<Candidate>> teams = new ArrayList<>();
        for (Candidate first : tickets) {
            ArrayDeque<Candidate> sameSize = Objects.requireNonNull(free.get(first.size()));
            if (teams.size() < most && first.equals(sameSize.peek())) {
                List<Candidate> team = new ArrayList<>(List.of(sameSize.remove()));
                if (complete(team, teamSize - first.size(), teamSize)) {
                    teams.add(team);
                }
            }
        }
        return teams;
    }

    /** Fills exactly so many seats with tickets of at most this size, the largest first, or changes nothing. */
    private boolean complete(List<Candidate> team, int seats, int largest) {
        Integer size = free.floorKey(Math.min(seats, largest));
        if (seats == 0 || size == null || deadEnds.contains(List.of(size, seats))) {
            return seats == 0;
        }
        ArrayDeque<Candidate> tickets = Objects.requireNonNull(free.get(size));
        for (int count = Math.min(tickets.size(), seats / size); count >= 0; count--) {
            if (complete(team, seats - count * size, size - 1)) {
                for (int i = 0; i < count; i++) {
                    team.add(tickets.remove());
                }
                return true;
            }
        }
        deadEnds.add(List.of(size, seats));
        return false;
    }

    /** Swaps parties of equal size between the strongest and the weakest team, for as long as that brings them closer. */
    static List<List<Candidate>> balance(List<List<Candidate>> teams) {
        Comparator<List<Candidate>> byStrength = Comparator.comparingDouble(TeamBuilder::strength);
        int swaps = 0;
        while (swaps < MAX_SWAPS && swap(Collections.max(teams, byStrength), Collections.min(teams, byStrength))) {
            swaps++;
        }
        return teams;
    }

    private static double strength(List<Candidate> team) {
        return team.stream()
                .mapToDouble(ticket -> ticket.rating() * ticket.size())
                .sum();
    }

    private static boolean swap(List<Candidate> strong, List<Candidate> weak) {
        double gap = strength(strong) - strength(weak);
        double smallest = gap;
        int from = -1;
        int to = -1;
        for (int i = 0; gap > 0 && i < strong.size(); i++) {
            for (int j = 0; j < weak.size(); j++) {
                int size = strong.get(i).size();
                double after = Math.abs(
                        gap - 2 * size * (strong.get(i).rating() - weak.get(j).rating()));
                if (size == weak.get(j).size() && after < smallest) {
                    smallest = after;
                    from = i;
                    to = j;
                }
            }
        }
        if (from >= 0) {
            strong.set(from, weak.set(to, strong.get(from)));
        }
        return from >= 0;
    }
}
