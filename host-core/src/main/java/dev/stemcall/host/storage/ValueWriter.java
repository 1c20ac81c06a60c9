package dev.stemcall.host.storage;

import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.UnsupportedValue;
import dev.stemcall.wire.WireWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one value in the format of {@link StoredValues}, on the thread that made it. */
final class ValueWriter {
    /** Steps below this depth are left out of an error's path, which for a cycle would only repeat itself. */
    private static final int MAX_PATH_STEPS = 16;

    private final WireWriter out = new WireWriter().int8(StoredValues.VERSION);

    private final int maxBytes;

    ValueWriter(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    byte[] write(@Nullable Object value) {
        value(value, 0);
        return out.toBytes();
    }

    private void value(@Nullable Object value, int depth) {
        if (depth > StorageLimits.MAX_DEPTH) {
            throw new BadValue(
                    "a stored value is nested over " + StorageLimits.MAX_DEPTH + " deep, or contains itself");
        }
        switch (value) {
            case null -> out.int8(StoredValues.NULL);
            case Boolean flag -> out.int8(flag ? StoredValues.TRUE : StoredValues.FALSE);
            case Number number -> number(number);
            case CharSequence text -> tagged(StoredValues.STRING, text.toString());
            case Enum<?> member -> tagged(StoredValues.STRING, member.name());
            case byte[] bytes -> tagged(StoredValues.BYTES, bytes);
            case List<?> elements -> list(elements, depth);
            case RecordValue record -> object(record.toPlainObject(), depth);
            case PlainObject fields -> object(fields, depth);
            case Map<?, ?> pairs -> map(pairs, depth);
            case Collection<?> _ ->
                throw BadValue.expected("a list", new UnsupportedValue("another kind of collection"));
            default -> throw BadValue.expected("a value that a declared type can hold", value);
        }
        requireRoom(0);
    }

    private void number(Number number) {
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            out.int8(StoredValues.INT32).int32(number.intValue());
        } else if (number instanceof Long) {
            out.int8(StoredValues.INT64).int64(number.longValue());
        } else if (number instanceof BigInteger big) {
            tagged(StoredValues.BIG_INTEGER, big.toByteArray());
        } else if ((number instanceof Double || number instanceof Float || number instanceof BigDecimal)
                && Double.isFinite(number.doubleValue())) {
            out.int8(StoredValues.FLOAT64).int64(Double.doubleToLongBits(number.doubleValue()));
        } else {
            throw BadValue.expected("a plain, finite number", number);
        }
    }

    private void list(List<?> elements, int depth) {
        out.int8(StoredValues.LIST).int32(elements.size());
        int index = 0;
        for (Object element : elements) {
            try {
                value(element, depth + 1);
            } catch (BadValue bad) {
                throw under(bad, "[" + index + "]", depth);
            }
            index++;
        }
    }

    private void object(PlainObject fields, int depth) {
        tagged(StoredValues.OBJECT, Objects.toString(fields.recordName(), ""));
        out.int32(fields.size());
        Set<ByteBuffer> names = new HashSet<>();
        fields.forEach((name, field) -> {
            int start = out.size();
            counted(utf8(name));
            requireNewKey(names, start);
            try {
                value(field, depth + 1);
            } catch (BadValue bad) {
                throw under(bad, "." + name, depth);
            }
        });
    }

    private void map(Map<?, ?> pairs, int depth) {
        out.int8(StoredValues.MAP).int32(pairs.size());
        Set<ByteBuffer> keys = new HashSet<>();
        pairs.forEach((key, value) -> {
            if (!(key instanceof CharSequence
                    || key instanceof Number
                    || key instanceof Boolean
                    || key instanceof Enum)) {
                throw BadValue.expected("a string, a number or a bool as a map's key", key);
            }
            int start = out.size();
            value(key, depth);
            requireNewKey(keys, start);
            try {
                value(value, depth + 1);
            } catch (BadValue bad) {
                throw under(bad, "[" + key + "]", depth);
            }
        });
    }

    /** Keys that differ in a script, such as a GString and its String, can be one key when stored. */
    private void requireNewKey(Set<ByteBuffer> seen, int start) {
        if (!seen.add(ByteBuffer.wrap(out.array(), start, out.size() - start))) {
            throw new BadValue("two keys are the same once stored");
        }
    }

    private static BadValue under(BadValue bad, String step, int depth) {
        return depth < MAX_PATH_STEPS ? bad.under(step) : bad;
    }

    private void tagged(int tag, String text) {
        tagged(tag, utf8(text));
    }

    private void tagged(int tag, byte[] bytes) {
        out.int8(tag);
        counted(bytes);
    }

    private void counted(byte[] bytes) {
        requireRoom(bytes.length);
        out.int32(bytes.length).bytes(bytes);
    }

    private byte[] utf8(String text) {
        requireRoom(text.length());
        return Text.wellFormed(text).getBytes(StandardCharsets.UTF_8);
    }

    private void requireRoom(int bytes) {
        if (bytes > maxBytes - out.size()) {
            throw new BadValue(
                    "a stored value is over " + StorageLimits.MAX_VALUE_BYTES + " bytes; split it across several keys");
        }
    }
}
