package dev.stemcall.contract.model;

/**
 * A declared leaderboard.
 *
 * @param lowest whether the lowest score ranks first
 * @param lazy whether scores are saved as {@link Persist#LAZY} values are
 */
public record Leaderboard(String name, Operator operator, boolean lowest, Reset reset, boolean lazy, Origin origin) {
    /** Which of an account's scores counts. */
    public enum Operator {
        BEST,
        LATEST,
        SUM
    }

    /** How often a new period starts. */
    public enum Reset {
        NEVER,
        DAILY,
        WEEKLY,
        MONTHLY
    }
}
