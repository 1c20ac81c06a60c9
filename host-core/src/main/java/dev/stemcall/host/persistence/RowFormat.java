package dev.stemcall.host.persistence;

import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.world.AreaHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * How objects are laid out in the database: one row for each property, in the format of {@link StoredValues}. Rows whose names
 * start with {@code $} are the host's own.
 */
public final class RowFormat {
    public static final String PLAYERS = "player:";
    public static final String AREAS = "area:";

    /** Present once {@code connect} or {@code areaCreated} has succeeded. */
    static final String CREATED = "$created";

    static final String KIND = "$kind";
    static final String OWNER = "$owner";
    static final String VISIBLE_TO = "$visibleTo";

    /** Only between nodes: the id under which an entity is saved. */
    static final String SAVED_ID = "$id";

    private RowFormat() {}

    public static String ofPlayer(String account) {
        return PLAYERS + account;
    }

    static String ofArea(AreaHandle area) {
        return AREAS + area.kind() + ":" + area.name();
    }

    static boolean isOwn(String name) {
        return name.startsWith("$");
    }

    static String kindOf(Map<String, byte[]> entityRows) {
        return String.valueOf(PropertyRestorer.decode(KIND, entityRows.get(KIND)));
    }

    /** By entity, ascending; 0 is the owner itself. */
    static Map<Long, Map<String, byte[]>> byEntity(List<SavedState.Row> rows) {
        Map<Long, Map<String, byte[]>> entities = new TreeMap<>();
        entities.put(0L, new LinkedHashMap<>());
        rows.forEach(row -> entities.computeIfAbsent(row.entity(), _ -> new LinkedHashMap<>())
                .put(row.property(), row.value()));
        return entities;
    }

    static byte[] encode(Properties properties, Slot slot) {
        return StoredValues.encodeChecked(properties.copyOf(slot));
    }

    /** For another node, which takes the object over as if it loaded these rows. */
    static byte[] pack(Map<String, byte[]> rows) {
        return StoredValues.encodeChecked(rows);
    }

    static Map<String, byte[]> unpack(byte[] packed) {
        Map<String, byte[]> rows = new LinkedHashMap<>();
        ((Map<?, ?>) Objects.requireNonNull(StoredValues.decode(packed)))
                .forEach((name, value) -> rows.put((String) name, (byte[]) value));
        return rows;
    }
}
