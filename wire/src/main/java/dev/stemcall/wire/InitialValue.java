package dev.stemcall.wire;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value that a property or a new field starts with: its {@link ZeroValue}, but with records' field defaults. */
public final class InitialValue {
    private InitialValue() {}

    /** A new canonical value of the type. */
    public static @Nullable Object of(Type type) {
        return type instanceof RecordType record
                ? new RecordValue(
                        record, record.fields().stream().map(InitialValue::of).toArray())
                : ZeroValue.of(type);
    }

    /** A new canonical value of the field: its default, if it has one. */
    public static @Nullable Object of(Field field) {
        return field.hasDefault() ? field.defaultValue() : of(field.type());
    }

    /** A copy of a canonical value that shares nothing mutable with it. */
    public static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof RecordValue record && !record.type().isStruct()) {
            @Nullable Object[] values = record.values().clone();
            for (int i = 0; i < values.length; i++) {
                values[i] = copy(values[i]);
            }
            return new RecordValue(record.type(), values);
        } else if (value instanceof List<?> list) {
            List<@Nullable Object> elements = new ArrayList<>(list);
            elements.replaceAll(InitialValue::copy);
            return elements;
        } else if (value instanceof PlainObject object) {
            PlainObject fields = new PlainObject(object.recordName());
            object.forEach((name, field) -> fields.put(name, copy(field)));
            return fields;
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> pairs = new LinkedHashMap<>();
            map.forEach((key, element) -> pairs.put(key, copy(element)));
            return pairs;
        }
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }
}
