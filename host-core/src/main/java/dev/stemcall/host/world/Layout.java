package dev.stemcall.host.world;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import io.netty.util.collection.IntObjectHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Where each of a kind's properties is kept in an object's array. Immutable. */
final class Layout {
    private final Kind kind;
    private final IntObjectHashMap<Integer> slots = new IntObjectHashMap<>();

    Layout(Kind kind) {
        this.kind = kind;
        for (int slot = 0; slot < kind.properties().size(); slot++) {
            slots.put(kind.properties().get(slot).id(), Integer.valueOf(slot));
        }
    }

    static Map<String, Layout> allOf(Contract contract) {
        return contract.kinds().stream().collect(Collectors.toUnmodifiableMap(Kind::name, Layout::new));
    }

    /** For a copy of an object whose kind only another node's scripts declare. */
    static Layout blank(String kind, Family family) {
        return new Layout(Kind.blank(kind, family));
    }

    Kind kind() {
        return kind;
    }

    int size() {
        return kind.properties().size();
    }

    Property at(int slot) {
        return kind.properties().get(slot);
    }

    /** Goes by id, so that scripts from before a reload find what hasn't changed. -1 if there is none. */
    int slotOf(int propertyId) {
        Integer slot = slots.get(propertyId);
        return slot == null ? -1 : slot;
    }
}
