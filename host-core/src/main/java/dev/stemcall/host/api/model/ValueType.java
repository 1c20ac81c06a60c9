package dev.stemcall.host.api.model;

import java.util.List;

/** What a parameter or a result of the script API holds. */
public sealed interface ValueType {
    /** The types that have no parts. */
    enum Simple implements ValueType {
        VOID,
        BOOLEAN,
        INT,
        LONG,
        DOUBLE,
        /** A {@code long} that is marked {@code Script.Millis}. */
        MILLIS,
        TEXT,
        BYTES,
        /** An {@code Instant}. JavaScript gets milliseconds since 1970, and may give a Date too. */
        INSTANT,
        POINT,
        FAILURE,
        /** An {@code Object}: whatever storage holds. A result may also hold game objects and {@code DeclaredValue}s. */
        ANY
    }

    /** A type that is marked {@code Nullable}. */
    record OrNull(ValueType inner) implements ValueType {}

    record ListOf(ValueType element) implements ValueType {}

    /** A map with text keys. */
    record MapOf(ValueType value) implements ValueType {}

    record FutureOf(ValueType value) implements ValueType {}

    /** A Java enum. Scripts know its constants by their {@code toString}. */
    record Choice(List<Object> constants) implements ValueType {}

    /** A {@code Caller}. */
    record Calls(Route route) implements ValueType {}

    /** The name of a kind of this type. */
    record KindName(ApiType family) implements ValueType {}

    /** An interface or a record of the API. An argument must be an instance of {@code javaType}. */
    record Api(ApiType type, Class<?> javaType) implements ValueType {}

    /** The type of a class that has no type arguments. */
    static ValueType of(Class<?> type) {
        return JavaTypes.ofClass(type);
    }

    default ValueType withoutNull() {
        return this instanceof OrNull nullable ? nullable.inner() : this;
    }

    /** What is inside all of its lists, maps and futures. */
    default ValueType innermost() {
        return switch (this) {
            case OrNull nullable -> nullable.inner().innermost();
            case ListOf list -> list.element().innermost();
            case MapOf map -> map.value().innermost();
            case FutureOf future -> future.value().innermost();
            default -> this;
        };
    }
}
