package dev.stemcall.host.world;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.Signatures;
import dev.stemcall.host.conversion.Conversion;
import dev.stemcall.host.state.Layout;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.state.Values;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Failure;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What new declarations mean for one object's values.
 *
 * @param replaced by name, the values that are converted, or that start again from their initial value
 * @param leftovers by old property, why the new declarations can't hold its value
 */
record Migration(Map<String, @Nullable Object> replaced, Map<Slot, String> leftovers) {
    private static final String FIX =
            "; convert them in the migrate hook, undo the change, or discard the values with `stemcall reload --discard-properties` or a restart";

    static Migration of(WorldObject object, Layout next, Values checker) {
        Properties properties = object.properties();
        Migration migration = new Migration(new HashMap<>(0), new LinkedHashMap<>(0));
        for (Slot old : properties.layout().slots()) {
            Slot slot = next.find(old.property.name());
            boolean matters = isOnDisk(object, old) || (!properties.isZero(old) && !properties.isInitial(old));
            try {
                if (slot == null && matters) {
                    migration.leftovers.put(old, "is removed");
                } else if (slot != null && slot.property.id() != old.property.id()) {
                    migration.replaced.put(
                            slot.property.name(),
                            checker.check(slot, Conversion.convert(properties.peek(old), slot.type)));
                } else if (slot != null && mayHaveNarrowed(old, slot)) {
                    checker.check(slot, properties.peek(old));
                }
            } catch (BadValue bad) {
                Slot misfit = Objects.requireNonNull(slot);
                migration.replaced.put(misfit.property.name(), misfit.property.startValue());
                if (matters) {
                    String what = misfit.property.id() == old.property.id()
                            ? "can no longer hold its values"
                            : "changes its type";
                    migration.leftovers.put(old, what + " (" + bad.getMessage() + ")");
                }
            }
        }
        return migration;
    }

    private static boolean isOnDisk(WorldObject object, Slot slot) {
        return slot.saved && object.saved() != null;
    }

    /** The leftovers' values, with those of properties that are no longer saved, whose rows stay on disk. */
    Map<Slot, @Nullable Object> oldValues(Properties properties, Layout next) {
        Map<Slot, @Nullable Object> values = new LinkedHashMap<>(0);
        for (Slot old : properties.layout().slots()) {
            Slot slot = next.find(old.property.name());
            if (leftovers.containsKey(old) || (old.saved && slot != null && !slot.saved)) {
                values.put(old, properties.copyOf(old));
            }
        }
        return values;
    }

    /** Lets the new scripts try the leftovers on a copy of the object's values, and drops those that they deal with. */
    private void rehearse(
            WorldObject object,
            Layout next,
            Values checker,
            Journal journal,
            BiConsumer<WorldObject, Map<String, @Nullable Object>> rehearsal) {
        Properties live = object.properties();
        Properties copy = new Properties(object, next, checker, journal);
        for (Slot slot : next.slots()) {
            Slot old = live.layout().find(slot.property.id());
            if (replaced.containsKey(slot.property.name())) {
                copy.initialize(slot, replaced.get(slot.property.name()));
            } else if (old != null) {
                copy.initialize(slot, live.peek(old));
            }
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        leftovers.keySet().forEach(old -> values.put(old.property.name(), live.copyOf(old)));
        object.properties = copy;
        try {
            rehearsal.accept(object, values);
            leftovers.keySet().removeIf(old -> !values.containsKey(old.property.name()));
        } catch (Failure failure) {
            leftovers.replaceAll((_, why) -> why + " (" + failure.reason() + ")");
        } finally {
            object.properties = live;
        }
    }

    /** Equal ids mean equal types, but for the members of enums, which a signature marks with a colon. */
    private static boolean mayHaveNarrowed(Slot old, Slot next) {
        return old.property.sync() != next.property.sync()
                || next.quantizer != null
                || Signatures.spell(next.type).contains(":");
    }

    /** What a reload would lose. */
    static List<Problem> losses(
            Collection<WorldObject> objects,
            Map<String, Layout> next,
            Values checker,
            Journal journal,
            BiConsumer<WorldObject, Map<String, @Nullable Object>> rehearsal) {
        Problems problems = new Problems();
        for (WorldObject object : objects) {
            Kind kind = object.declaration();
            Layout layout = next.get(kind.name());
            if (layout == null || !fits(object, next)) {
                problems.add(
                        layout == null ? kind.origin() : layout.kind().origin(),
                        "the kind " + kind.name() + " is " + (layout == null ? "removed" : "changed")
                                + " while objects of it are alive" + FIX);
                continue;
            }
            Migration migration = of(object, layout, checker);
            if (!migration.leftovers.isEmpty()) {
                migration.rehearse(object, layout, checker, journal, rehearsal);
            }
            // What is saved and no longer declared stays on disk, so it isn't lost.
            migration
                    .leftovers
                    .keySet()
                    .removeIf(old -> isOnDisk(object, old) && layout.find(old.property.name()) == null);
            migration.leftovers.forEach((old, why) -> problems.add(
                    layout.kind()
                            .property(old.property.name())
                            .orElse(old.property)
                            .origin(),
                    "the property " + old + " " + why + " while it has live values" + FIX));
        }
        return problems.all();
    }

    /** Who sees whom follows from {@code Visible}, so that can't change under an area's members. */
    static boolean fits(WorldObject object, Map<String, Layout> next) {
        Layout layout = next.get(object.kind());
        Kind old = object.declaration();
        return layout != null
                && old.family() == layout.kind().family()
                && old.visible() == layout.kind().visible();
    }
}
