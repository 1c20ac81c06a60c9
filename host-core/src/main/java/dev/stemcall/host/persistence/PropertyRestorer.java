package dev.stemcall.host.persistence;

import dev.stemcall.host.conversion.Conversion;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts saved rows into an object's properties, converting them and running {@code migrate}. Between steps only. */
final class PropertyRestorer {
    private PropertyRestorer() {}

    /**
     * What became of the rows.
     *
     * @param kept those that are not properties now, and stay as they are
     * @param dealtWith those that {@code migrate} has taken
     * @param misfits why each declared property among the kept ones doesn't fit
     * @param unsaved the saved properties that had no row, whose initial values are to stay theirs
     * @param failure why a {@code migrate} hook failed. What earlier ones took is still dealt with.
     */
    record Result(
            Map<String, byte[]> kept,
            Set<String> dealtWith,
            Map<String, String> misfits,
            List<Slot> unsaved,
            @Nullable Failure failure) {
        Result requireMigrated() {
            if (failure != null) {
                throw failure;
            }
            return this;
        }
    }

    /** Throws a {@code Failure} that names the property if a row is corrupt. */
    static Result restore(WorldObject object, Map<String, byte[]> rows, MigrateHook migrate) {
        Properties properties = object.properties();
        Map<String, byte[]> kept = new LinkedHashMap<>();
        Map<String, @Nullable Object> leftovers = new LinkedHashMap<>();
        Map<String, String> misfits = new LinkedHashMap<>();
        rows.forEach((name, bytes) -> {
            Object value = decode(name, bytes);
            Slot slot = properties.layout().find(name);
            try {
                if (slot != null && slot.saved) {
                    properties.restore(slot, Conversion.convert(value, slot.type));
                    return;
                }
            } catch (BadValue bad) {
                misfits.put(name, String.valueOf(bad.getMessage()));
            }
            kept.put(name, bytes);
            if (!RowFormat.isOwn(name)) {
                leftovers.put(name, value);
            }
        });
        Set<String> dealtWith = new LinkedHashSet<>(leftovers.keySet());
        Failure failure = null;
        try {
            migrate.run(object, leftovers);
        } catch (Failure failed) {
            failure = failed;
        }
        dealtWith.removeAll(leftovers.keySet());
        kept.keySet().removeAll(dealtWith);
        misfits.keySet().removeAll(dealtWith);
        List<Slot> unsaved = properties.layout().slots().stream()
                .filter(slot -> slot.saved && (!rows.containsKey(slot.property.name()) || !leftovers.isEmpty()))
                .toList();
        return new Result(kept, dealtWith, misfits, unsaved, failure);
    }

    static @Nullable Object decode(String name, byte @Nullable [] bytes) {
        try {
            return StoredValues.decode(bytes);
        } catch (Failure corrupt) {
            throw corrupt.in("the saved value of " + name + " is corrupt");
        }
    }
}
