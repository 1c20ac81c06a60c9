package dev.stemcall.host.api;

import org.jspecify.annotations.Nullable;

/**
 * One account's place on a leaderboard.
 *
 * @param rank counts from 1
 * @param data what was submitted with the score, or null
 */
public record LeaderboardEntry(
        int rank, String account, double score, @Nullable Object data) {}
