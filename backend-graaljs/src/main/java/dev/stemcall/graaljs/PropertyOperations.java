package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Property;
import dev.stemcall.graaljs.intrinsics.Intrinsics;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Properties, and the live views of those that are collections. The host checks each change. */
final class PropertyOperations {
    /**
     * A property with its packings.
     *
     * @param key of a dictionary's keys
     * @param value of the whole value, or else of a collection's elements
     */
    private record Slot(Property property, String shape, TypePacker key, TypePacker value) {}

    /** What a property held when it was read. */
    private record View(Slot slot, Object contents) {}

    private PropertyOperations() {}

    static void addTo(Operations operations, Contract contract, Packer packer) {
        operations.add(
                "property.declared",
                kind -> packer.untyped(contract.kind((String) kind).stream()
                        .flatMap(found -> found.properties().stream())
                        .map(property -> slot(property, packer))
                        .map(slot ->
                                List.of(slot.property.name(), slot, slot.shape, Intrinsics.supports(slot.property)))
                        .toList()));
        operations.add(
                "property.get",
                (object, slot) -> ((Slot) slot).value.pack(((BaseObject) object).get(((Slot) slot).property)));
        operations.addAction(
                "property.set",
                (object, slot, value) -> ScriptApi.assign((BaseObject) object, ((Slot) slot).property, value));
        operations.add("property.getter", (slot, index) -> Intrinsics.getter(((Slot) slot).property, index(index)));
        operations.add("property.setter", (slot, index) -> Intrinsics.setter(((Slot) slot).property, index(index)));
        operations.add("property.contents", view -> slot(view).value.pack(((View) view).contents));
        operations.add("property.source", (object, slot, known) -> view((BaseObject) object, (Slot) slot, known));

        operations.add("list.size", view -> list(view).size());
        operations.add(
                "list.get", (view, index) -> slot(view).value.pack(list(view).get(index(index))));
        operations.add("list.identity", (view, index) -> identity(list(view).get(index(index))));
        operations.addAction("list.set", (view, index, value) -> list(view).set(index(index), value));
        operations.addAction(
                "list.replace",
                (view, start, count, items) -> replace(
                        list(view), index(start), index(count), ArgumentChecks.list("the new elements", items)));

        operations.add("map.size", view -> map(view).size());
        operations.add("map.keys", view -> Packer.array(map(view).keySet(), slot(view).key));
        operations.add("map.has", (view, key) -> map(view).containsKey(key));
        operations.add("map.get", (view, key) -> {
            Object value = map(view).get(key);
            return value == null ? null : slot(view).value.pack(value);
        });
        operations.addAction("map.set", (view, key, value) -> map(view).put(key, value));
        operations.add("map.delete", (view, key) -> {
            boolean present = map(view).containsKey(key);
            map(view).remove(key);
            return present;
        });
        operations.addAction("map.clear", view -> map(view).clear());
    }

    private static Slot slot(Property property, Packer packer) {
        return switch (property.type() instanceof NullableType nullable ? nullable.inner() : property.type()) {
            case ArrayType array -> new Slot(property, "array", TypePacker.AS_IT_IS, packer.of(array.element()));
            case DictionaryType pairs -> new Slot(property, "map", packer.of(pairs.key()), packer.of(pairs.value()));
            default ->
                new Slot(
                        property,
                        Packer.isPrimitive(property.type()) ? "primitive" : "value",
                        TypePacker.AS_IT_IS,
                        packer.of(property.type()));
        };
    }

    /** Gives true if the view that the script has is still the current one. */
    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Object view(BaseObject object, Slot slot, @Nullable Object known) {
        Object contents = object.get(slot.property);
        if (contents == null) {
            return null;
        }
        return known instanceof View view && view.contents == contents ? true : new View(slot, contents);
    }

    /** Null for an element that a script can't tell from an equal one. */
    private static @Nullable Object identity(@Nullable Object element) {
        return switch (element) {
            case RecordValue _, List<?> _, Map<?, ?> _, byte[] _ -> Packer.opaque(element);
            case null, default -> null;
        };
    }

    /** All or nothing: the new elements go in first, since only they can be refused. */
    private static void replace(List<Object> list, int start, int count, List<?> items) {
        list.addAll(start + count, items);
        list.subList(start, start + count).clear();
    }

    private static int index(Object number) {
        return ((Number) number).intValue();
    }

    private static Slot slot(Object view) {
        return ((View) view).slot;
    }

    @SuppressWarnings("unchecked")
    private static List<Object> list(Object view) {
        return (List<Object>) ((View) view).contents;
    }

    @SuppressWarnings("unchecked")
    private static Map<Object, Object> map(Object view) {
        return (Map<Object, Object>) ((View) view).contents;
    }
}
