package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.MatchMessage;
import java.util.Comparator;
import java.util.List;

/**
 * A ticket whose whole party is waiting.
 *
 * @param order tells apart tickets that are equally old
 * @param rating the mean of its players'
 */
record Candidate(long ticket, List<MatchMessage.Entrant> party, double rating, long sinceMillis, long order) {
    static final Comparator<Candidate> OLDEST_FIRST =
            Comparator.comparingLong(Candidate::sinceMillis).thenComparingLong(Candidate::order);

    static final Comparator<Candidate> BY_RATING =
            Comparator.comparingDouble(Candidate::rating).thenComparing(OLDEST_FIRST);

    int size() {
        return party.size();
    }
}
