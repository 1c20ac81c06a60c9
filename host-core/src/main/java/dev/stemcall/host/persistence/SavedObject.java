package dev.stemcall.host.persistence;

import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.world.Saver;
import dev.stemcall.host.world.WorldObject;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has to be written of one object that has been loaded. An object without one is never saved. */
final class SavedObject implements Saver.Attachment, CommitQueue.Source {
    /** The name under which it is saved: its own, or its area's. */
    String owner;

    /** 0 for a player or an area. An entity that is older than its kind's {@code Persist} is saved under another id than its own. */
    final long entity;

    /** The rows that are not live properties: the host's own, and those that nothing declares. */
    final Map<String, byte[]> otherRows;

    /** The latest commit that a reader of its saved values has to wait for. */
    long ticket;

    /** Whether it is listed for the next commit. */
    boolean due;

    private final Properties properties;
    private final BitSet changedSlots = new BitSet(0);
    private final Set<String> changedRows = new LinkedHashSet<>(0);

    SavedObject(String owner, long entity, WorldObject object, Map<String, byte[]> otherRows) {
        this.owner = owner;
        this.entity = entity;
        this.properties = object.properties();
        this.otherRows = otherRows;
    }

    static @Nullable SavedObject of(WorldObject object) {
        return (SavedObject) object.saved();
    }

    void changed(Slot slot) {
        changedSlots.set(slot.index);
    }

    void changedAll() {
        properties.layout().slots().stream().filter(slot -> slot.saved).forEach(this::changed);
    }

    boolean hasChanges() {
        return !changedSlots.isEmpty() || !changedRows.isEmpty();
    }

    /** Null deletes the row. */
    void setRow(String name, @Nullable Object value) {
        setRowBytes(name, value == null ? null : StoredValues.encodeChecked(value));
    }

    void setRowBytes(String name, byte @Nullable [] bytes) {
        var _ = bytes == null ? otherRows.remove(name) : otherRows.put(name, bytes);
        changedRows.add(name);
    }

    @Nullable
    Object row(String name) {
        return StoredValues.decode(otherRows.get(name));
    }

    /** Rows go first, since a property may have taken the name of one that is deleted. */
    @Override
    public void collect(List<Write> into) {
        if (!changedRows.isEmpty()) {
            changedRows.forEach(name -> into.add(new Write.Put(owner, entity, name, otherRows.get(name))));
            changedRows.clear();
        }
        for (int i = changedSlots.nextSetBit(0); i >= 0; i = changedSlots.nextSetBit(i + 1)) {
            Slot slot = properties.layout().slots().get(i);
            into.add(new Write.Put(owner, entity, slot.property.name(), RowFormat.encode(properties, slot)));
        }
        changedSlots.clear();
    }

    /** All that the database has of it, once its changes are committed. */
    Map<String, byte[]> allRows() {
        Map<String, byte[]> rows = new LinkedHashMap<>(otherRows);
        for (Slot slot : properties.layout().slots()) {
            if (slot.saved) {
                rows.put(slot.property.name(), RowFormat.encode(properties, slot));
            }
        }
        return rows;
    }
}
