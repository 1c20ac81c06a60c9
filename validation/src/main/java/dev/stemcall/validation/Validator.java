package dev.stemcall.validation;

import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a payload against its declared types. Only dictionary keys and {@code any} allocate. A broken rule is a
 * {@link Failure} that names the argument and the rule, and never quotes the payload. It keeps no state.
 *
 * <p>The walk also counts the values, which is what decoding will cost: each scalar, key, record and collection is one, a
 * {@code uint8[]} is one in all, and so is each pair of text keys that were chosen to collide.
 */
public final class Validator {
    private final HStrings hstrings;

    public Validator(HStrings hstrings) {
        this.hstrings = hstrings;
    }

    /** Checks that the rest of the reader is exactly these arguments, and leaves it where it was. A limit of 0 is none. */
    public long arguments(List<Field> parameters, WireReader in, int maxCollectionSize) {
        int start = in.position();
        long values = 0;
        for (int i = 0; i < parameters.size(); i++) {
            try {
                values += walk(parameters.get(i).type(), in, maxCollectionSize, 0);
            } catch (Failure broken) {
                throw broken.in("argument " + parameters.get(i).name());
            }
        }
        in.requireEnd();
        in.rewind(start);
        return values;
    }

    /** Checks that the rest of the reader is exactly one value (none for a null type), and leaves it where it was. */
    public long value(@Nullable Type type, WireReader in, int maxCollectionSize) {
        int start = in.position();
        long values = type == null ? 0 : walk(type, in, maxCollectionSize, 0);
        in.requireEnd();
        in.rewind(start);
        return values;
    }

    /** Checks the value that comes next, which others may follow, and leaves the reader where it was. */
    public void next(Type type, WireReader in) {
        int start = in.position();
        walk(type, in, 0, 0);
        in.rewind(start);
    }

    private long walk(Type type, WireReader in, int limit, int depth) {
        if (type instanceof Scalar scalar) {
            return scalar(scalar, in);
        } else if (type instanceof RecordType record) {
            int inside = record.isStruct() ? depth : depth + 1;
            require(inside <= Type.MAX_DEPTH, "RefTypes are nested over " + Type.MAX_DEPTH + " deep");
            long values = 1;
            for (int i = 0; i < record.fields().size(); i++) {
                values += walk(record.fields().get(i).type(), in, limit, inside);
            }
            return values;
        } else if (type instanceof EnumType named) {
            if (named.member(in.integer(named.base())) == null) {
                throw Failure.malformed("a number is not a member of " + named);
            }
            return 1;
        } else if (type instanceof NullableType nullable) {
            int present = in.uint8();
            require(present <= 1, "a nullable's first byte is neither 0 nor 1");
            return present == 1 ? walk(nullable.inner(), in, limit, depth) : 1;
        } else if (type instanceof ArrayType array) {
            return 1 + elements(array.element(), in, limit, depth);
        }
        return 1 + pairs((DictionaryType) type, in, limit, depth);
    }

    private long elements(Type element, WireReader in, int limit, int depth) {
        int count = in.count(element.minBytes(), limit);
        long values = element == Scalar.UINT8 ? 0 : count;
        if (element instanceof Scalar scalar && scalar.isInteger()) {
            in.skip(count * scalar.minBytes());
        } else if (element == Scalar.FLOAT32) {
            for (int i = 0; i < count; i++) {
                float32(in);
            }
        } else if (element == Scalar.FLOAT64) {
            for (int i = 0; i < count; i++) {
                float64(in);
            }
        } else {
            values = 0;
            for (int i = 0; i < count; i++) {
                values += walk(element, in, limit, depth);
            }
        }
        return values;
    }

    private long pairs(DictionaryType type, WireReader in, int limit, int depth) {
        int count = in.count((long) type.key().minBytes() + type.value().minBytes(), limit);
        boolean text = type.key() == Scalar.STRING;
        // A valid key has one encoding, so equal keys are equal bytes. Strings keep a HashSet fast when hashes collide.
        Set<String> keys = count > 1 ? new HashSet<>() : null;
        long values = 0;
        for (int i = 0; i < count; i++) {
            int start = in.position() + (text ? Integer.BYTES : 0);
            values += walk(type.key(), in, limit, depth);
            if (keys != null) {
                String key = new String(
                        in.array(),
                        start,
                        in.position() - start,
                        text ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
                require(keys.add(key), "a dictionary has a duplicate key");
            }
            values += walk(type.value(), in, limit, depth);
        }
        return text && keys != null ? values + HashCollisions.of(keys) : values;
    }

    private long scalar(Scalar type, WireReader in) {
        switch (type) {
            case BOOL -> require(in.uint8() <= 1, "a bool is neither 0 nor 1");
            case IDENT -> require(in.int64() >>> 53 == 0, "an ident is outside 0 to 2^53-1");
            case FLOAT32 -> float32(in);
            case FLOAT64 -> float64(in);
            case HSTRING -> {
                long hash = in.int64();
                require(hash == 0 || hstrings.text(hash) != null, "an hstring is not a known text");
            }
            case STRING, ANY -> {
                int length = in.count(1, 0);
                int start = in.skip(length);
                Utf8.check(in.array(), start, start + length);
                if (type == Scalar.ANY) {
                    return valuesIn(AnyJson.FORMAT.read(in.array(), start, length));
                }
            }
            default -> in.skip(type.minBytes());
        }
        return 1;
    }

    private static long valuesIn(@Nullable Object json) {
        long values = 1;
        if (json instanceof PlainObject fields) {
            values += fields.size() + HashCollisions.of(fields.keySet());
            for (Object value : fields.values()) {
                values += valuesIn(value);
            }
        } else if (json instanceof List<?> elements) {
            for (Object value : elements) {
                values += valuesIn(value);
            }
        }
        return values;
    }

    private static void float32(WireReader in) {
        require((in.int32() & 0x7f80_0000) != 0x7f80_0000, "a float is NaN or infinite");
    }

    private static void float64(WireReader in) {
        require((in.int64() >>> 52 & 0x7ff) != 0x7ff, "a float is NaN or infinite");
    }

    private static void require(boolean holds, String brokenRule) {
        if (!holds) {
            throw Failure.malformed(brokenRule);
        }
    }
}
