package dev.stemcall.host.backend;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.wire.Type;
import org.jspecify.annotations.Nullable;

/** One parameter of a handler. */
public sealed interface Parameter {
    String name();

    /** Takes what a member of the API could return, such as a {@code TestGame} or a list of players. */
    record Api(ValueType type, String name) implements Parameter {}

    /** Takes a canonical value. */
    record Value(Type type, String name) implements Parameter {}

    /**
     * Takes a {@code GameObject}.
     *
     * @param family null if it may be of any
     * @param kind null if it may be of any in the family
     */
    record Handle(@Nullable Family family, @Nullable String kind, String name) implements Parameter {
        public static final Handle PLAYER = new Handle(Family.PLAYER, Kind.PLAYER, "player");
    }
}
