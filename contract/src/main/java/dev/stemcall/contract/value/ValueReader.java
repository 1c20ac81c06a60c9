package dev.stemcall.contract.value;

import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.ScalarValues;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.UnsupportedValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.POJONode;

/**
 * Turns written JSON into the canonical value of a type. A {@link POJONode} stands for a word without quotes, which
 * only an enum takes. An instance reads one value, on the caller's thread.
 */
public final class ValueReader {
    /** The most parts in one value, defaults included. Defaults that use defaults can multiply at each level. */
    public static final int MAX_PARTS = 10_000;

    private final Map<RecordType, Map<String, JsonNode>> defaults;
    private final List<String> hstrings = new ArrayList<>();
    private int partsLeft = MAX_PARTS;

    private ValueReader(Map<RecordType, Map<String, JsonNode>> defaults) {
        this.defaults = defaults;
    }

    /**
     * The canonical value that the JSON stands for.
     *
     * @param defaults the written defaults of each record, by field name
     * @throws BadValue if the JSON doesn't fit the type
     */
    public static @Nullable Object read(Type type, JsonNode json, Map<RecordType, Map<String, JsonNode>> defaults) {
        return new ValueReader(defaults).value(type, json, 0);
    }

    /** The hstrings in a record's defaults, which {@link #defineDefaults} has accepted. */
    public static List<String> hstrings(RecordType record, Map<RecordType, Map<String, JsonNode>> defaults) {
        List<String> found = new ArrayList<>();
        for (Field field : record.fields()) {
            JsonNode json = defaults.getOrDefault(record, Map.of()).get(field.name());
            if (json != null && field.hasDefault()) {
                ValueReader reader = new ValueReader(defaults);
                reader.value(field.type(), json, 0);
                found.addAll(reader.hstrings);
            }
        }
        return found;
    }

    /** Gives the record's fields their defaults. Throws a {@link BadValue} that names the field. */
    public static void defineDefaults(RecordType record, Map<RecordType, Map<String, JsonNode>> defaults) {
        List<Field> fields = new ArrayList<>();
        for (Field field : record.fields()) {
            JsonNode json = defaults.getOrDefault(record, Map.of()).get(field.name());
            try {
                fields.add(json == null ? field : field.withDefault(read(field.type(), json, defaults)));
            } catch (BadValue bad) {
                throw bad.under(record + "." + field.name());
            }
        }
        record.defineDefaults(fields);
    }

    private @Nullable Object value(Type type, JsonNode json, int depth) {
        if (--partsLeft < 0) {
            throw new BadValue("with its defaults, the value has more than " + MAX_PARTS + " parts");
        } else if (depth >= Type.MAX_DEPTH) {
            throw new BadValue("with its defaults, the value nests more than " + Type.MAX_DEPTH + " deep");
        }
        if (type instanceof NullableType nullable) {
            return json.isNull() ? null : value(nullable.inner(), json, depth);
        } else if (type == Scalar.ANY) {
            return any(json, depth);
        } else if (type instanceof RecordType record && json.isObject()) {
            return record(record, json, depth);
        } else if (type instanceof ArrayType array && json.isArray()) {
            return array(array, json, depth);
        } else if (type instanceof DictionaryType dictionary && json.isObject()) {
            return dictionary(dictionary, json, depth);
        } else if (type instanceof EnumType && json instanceof POJONode word) {
            return ScalarValues.canonical(type, word.getPojo());
        } else if ((type == Scalar.INT64 || type == Scalar.UINT64) && json.isString()) {
            return ScalarValues.canonical(type, Encoder.unspelled(type, json.stringValue()));
        }
        return canonical(type, leaf(json));
    }

    private Object canonical(Type type, @Nullable Object leaf) {
        Object value = ScalarValues.canonical(type, leaf);
        if (type == Scalar.HSTRING) {
            hstrings.add((String) value);
        }
        return value;
    }

    private @Nullable Object part(String step, Type type, JsonNode json, int depth) {
        try {
            return value(type, json, depth + 1);
        } catch (BadValue bad) {
            throw bad.under(step);
        }
    }

    private RecordValue record(RecordType type, JsonNode json, int depth) {
        for (String name : json.propertyNames()) {
            if (type.fields().stream().noneMatch(field -> field.name().equals(name))) {
                throw new BadValue(type + " has no field " + Text.reason(name));
            }
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (Field field : type.fields()) {
            JsonNode given = json.has(field.name())
                    ? json.get(field.name())
                    : defaults.getOrDefault(type, Map.of()).get(field.name());
            if (given == null && !(field.type() instanceof NullableType)) {
                throw new BadValue(type + " is missing the field " + field.name());
            }
            values.add(given == null ? null : part("." + field.name(), field.type(), given, depth));
        }
        return new RecordValue(type, values.toArray());
    }

    private Object array(ArrayType type, JsonNode json, int depth) {
        List<@Nullable Object> elements = new ArrayList<>();
        json.forEach(it -> elements.add(part("[" + elements.size() + "]", type.element(), it, depth)));
        return type.isBytes() ? ScalarValues.bytes(elements) : elements;
    }

    private Object dictionary(DictionaryType type, JsonNode json, int depth) {
        Map<Object, @Nullable Object> pairs = new LinkedHashMap<>();
        json.forEachEntry((text, element) -> {
            Object key = canonical(type.key(), Encoder.unspelled(type.key(), text));
            if (pairs.containsKey(key)) {
                throw new BadValue("two keys are the same " + type.key());
            }
            pairs.put(key, part("[" + Text.reason(text) + "]", type.value(), element, depth));
        });
        return pairs;
    }

    private @Nullable Object any(JsonNode json, int depth) {
        if (json.isArray()) {
            return array(new ArrayType(Scalar.ANY), json, depth);
        } else if (json.isObject()) {
            PlainObject object = new PlainObject();
            json.forEachEntry((name, field) ->
                    object.put(Text.sendable(name), part("." + Text.reason(name), Scalar.ANY, field, depth)));
            return object;
        }
        Scalar type = json.isNumber() ? Scalar.FLOAT64 : json.isBoolean() ? Scalar.BOOL : Scalar.STRING;
        return json.isNull() ? null : ScalarValues.canonical(type, leaf(json));
    }

    private static @Nullable Object leaf(JsonNode json) {
        return switch (json.getNodeType()) {
            case NULL -> null;
            case BOOLEAN -> json.booleanValue();
            case NUMBER -> json.numberValue();
            case STRING -> json.stringValue();
            case ARRAY -> new UnsupportedValue("an array");
            case OBJECT -> new UnsupportedValue("an object");
            default -> new UnsupportedValue("the word " + json.asString() + " (a text needs double quotes)");
        };
    }
}
