package dev.stemcall.client.internal.sync;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.ZeroValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one player's world frames into whole values. It keeps its own state, apart from what the application sees, so a
 * frame is checked to its end before any of it shows. A malformed frame throws {@link Failure}, and the decoder must not
 * be used again. One thread at a time.
 */
public final class WorldDecoder {
    private static final class Tracked {
        final long id;
        final long handle;
        final KindTable kind;
        final Slot[] slots;
        long owner;
        boolean jumped;

        Tracked(long id, long handle, KindTable kind) {
            this.id = id;
            this.handle = handle;
            this.kind = kind;
            this.slots = kind.columns().stream().map(Slot::new).toArray(Slot[]::new);
        }

        Slot slot(long index) {
            if (index >= slots.length) {
                throw Failure.malformed("a property's index is out of range for its kind");
            }
            return slots[(int) index];
        }
    }

    private final Map<Long, KindTable> kinds = new HashMap<>();
    private final Map<Long, Tracked> byId = new HashMap<>();
    private final Map<Long, Tracked> byHandle = new HashMap<>();
    private final Set<Integer> reportedOutdated = new HashSet<>();
    private final Contract contract;
    private final ValueReader values;
    private final BiConsumer<Property, Failure> failed;

    /** Takes {@code failed}, which is told of an outdated property and of a value that can't be read. */
    public WorldDecoder(Contract contract, HStrings hstrings, BiConsumer<Property, Failure> failed) {
        this.contract = contract;
        this.values = new ValueReader(hstrings);
        this.failed = failed;
    }

    public void kind(WireReader in) {
        long number = in.varint();
        KindTable kind = KindTable.read(in, contract);
        kinds.put(number, kind);
        for (Property property : kind.declared()) {
            if (kind.indexOf(property) < 0 && reportedOutdated.add(property.id())) {
                String reason =
                        "the host has changed or removed the property " + property + "; generate the client again";
                failed.accept(property, new Failure(Code.OUTDATED, reason));
            }
        }
    }

    public Appearance appear(WireReader in) {
        long id = in.int64();
        long handle = in.varint();
        KindTable kind = kinds.get(in.varint());
        if (kind == null) {
            throw Failure.malformed("an object's kind has not been described");
        }
        Tracked old = forget(id);
        if (old != null
                && (old.kind.family() != kind.family() || !old.kind.name().equals(kind.name()))) {
            throw Failure.malformed("an object has changed its kind");
        }
        Tracked object = new Tracked(id, handle, kind);
        String name = kind.family() == Family.AREA ? in.string() : "";
        long area = kind.family() == Family.ENTITY ? in.int64() : 0;
        object.owner = kind.family() == Family.ENTITY ? in.int64() : 0;
        while (in.remaining() > 0) {
            object.slot(in.varint()).read(in, values, failed);
        }
        byId.put(id, object);
        byHandle.put(handle, object);
        List<Assignment> all = valuesOf(object, old != null && old.jumped);
        return new Appearance(id, kind.family(), kind.name(), name, area, object.owner, old != null, all);
    }

    public List<Assignment> change(WireReader in) {
        List<Assignment> assignments = new ArrayList<>();
        List<Tracked> jumped = new ArrayList<>();
        while (in.remaining() > 0) {
            long key = in.varint();
            Tracked object = byHandle.get(key >>> 1);
            if (object == null) {
                throw Failure.malformed("a handle refers to no object");
            }
            Slot slot = object.slot((key & 1) == 1 ? in.varint() : 0);
            Property property = slot.property();
            if (slot.read(in, values, failed) && property != null) {
                assignments.add(new Assignment(object.id, property, slot.value(), object.jumped));
            }
            if (object.jumped) {
                jumped.add(object);
            }
        }
        jumped.forEach(object -> object.jumped = false);
        return assignments;
    }

    /** Gives an entity its new owner, and returns the values that {@code player} loses by that. */
    public List<Assignment> place(long id, long owner, long player) {
        Tracked entity = byId.get(id);
        List<Assignment> lost = new ArrayList<>();
        if (entity == null) {
            return lost;
        }
        for (Slot slot : entity.slots) {
            Property property = slot.property();
            if (entity.owner == player && owner != player && property != null && property.sync() == Sync.OWNER) {
                slot.zero();
                lost.add(new Assignment(id, property, slot.value(), false));
            }
        }
        entity.owner = owner;
        return lost;
    }

    public void jump(long id) {
        Tracked object = byId.get(id);
        if (object != null) {
            object.jumped = true;
        }
    }

    public void vanish(long id) {
        forget(id);
    }

    private @Nullable Tracked forget(long id) {
        Tracked object = byId.remove(id);
        if (object != null) {
            byHandle.remove(object.handle, object);
        }
        return object;
    }

    private static List<Assignment> valuesOf(Tracked object, boolean jumped) {
        List<Assignment> all = new ArrayList<>();
        for (Property property : object.kind.declared()) {
            int index = object.kind.indexOf(property);
            if (index < 0 || !object.slots[index].isStale()) {
                Object value = index < 0 ? ZeroValue.of(property.type()) : object.slots[index].value();
                all.add(new Assignment(object.id, property, value, jumped));
            }
        }
        return all;
    }
}
