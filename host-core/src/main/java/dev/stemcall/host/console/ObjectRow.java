package dev.stemcall.host.console;

import dev.stemcall.host.session.Session;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A player, an area or an entity, as its home describes it.
 *
 * @param name a player's account, an area's name, or the account of an entity's owner
 * @param areas a player's, or the one that an entity is in
 * @param members an area's
 * @param entities an area's
 */
record ObjectRow(
        long id,
        long node,
        String kind,
        String name,
        Connection connection,
        List<AreaRef> areas,
        int members,
        int entities,
        List<NamedValue> properties) {
    private static final int PREVIEW_PROPERTIES = 4;
    private static final int PREVIEW_CHARS = 60;

    /** A player's. Its state is online, away while it may resume or rejoin, or offline. */
    record Connection(String state, String address, int pingMillis, List<String> roles) {
        static final Connection NONE = new Connection("offline", "", 0, List.of());
    }

    record AreaRef(long id, String kind, String name) {
        static AreaRef of(AreaHandle area) {
            return new AreaRef(area.id(), area.kind(), area.name());
        }
    }

    /** {@code checksum} is 0 if this is not the whole value. */
    record NamedValue(String name, Value value, int checksum) {}

    /** With its first few small properties. */
    static ObjectRow brief(WorldObject object) {
        Properties values = object.properties();
        return of(
                object,
                values.layout().slots().stream()
                        .filter(slot -> slot.type.fixedSize() || slot.type == Scalar.STRING)
                        .limit(PREVIEW_PROPERTIES)
                        .map(slot -> new NamedValue(slot.property.name(), Value.of(shortened(values.peek(slot))), 0))
                        .toList());
    }

    static ObjectRow whole(WorldObject object) {
        Properties values = object.properties();
        return of(
                object,
                values.layout().slots().stream()
                        .map(slot -> whole(slot, values.peek(slot)))
                        .toList());
    }

    private static NamedValue whole(Slot slot, @Nullable Object canonical) {
        try {
            Value value = Value.of(canonical);
            return new NamedValue(slot.property.name(), value, value.checksum());
        } catch (BadValue tooLarge) {
            return new NamedValue(slot.property.name(), Value.of(null), 0);
        }
    }

    private static @Nullable Object shortened(@Nullable Object value) {
        return value instanceof String text && text.length() > PREVIEW_CHARS
                ? text.substring(0, PREVIEW_CHARS) + "…"
                : value;
    }

    static String nameOf(WorldObject object) {
        return switch (object) {
            case PlayerState player -> player.account();
            case AreaHandle area -> area.name();
            case EntityState entity -> {
                PlayerState owner = entity.owner();
                yield owner == null ? "" : owner.account();
            }
        };
    }

    static List<AreaHandle> areasOf(WorldObject object) {
        return switch (object) {
            case PlayerState player -> player.memberOf();
            case AreaHandle _ -> List.of();
            case EntityState entity -> List.of(entity.area());
        };
    }

    private static ObjectRow of(WorldObject object, List<NamedValue> properties) {
        return new ObjectRow(
                object.id(),
                object.home(),
                object.kind(),
                nameOf(object),
                object instanceof PlayerState player && !player.isOffline() ? connectionOf(player) : Connection.NONE,
                areasOf(object).stream().map(AreaRef::of).toList(),
                object instanceof AreaHandle area ? area.memberCount() : 0,
                object instanceof AreaHandle area ? area.entityCount() : 0,
                properties);
    }

    private static Connection connectionOf(PlayerState player) {
        Session session = player.session();
        return new Connection(
                player.online() ? "online" : "away", session.address(), session.pingMillis(), player.roles());
    }
}
