package dev.stemcall.contract.model;

import org.jspecify.annotations.Nullable;

/**
 * A matchmaking queue.
 *
 * @param into the Primary kind of area that a match is played in
 * @param by the numeric Player property that tickets are compared by, if any
 * @param spread the largest difference in that property between new tickets that match
 * @param widen what the spread grows by for each second of waiting
 * @param waitMillis how long until {@code minTeams} is enough; 0 if that is also {@code maxTeams}
 */
public record MatchQueue(
        String name,
        String into,
        int minTeams,
        int maxTeams,
        int teamSize,
        @Nullable String by,
        double spread,
        double widen,
        long waitMillis,
        Origin origin) {}
