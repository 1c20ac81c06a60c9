package dev.stemcall.host.state;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where each of a kind's properties is kept in an object's array. Immutable. */
public final class Layout {
    private final Kind kind;
    private final List<Slot> slots;
    private final @Nullable Slot location;
    private final long historyMillis;

    /** Open addressing by property id, at most half full. */
    private final @Nullable Slot[] byId;

    public Layout(Kind kind) {
        this.kind = kind;
        this.slots = IntStream.range(0, kind.properties().size())
                .mapToObj(index -> new Slot(index, kind.properties().get(index)))
                .toList();
        this.location = slots.stream()
                .filter(slot -> slot.property.location())
                .findFirst()
                .orElse(null);
        this.historyMillis = kind.properties().stream()
                .mapToLong(Property::historyMillis)
                .max()
                .orElse(0);
        this.byId = new Slot[Integer.highestOneBit(slots.size() * 4 + 1)];
        for (Slot slot : slots) {
            int at = slot.property.id();
            while (byId[at & (byId.length - 1)] != null) {
                at++;
            }
            byId[at & (byId.length - 1)] = slot;
        }
    }

    public Kind kind() {
        return kind;
    }

    public List<Slot> slots() {
        return slots;
    }

    public @Nullable Slot location() {
        return location;
    }

    /** The longest History of its properties. */
    public long historyMillis() {
        return historyMillis;
    }

    /** Goes by id, so that scripts from before a reload find what hasn't changed. */
    public @Nullable Slot find(int propertyId) {
        for (int at = propertyId; ; at++) {
            Slot slot = byId[at & (byId.length - 1)];
            if (slot == null || slot.property.id() == propertyId) {
                return slot;
            }
        }
    }

    public @Nullable Slot find(String name) {
        return kind.property(name).map(property -> find(property.id())).orElse(null);
    }

    public Slot require(Property property) {
        Slot slot = find(property.id());
        if (slot == null) {
            throw new IllegalStateException(kind.name() + " has no property " + property + " of type " + property.type()
                    + " in the scripts that are now loaded");
        }
        return slot;
    }

    public Slot require(String name) {
        Slot slot = find(name);
        if (slot == null) {
            throw new IllegalArgumentException(kind.name() + " has no property " + name
                    + "; declare it with ///@ Property " + kind.name() + " TYPE " + name);
        }
        return slot;
    }
}
