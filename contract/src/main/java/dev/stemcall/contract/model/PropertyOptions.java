package dev.stemcall.contract.model;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What follows a property's name, besides Sync. {@link Property} describes each. */
public record PropertyOptions(
        @Nullable Object initial,
        @Nullable BigDecimal precision,
        boolean location,
        Persist persist,
        long historyMillis) {
    public static final PropertyOptions NONE = new PropertyOptions(null, null, false, Persist.NONE, 0);

    /** The only option that a client learns from the contract. */
    public static PropertyOptions history(long millis) {
        return new PropertyOptions(null, null, false, Persist.NONE, millis);
    }
}
