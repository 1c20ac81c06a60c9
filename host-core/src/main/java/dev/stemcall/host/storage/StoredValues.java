package dev.stemcall.host.storage;

import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.WireReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The format of a stored value: a version byte, then one tagged value. It needs no declaration to be read, so values
 * outlive changes to the scripts.
 *
 * <p>A tag is one byte, and numbers are little-endian. A string, bytes, a list and a map start with an int32 count; so does a
 * big integer, in big-endian two's complement. An object has its record's name or an empty text, a count, and pairs of a text
 * and a value.
 */
public final class StoredValues {
    static final int VERSION = 1;

    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INT32 = 3;
    static final int FLOAT64 = 4;
    static final int INT64 = 5;
    static final int BIG_INTEGER = 6;
    static final int STRING = 7;
    static final int BYTES = 8;
    static final int LIST = 9;
    static final int MAP = 10;
    static final int OBJECT = 11;

    private StoredValues() {}

    /** Null is kept as no value at all. Throws {@link BadValue} for what can't be stored. */
    public static byte @Nullable [] encode(@Nullable Object value) {
        return value == null ? null : new ValueWriter(StorageLimits.MAX_VALUE_BYTES).write(value);
    }

    /** For a value whose size has been checked another way. Null is a value too. */
    public static byte[] encodeChecked(@Nullable Object value) {
        return new ValueWriter(Integer.MAX_VALUE).write(value);
    }

    /** Throws a Malformed {@link Failure} for bytes that this version didn't write. */
    public static @Nullable Object decode(byte @Nullable [] stored) {
        if (stored == null) {
            return null;
        }
        WireReader in = new WireReader(stored);
        int version = in.uint8();
        if (version != VERSION) {
            throw Failure.malformed("the value has format " + version + ", and this Stemcall reads only " + VERSION);
        }
        Object value = read(in, 0);
        in.requireEnd();
        return value;
    }

    /** The row's value; a failure names its key. */
    static @Nullable Object of(Store.Row row) {
        try {
            return decode(row.value());
        } catch (Failure damaged) {
            throw damaged.in("stored key \"" + row.key() + "\"");
        }
    }

    private static @Nullable Object read(WireReader in, int depth) {
        if (depth > StorageLimits.MAX_DEPTH) {
            throw Failure.malformed("the value is nested too deep");
        }
        int tag = in.uint8();
        return switch (tag) {
            case NULL -> null;
            case FALSE, TRUE -> tag == TRUE;
            case INT32 -> in.int32();
            case FLOAT64 -> Double.longBitsToDouble(in.int64());
            case INT64 -> in.int64();
            case BIG_INTEGER -> bigInteger(in.copy(in.int32()));
            case STRING -> in.string();
            case BYTES -> in.copy(in.int32());
            case LIST -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (int left = in.count(1, 0); left > 0; left--) {
                    elements.add(read(in, depth + 1));
                }
                yield elements;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> pairs = new LinkedHashMap<>();
                for (int left = in.count(2, 0); left > 0; left--) {
                    pairs.put(read(in, depth + 1), read(in, depth + 1));
                }
                yield pairs;
            }
            case OBJECT -> {
                String recordName = in.string();
                PlainObject fields = new PlainObject(recordName.isEmpty() ? null : recordName);
                for (int left = in.count(5, 0); left > 0; left--) {
                    fields.put(in.string(), read(in, depth + 1));
                }
                yield fields;
            }
            default -> throw Failure.malformed("the value has the unknown tag " + tag);
        };
    }

    private static BigInteger bigInteger(byte[] twosComplement) {
        if (twosComplement.length == 0) {
            throw Failure.malformed("an integer has no bytes");
        }
        return new BigInteger(twosComplement);
    }
}
