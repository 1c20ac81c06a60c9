package dev.stemcall.client.internal.sync;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A kind as the host describes it, matched with this client's declaration.
 *
 * @param declared the synced properties that this client declares, in its own order
 */
record KindTable(Family family, String name, List<PropertyEncoding> columns, List<Property> declared) {
    /** Reads a Kind frame after its number. */
    static KindTable read(WireReader in, Contract contract) {
        int number = in.uint8();
        Family family = Arrays.stream(Family.values())
                .filter(each -> each.number() == number)
                .findFirst()
                .orElseThrow(() -> Failure.malformed("a kind's family is unknown"));
        String name = in.string();
        Optional<Kind> kind = contract.kind(name);
        List<Property> declared = kind.map(Kind::properties).orElse(List.of()).stream()
                .filter(property -> property.sync() != Sync.NONE)
                .toList();
        Map<Integer, Property> byId = new HashMap<>();
        if (kind.isPresent() && kind.get().family() == family) {
            declared.forEach(property -> byId.put(property.id(), property));
        }
        List<PropertyEncoding> columns = new ArrayList<>();
        while (in.remaining() > 0) {
            Property property = byId.remove(in.int32());
            in.string();
            columns.add(PropertyEncoding.read(in, property));
        }
        return new KindTable(family, name, columns, declared);
    }

    /** The index of a declared property, or -1 if the host doesn't have it in that form. */
    int indexOf(Property property) {
        for (int i = 0; i < columns.size(); i++) {
            Property listed = columns.get(i).property();
            if (listed != null && listed.id() == property.id()) {
                return i;
            }
        }
        return -1;
    }
}
