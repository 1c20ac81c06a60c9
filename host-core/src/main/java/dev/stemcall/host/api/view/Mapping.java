package dev.stemcall.host.api.view;

import org.jspecify.annotations.Nullable;

/** How a view's elements, keys or values differ from the canonical ones behind it. */
public interface Mapping {
    Mapping NONE = new Mapping() {};

    default @Nullable Object fromHost(@Nullable Object canonical) {
        return canonical;
    }

    default @Nullable Object toHost(@Nullable Object value) {
        return value;
    }

    /** The value as {@link #fromHost} would give it, for a search. */
    default @Nullable Object comparable(@Nullable Object value) {
        return value;
    }
}
