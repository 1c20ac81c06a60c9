package dev.stemcall.host.conversion;

import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.InitialValue;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.ScalarValues;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value to a declared type that may have changed since the value was made. Fields and enum members match by
 * name, a new field takes its default or zero, and a number may take any type that holds it exactly. Nothing is ever
 * dropped or rounded. It keeps no state.
 */
public final class Conversion {
    private Conversion() {}

    /**
     * A new canonical value of the type, which shares nothing mutable with the old one.
     *
     * @param old a canonical value of any type, or what storage decoded from one
     * @throws BadValue with the path to the part that doesn't fit
     */
    public static @Nullable Object convert(@Nullable Object old, Type type) {
        return convert(old, type, 0);
    }

    private static @Nullable Object convert(@Nullable Object old, Type type, int depth) {
        Object value =
                old instanceof RecordValue record && (type instanceof RecordType || type instanceof DictionaryType)
                        ? record.toPlainObject()
                        : old;
        return switch (type) {
            case NullableType nullable -> value == null ? null : convert(value, nullable.inner(), depth);
            case RecordType record
            when value instanceof Map<?, ?> fields -> record(fields, record, record.isStruct() ? depth : depth + 1);
            case DictionaryType dictionary
            when value instanceof Map<?, ?> pairs -> dictionary(pairs, dictionary, depth);
            case ArrayType array when value instanceof List<?> elements -> array(elements, array, depth);
            case ArrayType array
            when value instanceof byte[] bytes ->
                array.isBytes() ? bytes.clone() : array(unsigned(bytes), array, depth);
            case Scalar scalar when scalar == Scalar.ANY -> any(value);
            case Scalar scalar when value instanceof Number number -> number(number, scalar);
            default -> ScalarValues.canonical(type, value);
        };
    }

    private static RecordValue record(Map<?, ?> old, RecordType type, int depth) {
        if (depth > Type.MAX_DEPTH) {
            throw new BadValue("RefTypes are nested over " + Type.MAX_DEPTH + " deep");
        }
        Map<?, ?> left = new LinkedHashMap<>(old);
        @Nullable Object[] values = new Object[type.fields().size()];
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            try {
                values[i] = left.containsKey(field.name())
                        ? convert(left.remove(field.name()), field.type(), depth)
                        : InitialValue.of(field);
            } catch (BadValue bad) {
                throw bad.under("." + field.name());
            }
        }
        if (!left.isEmpty()) {
            throw new BadValue(
                    type + " has no field " + shown(left.keySet().iterator().next()));
        }
        return new RecordValue(type, values);
    }

    private static Object dictionary(Map<?, ?> old, DictionaryType type, int depth) {
        Map<@Nullable Object, @Nullable Object> pairs = new LinkedHashMap<>();
        old.forEach((oldKey, value) -> {
            try {
                Object key = convert(
                        old instanceof PlainObject ? Encoder.unspelled(type.key(), oldKey) : oldKey, type.key(), depth);
                if (pairs.containsKey(key)) {
                    throw new BadValue("two keys are the same " + type.key());
                }
                pairs.put(key, convert(value, type.value(), depth));
            } catch (BadValue bad) {
                throw bad.under("[" + shown(oldKey) + "]");
            }
        });
        return pairs;
    }

    private static Object array(List<?> old, ArrayType type, int depth) {
        List<@Nullable Object> elements = new ArrayList<>(old.size());
        for (Object element : old) {
            try {
                elements.add(convert(element, type.element(), depth));
            } catch (BadValue bad) {
                throw bad.under("[" + elements.size() + "]");
            }
        }
        return type.isBytes() ? ScalarValues.bytes(elements) : elements;
    }

    private static List<Integer> unsigned(byte[] bytes) {
        return IntStream.range(0, bytes.length)
                .mapToObj(i -> Byte.toUnsignedInt(bytes[i]))
                .toList();
    }

    private static @Nullable Object any(@Nullable Object old) {
        byte[] json = AnyJson.FORMAT.write(old);
        return AnyJson.FORMAT.read(json, 0, json.length);
    }

    /** Stricter than a send, which rounds to a float; and looser, as a whole double of any size is an integer. */
    private static Object number(Number old, Scalar type) {
        if (!type.isFloat()) {
            boolean whole = isReal(old) && Double.isFinite(old.doubleValue()) && old.doubleValue() % 1 == 0;
            return ScalarValues.canonical(type, whole ? exact(old) : old);
        }
        Number real = (Number) ScalarValues.canonical(type, old);
        boolean same = isReal(old)
                ? real.doubleValue() == old.doubleValue()
                : exact(real).compareTo(exact(old)) == 0;
        if (!same) {
            throw new BadValue("a " + type + " can't hold " + old + " exactly");
        }
        return real;
    }

    private static boolean isReal(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    private static BigDecimal exact(Number number) {
        return isReal(number) ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString());
    }

    private static String shown(@Nullable Object key) {
        return Text.reason(String.valueOf(key));
    }
}
