package dev.stemcall.wire;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks values against their types and writes them. Besides {@link Decoder}'s canonical values it takes whatever loses
 * nothing: any Number that fits, any CharSequence, a Java enum by its name, a Map for a record, and any Collection or
 * array for an array. Anything else is a {@link BadValue}, after which the writer holds a partial value. It keeps no state.
 */
public final class Encoder {
    private final HStrings hstrings;
    private final AnyFormat any;

    public Encoder(HStrings hstrings, AnyFormat any) {
        this.hstrings = hstrings;
        this.any = any;
    }

    /** Writes a call's arguments. A limit of 0 is none. */
    public void arguments(List<Field> parameters, @Nullable Object[] values, WireWriter out, int maxCollectionSize) {
        if (values.length != parameters.size()) {
            String declared = parameters.stream().map(Field::toString).collect(Collectors.joining(", "));
            throw new BadValue("expected " + parameters.size() + " arguments (" + declared + "), got " + values.length);
        }
        for (int i = 0; i < values.length; i++) {
            try {
                write(parameters.get(i).type(), values[i], out, maxCollectionSize, 0);
            } catch (BadValue bad) {
                throw bad.under("argument " + parameters.get(i).name());
            }
        }
    }

    public void value(Type type, @Nullable Object value, WireWriter out, int maxCollectionSize) {
        write(type, value, out, maxCollectionSize, 0);
    }

    private void write(Type type, @Nullable Object value, WireWriter out, int limit, int depth) {
        if (type instanceof Scalar scalar) {
            scalar(scalar, value, out);
        } else if (type instanceof RecordType record) {
            record(record, value, out, limit, record.isStruct() ? depth : depth + 1);
        } else if (type instanceof EnumType named) {
            integer(named.base(), member(named, value), out);
        } else if (type instanceof NullableType nullable) {
            out.int8(value == null ? 0 : 1);
            if (value != null) {
                write(nullable.inner(), value, out, limit, depth);
            }
        } else if (type instanceof ArrayType array) {
            array(array, value, out, limit, depth);
        } else {
            dictionary((DictionaryType) type, value, out, limit, depth);
        }
    }

    private void scalar(Scalar type, @Nullable Object value, WireWriter out) {
        switch (type) {
            case BOOL -> {
                if (!(value instanceof Boolean flag)) {
                    throw BadValue.expected(type, value);
                }
                out.int8(flag ? 1 : 0);
            }
            case FLOAT32 -> out.int32(Float.floatToRawIntBits(Numbers.float32(value)));
            case FLOAT64 -> out.int64(Double.doubleToRawLongBits(Numbers.float64(value)));
            case STRING -> counted(Text.sendable(value).getBytes(StandardCharsets.UTF_8), out);
            case HSTRING -> {
                String text = Text.sendable(value);
                out.int64(text.isEmpty() ? 0 : hstrings.sending(text));
            }
            case ANY -> counted(any.write(value), out);
            default -> integer(type, Numbers.integer(type, value), out);
        }
    }

    private static void counted(byte[] bytes, WireWriter out) {
        out.int32(bytes.length).bytes(bytes);
    }

    private static void integer(Scalar type, long value, WireWriter out) {
        switch (type.minBytes()) {
            case 1 -> out.int8((int) value);
            case 2 -> out.int16((int) value);
            case 4 -> out.int32((int) value);
            default -> out.int64(value);
        }
    }

    static long member(EnumType type, @Nullable Object value) {
        String name = value instanceof Enum<?> constant
                ? constant.name()
                : value instanceof CharSequence ? value.toString() : null;
        Long number = type.members().get(name);
        if (number == null) {
            String wanted = "a member of " + type + " " + type.members().keySet();
            throw BadValue.expected(wanted, name == null ? value : new UnsupportedValue('"' + Text.reason(name) + '"'));
        }
        return number;
    }

    private void record(RecordType type, @Nullable Object value, WireWriter out, int limit, int depth) {
        if (depth > Type.MAX_DEPTH) {
            throw new BadValue("RefTypes are nested over " + Type.MAX_DEPTH + " deep");
        }
        @Nullable Object[] values = fieldsOf(type, value);
        for (int i = 0; i < values.length; i++) {
            try {
                write(type.fields().get(i).type(), values[i], out, limit, depth);
            } catch (BadValue bad) {
                throw bad.under("." + type.fields().get(i).name());
            }
        }
    }

    private static @Nullable Object[] fieldsOf(RecordType type, @Nullable Object value) {
        if (value instanceof RecordValue record && record.type().name().equals(type.name())) {
            // After a reload the same name may have other fields.
            boolean sameLayout = record.type().fields().equals(type.fields())
                    && record.values().length == type.fields().size();
            return sameLayout ? record.values() : fieldsOf(type, record.toPlainObject());
        }
        if (!(value instanceof Map<?, ?> map)) {
            throw BadValue.expected(type, value);
        }
        @Nullable Object[] values = new Object[type.fields().size()];
        int found = 0;
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            values[i] = map.get(field.name());
            if (values[i] != null || map.containsKey(field.name())) {
                found++;
            } else if (field.hasDefault()) {
                values[i] = field.sharedDefault();
            } else if (!(field.type() instanceof NullableType)) {
                throw new BadValue(type + " is missing the field " + field.name());
            }
        }
        if (found != map.size()) {
            List<Object> unknown = new ArrayList<>(map.keySet());
            type.fields().forEach(field -> unknown.remove(field.name()));
            throw new BadValue(type + " has no field " + unknown.get(0));
        }
        return values;
    }

    private void array(ArrayType type, @Nullable Object value, WireWriter out, int limit, int depth) {
        if (type.isBytes() && value instanceof byte[] bytes) {
            count(bytes.length, out, limit);
            out.bytes(bytes);
            return;
        }
        Object elements = value instanceof Collection<?> collection ? collection.toArray() : value;
        if (elements == null || !elements.getClass().isArray()) {
            throw BadValue.expected(type, value);
        }
        int count = count(Array.getLength(elements), out, limit);
        for (int i = 0; i < count; i++) {
            try {
                write(type.element(), element(type, elements, i), out, limit, depth);
            } catch (BadValue bad) {
                throw bad.under("[" + i + "]");
            }
        }
    }

    /** A {@code byte[]} is how a Uint8Array arrives, so it is signed only for {@code int8[]}. */
    private static @Nullable Object element(ArrayType type, Object elements, int index) {
        if (elements instanceof byte[] bytes && type.element() != Scalar.INT8) {
            return Byte.toUnsignedInt(bytes[index]);
        }
        return elements instanceof Object[] all ? all[index] : Array.get(elements, index);
    }

    private void dictionary(DictionaryType type, @Nullable Object value, WireWriter out, int limit, int depth) {
        if (!(value instanceof Map<?, ?> map)) {
            throw BadValue.expected(type, value);
        }
        count(map.size(), out, limit);
        Set<String> written = new HashSet<>();
        for (Map.Entry<?, ?> pair : map.entrySet()) {
            try {
                int start = out.size();
                write(
                        type.key(),
                        map instanceof PlainObject ? unspelled(type.key(), pair.getKey()) : pair.getKey(),
                        out,
                        limit,
                        depth);
                if (!written.add(new String(out.array(), start, out.size() - start, StandardCharsets.ISO_8859_1))) {
                    throw new BadValue("two keys are the same " + type.key());
                }
                write(type.value(), pair.getValue(), out, limit, depth);
            } catch (BadValue bad) {
                throw bad.under("[" + Text.reason(String.valueOf(pair.getKey())) + "]");
            }
        }
    }

    /** A plain object's keys are always text, so there "7" and "true" stand for what they spell. */
    public static Object unspelled(Type type, Object key) {
        String text = key.toString();
        if (type == Scalar.BOOL) {
            return text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : key;
        }
        boolean numeric = type == Scalar.IDENT || (type instanceof Scalar scalar && scalar.isInteger());
        return numeric && text.matches("-?[0-9]{1,20}") ? new BigInteger(text) : key;
    }

    private static int count(int count, WireWriter out, int limit) {
        if (limit > 0 && count > limit) {
            throw new BadValue("a collection of " + count + " is over MaxCollectionSize " + limit);
        }
        out.int32(count);
        return count;
    }
}
