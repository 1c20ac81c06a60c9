package dev.stemcall.contract.diff;

import java.util.Locale;

/** One difference between two contracts. */
public record Change(String text, Impact impact) {
    /** What a change does, the worst first. */
    public enum Impact {
        /** A client that was built for the older contract loses or misreads something. */
        BREAKING,
        /** Some of what was saved under the older contract is not loaded as it is. */
        MIGRATION,
        COMPATIBLE
    }

    public boolean breaking() {
        return impact == Impact.BREAKING;
    }

    @Override
    public String toString() {
        return impact.name().toLowerCase(Locale.ROOT) + ": " + text;
    }
}
