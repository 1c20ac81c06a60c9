package dev.stemcall.client.internal.sync;

import dev.stemcall.validation.AnyJson;
import dev.stemcall.validation.Validator;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.Decoder;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.PatchOp;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads whole values and patches. A patch that doesn't fit its value is a Malformed {@link Failure}. */
final class ValueReader {
    /** A value breaks the rules of its type here, as an enum member from a newer host does. The frame may be sound. */
    static final class Unreadable extends Failure {
        Unreadable(Failure cause) {
            super(cause.code(), cause.reason());
        }
    }

    private final Validator validator;
    private final Decoder decoder;

    ValueReader(HStrings hstrings) {
        validator = new Validator(hstrings);
        decoder = new Decoder(hstrings, AnyJson.FORMAT);
    }

    /** Reads a value that fills the reader. */
    @Nullable
    Object fixed(Type type, WireReader in) {
        Object value = next(type, in);
        if (in.remaining() > 0) {
            throw new Unreadable(Failure.malformed("bytes are left over after the value"));
        }
        return value;
    }

    /** Applies the operations that fill the reader. The application may hold {@code old}, so it is copied, once. */
    @Nullable
    Object patched(Type type, @Nullable Object old, WireReader in) {
        Type shape = type instanceof NullableType nullable ? nullable.inner() : type;
        Object value = old;
        boolean shared = true;
        for (; in.remaining() > 0; shared = false) {
            int operation = in.uint8();
            if (operation == PatchOp.WHOLE) {
                value = next(type, in);
            } else if (value == null) {
                throw Failure.malformed("a patch is for a value that is null");
            } else if (operation == PatchOp.SPLICE && shape instanceof ArrayType array) {
                value = splice(array, value, shared, in);
            } else if ((operation == PatchOp.PUT || operation == PatchOp.DELETE)
                    && shape instanceof DictionaryType dictionary) {
                value = edit(dictionary, operation, value, shared, in);
            } else {
                throw Failure.malformed("a patch has an operation that its type doesn't take");
            }
        }
        return value;
    }

    @SuppressWarnings("unchecked") // The decoder gives each array as such a list.
    private Object splice(ArrayType type, Object array, boolean shared, WireReader in) {
        long index = in.varint();
        long removed = in.varint();
        long added = in.varint();
        int length = array instanceof byte[] bytes ? bytes.length : ((List<?>) array).size();
        if (index + removed > length || added > in.remaining()) {
            throw Failure.malformed("a splice is out of range");
        }
        int from = (int) index;
        int to = (int) (index + removed);
        if (array instanceof byte[] bytes) {
            byte[] result = bytes;
            if (shared || removed != added) {
                result = Arrays.copyOf(bytes, (int) (length - removed + added));
                System.arraycopy(bytes, to, result, from + (int) added, length - to);
            }
            System.arraycopy(in.array(), in.skip((int) added), result, from, (int) added);
            return result;
        }
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < added; i++) {
            elements.add(next(type.element(), in));
        }
        List<@Nullable Object> list = (List<@Nullable Object>) array;
        List<@Nullable Object> result = shared ? new ArrayList<>(list) : list;
        result.subList(from, to).clear();
        result.addAll(from, elements);
        return result;
    }

    @SuppressWarnings("unchecked") // The decoder gives each dictionary as such a map.
    private Object edit(DictionaryType type, int operation, Object dictionary, boolean shared, WireReader in) {
        Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) dictionary;
        Map<@Nullable Object, @Nullable Object> result = shared ? new LinkedHashMap<>(map) : map;
        Object key = next(type.key(), in);
        if (operation == PatchOp.PUT) {
            result.put(key, next(type.value(), in));
        } else if (!result.keySet().remove(key)) {
            throw Failure.malformed("a patch deletes a key that is missing");
        }
        return result;
    }

    private @Nullable Object next(Type type, WireReader in) {
        try {
            validator.next(type, in);
        } catch (Failure broken) {
            throw new Unreadable(broken);
        }
        return decoder.value(type, in, 0);
    }
}
