package dev.stemcall.contract.model;

/** What follows a kind's name. {@link Kind} describes each. A number that is absent is 0. */
public record KindOptions(
        boolean visible,
        boolean primary,
        int capacity,
        double viewRadius,
        long syncEveryMillis,
        long closeWhenEmptyMillis,
        long rejoinMillis,
        boolean outlivesOwner,
        boolean viewpoint,
        boolean persist) {
    public static final KindOptions NONE = visibleIf(false);

    /** The only option that a client learns from the contract. */
    public static KindOptions visibleIf(boolean visible) {
        return new KindOptions(visible, false, 0, 0, 0, 0, 0, false, false, false);
    }
}
