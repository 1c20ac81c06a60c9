package dev.stemcall.wire;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record's field, or a call's parameter. A default doesn't change the bytes, so {@link #equals} ignores it.
 *
 * @param defaultValue the canonical value of a field that is left out
 */
public record Field(
        Type type,
        String name,
        boolean hasDefault,
        @Nullable Object defaultValue) {
    public Field(Type type, String name) {
        this(type, name, false, null);
    }

    public Field withDefault(@Nullable Object value) {
        return new Field(type, name, true, value);
    }

    /** A new copy, which the caller may change. */
    @Override
    public @Nullable Object defaultValue() {
        return InitialValue.copy(defaultValue);
    }

    /** The default itself, for a caller that only reads it. */
    @Nullable
    Object sharedDefault() {
        return defaultValue;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field that && type.equals(that.type) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, name);
    }

    @Override
    public String toString() {
        return type + " " + name;
    }
}
