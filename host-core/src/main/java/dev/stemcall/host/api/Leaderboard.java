package dev.stemcall.host.api;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The scores of one declared leaderboard, in one division and one period. Of equal scores, the earlier ranks first. */
public interface Leaderboard {
    @Script.Constant
    String name();

    /** Empty for none. */
    @Script.Constant
    String division();

    /** When its period began; the start of 1970 if it has no {@code Reset}. */
    Instant periodStart();

    /** The period before this one, which takes no more scores. Throws if the leaderboard has no {@code Reset}. */
    Leaderboard previous();

    default void submit(String account, double score) {
        submit(account, score, null);
    }

    /** Submits a score, as part of the step. If it counts, {@code data} replaces the entry's. */
    void submit(String account, double score, @Nullable Object data);

    /** Removes the account's entry, as part of the step. */
    void remove(String account);

    default CompletableFuture<List<LeaderboardEntry>> top(int count) {
        return top(count, 0);
    }

    /** The best entries, after skipping {@code offset} of them. */
    CompletableFuture<List<LeaderboardEntry>> top(int count, int offset);

    /** Null if the account has no entry. */
    CompletableFuture<@Nullable LeaderboardEntry> get(String account);

    /** {@code count} entries in a row, with the account's in the middle. Empty if it has no entry. */
    CompletableFuture<List<LeaderboardEntry>> around(String account, int count);

    /** The entries of those accounts that have one, best first, with their ranks on the whole leaderboard. */
    CompletableFuture<List<LeaderboardEntry>> among(List<String> accounts);

    /** How many entries there are. */
    CompletableFuture<Integer> count();
}
