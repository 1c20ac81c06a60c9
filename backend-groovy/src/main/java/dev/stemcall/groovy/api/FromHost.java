package dev.stemcall.groovy.api;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.groovy.execution.Fibers;
import dev.stemcall.groovy.types.TypeNames;
import dev.stemcall.groovy.types.TypeSources;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.DeclaredValue;
import dev.stemcall.host.api.view.ListView;
import dev.stemcall.host.api.view.MapView;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns canonical values into one instance's script values. Safe for any thread. */
public final class FromHost {
    private final GeneratedClasses classes;
    private final Fibers fibers;
    private final Function<BaseObject, Object> handles;
    private final Map<String, RecordType> records;
    private final Map<String, RecordClass> shapes = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Object>> constants = new ConcurrentHashMap<>();

    FromHost(Contract contract, GeneratedClasses classes, Fibers fibers, Function<BaseObject, Object> handles) {
        this.handles = handles;
        this.fibers = fibers;
        this.classes = classes;
        this.records = TypeSources.records(contract).stream().collect(Collectors.toMap(RecordType::name, type -> type));
    }

    /** Whether scripts take the type's canonical values as they are. */
    public static boolean keeps(Type type) {
        return TypeNames.withoutNull(type) instanceof Scalar;
    }

    RecordClass shape(String name) {
        RecordClass shape = shapes.get(name);
        return shape != null
                ? shape
                : shapes.computeIfAbsent(
                        name, _ -> new RecordClass(Objects.requireNonNull(records.get(name)), this, classes));
    }

    /** A value that is the script's to keep and change. */
    public @Nullable Object owned(Type type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type) {
            case Scalar _ -> value;
            case NullableType nullable -> owned(nullable.inner(), value);
            case EnumType named -> constant(named, value);
            case RecordType record -> record(record, (RecordValue) value, false);
            case ArrayType array when keeps(array.element()) -> value;
            case ArrayType array -> {
                List<?> elements = (List<?>) value;
                List<@Nullable Object> list = new ArrayList<>(elements.size());
                elements.forEach(element -> list.add(owned(array.element(), element)));
                yield list;
            }
            case DictionaryType dictionary -> {
                Dictionary map = new Dictionary(true);
                ((Map<?, ?>) value)
                        .forEach((key, each) -> map.put(owned(dictionary.key(), key), owned(dictionary.value(), each)));
                yield map;
            }
        };
    }

    /** A property's value: a live view if it is a collection, with everything below that frozen. */
    @Nullable
    Object held(Type type, @Nullable Object value) {
        return view(type, value, true);
    }

    /** A value that the host still holds. */
    @Nullable
    Object frozen(Type type, @Nullable Object value) {
        return view(type, value, false);
    }

    private @Nullable Object view(Type declared, @Nullable Object value, boolean top) {
        Type type = TypeNames.withoutNull(declared);
        Runnable beforeChange = top && type != Scalar.ANY ? () -> {} : FromHost::refuseChange;
        return switch (value) {
            case null -> null;
            case Number _, Boolean _ -> value;
            case String _ -> type instanceof EnumType named ? constant(named, value) : value;
            case RecordValue record -> record(record.type(), record, true);
            case byte[] bytes -> fibers.lend(bytes);
            case List<?> list ->
                new ListView(
                        list,
                        new ElementMapping(type instanceof ArrayType array ? array.element() : type, this),
                        beforeChange);
            case Map<?, ?> map -> {
                DictionaryType pairs = type instanceof DictionaryType dictionary ? dictionary : null;
                yield new MapView(
                        map,
                        new ElementMapping(pairs == null ? Scalar.ANY : pairs.key(), this),
                        new ElementMapping(pairs == null ? Scalar.ANY : pairs.value(), this),
                        beforeChange);
            }
            default -> value;
        };
    }

    private static void refuseChange() {
        throw new UnsupportedOperationException("this is inside a property, so it is frozen; assign a changed copy");
    }

    /** A value from storage or the API, where only a record's name tells its type. */
    @Nullable
    Object stored(@Nullable Object value) {
        return switch (value) {
            case PlainObject object -> storedObject(object);
            case Map<?, ?> map -> {
                Dictionary copy = new Dictionary(true);
                map.forEach((key, each) -> copy.put(key, stored(each)));
                yield copy;
            }
            case List<?> list -> storedAll(list);
            case DeclaredValue declared -> owned(declared.type(), declared.value());
            case RecordValue record -> owned(record.type(), record);
            case BaseObject object -> handles.apply(object);
            case null, default -> value;
        };
    }

    private Object storedObject(PlainObject object) {
        String name = object.recordName();
        if (name == null || !records.containsKey(name)) {
            return storedFields(object);
        }
        try {
            return shape(name).make(shape(name).check(object));
        } catch (BadValue declarationChanged) {
            return storedFields(object);
        }
    }

    List<@Nullable Object> storedAll(List<?> values) {
        List<@Nullable Object> copy = new ArrayList<>(values.size());
        values.forEach(each -> copy.add(stored(each)));
        return copy;
    }

    private PlainObject storedFields(PlainObject object) {
        PlainObject copy = new PlainObject(object.recordName());
        object.forEach((key, each) -> copy.put(key, stored(each)));
        return copy;
    }

    private Object record(RecordType type, RecordValue value, boolean frozen) {
        RecordClass shape = shape(type.name());
        return shape.make(shape.plain ? value.values() : fields(type, value.values(), frozen));
    }

    @Nullable
    Object[] fields(RecordType type, @Nullable Object[] canonical, boolean frozen) {
        @Nullable Object[] values = new Object[canonical.length];
        for (int i = 0; i < values.length; i++) {
            Type field = type.fields().get(i).type();
            values[i] = frozen ? frozen(field, canonical[i]) : owned(field, canonical[i]);
        }
        return values;
    }

    private Object constant(EnumType type, Object member) {
        Map<String, Object> byName = constants.get(type.name());
        if (byName == null) {
            Object[] all = classes.declared(type.name()).getEnumConstants();
            byName = Arrays.stream(all).collect(Collectors.toMap(Object::toString, each -> each));
            constants.put(type.name(), byName);
        }
        Object constant = byName.get(member.toString());
        if (constant == null) {
            throw new IllegalStateException(
                    type + "." + member + " was declared after this version of the scripts was loaded");
        }
        return constant;
    }
}
