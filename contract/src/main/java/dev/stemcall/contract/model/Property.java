package dev.stemcall.contract.model;

import dev.stemcall.wire.InitialValue;
import dev.stemcall.wire.Type;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A value that the host holds for each object of a kind.
 *
 * @param id the CRC-32 of {@code Property Kind.Name:type}, with the type spelled as in a call's signature
 */
public record Property(int id, String kind, String name, Type type, Sync sync, PropertyOptions options, Origin origin) {
    /** With a {@link #precision()}, a value is at most this many multiples of it from zero. */
    public static final long MAX_PRECISION_STEPS = 1L << 48;

    public static Property of(String kind, String name, Type type, Sync sync, PropertyOptions options, Origin origin) {
        int id = Signatures.id("Property " + kind + "." + name + ":" + Signatures.spell(type));
        return new Property(id, kind, name, type, sync, options, origin);
    }

    /** A new copy of the canonical value after {@code =}, or null if there is none. */
    public @Nullable Object initial() {
        return InitialValue.copy(options.initial());
    }

    /** A new copy of what a new object holds: {@link #initial()}, or else its type's {@link InitialValue}. */
    public @Nullable Object startValue() {
        return options.initial() != null ? initial() : InitialValue.of(type);
    }

    /** Clients get the nearest multiple of this, or the exact value if it is null. */
    public @Nullable BigDecimal precision() {
        return options.precision();
    }

    /** Whether this Vector2 or Vector3 says where its object is. */
    public boolean location() {
        return options.location();
    }

    public Persist persist() {
        return options.persist();
    }

    /** How long past values are kept, or 0. */
    public long historyMillis() {
        return options.historyMillis();
    }

    @Override
    public String toString() {
        return kind + "." + name;
    }
}
