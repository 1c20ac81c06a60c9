package dev.stemcall.host.storage;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads the scores that {@link SavedState#commit} writes. Each result is as of one moment, and lists of entries are in
 * the order of their ranks. Of equal scores, the one that was reached first ranks first.
 */
public interface Leaderboards {
    CompletableFuture<List<Entry>> top(Board board, int count, long offset);

    /** The entries of those accounts that have one. */
    CompletableFuture<List<Entry>> among(Board board, List<String> accounts);

    default CompletableFuture<@Nullable Entry> get(Board board, String account) {
        return among(board, List.of(account)).thenApply(found -> found.isEmpty() ? null : found.getFirst());
    }

    /**
     * {@code count} entries in a row, with the account's in the middle, or as near to it as the ends of the board allow.
     * Empty if the account has no entry.
     */
    CompletableFuture<List<Entry>> around(Board board, String account, int count);

    CompletableFuture<Long> count(Board board);

    /** The account's scores in all boards, in no particular order: for exporting or erasing them. */
    CompletableFuture<List<Score>> scoresOf(String account);

    /** The periods from {@code from} on that have had a score or have ended, ascending. */
    CompletableFuture<List<Period>> periods(String name, long from);

    /** The first divisions from {@code from} on that have had a score in the period, ordered by their UTF-8. */
    CompletableFuture<List<String>> divisions(String name, long period, String from, int limit);

    /** How many entries come before the result of {@link #around}. */
    static long offsetAround(long rank, int count, long entries) {
        return Math.max(0, Math.min(rank - 1 - count / 2, entries - count));
    }

    /** Which of an account's scores counts. */
    enum Operator {
        BEST,
        LATEST,
        SUM
    }

    /**
     * One ranking.
     *
     * @param division empty for none
     * @param period any number that rises with time, such as the period's first day; 0 for a board that never resets
     */
    record Board(String name, String division, long period) {
        public Board {
            StorageLimits.name("a leaderboard's name", name);
            StorageLimits.name("a division", division);
        }
    }

    /** Ranks count from 1. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Entry(long rank, String account, double score, byte @Nullable [] data) {}

    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Score(Board board, double score, byte @Nullable [] data) {}

    /** {@code ended} is true after a {@link Write.EndPeriod}. */
    record Period(long period, boolean ended) {}
}
