package dev.stemcall.graaljs;

import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.DeclaredValue;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Host to script. A primitive crosses as it is, and a game object as its handle. Anything else is packed as an array that
 * starts with a {@link Tag}, which inbound.js reads without calling back.
 */
final class Packer {
    /** inbound.js has the same numbers. */
    private enum Tag {
        ARRAY(0),
        RECORD(1),
        OBJECT(2),
        MAP(3),
        BIGINT(4),
        BYTES(5),
        PROMISE(6),
        ERROR(7),
        OPAQUE(8);

        private final Integer number;

        Tag(int number) {
            this.number = number;
        }

        /** An array for this many items after the tag. */
        @Nullable
        Object[] array(int items) {
            @Nullable Object[] packed = new Object[1 + items];
            packed[0] = number;
            return packed;
        }
    }

    /** What is behind a promise. */
    record Pending(CompletionStage<?> future, TypePacker packing) {}

    private static final Logger LOG = LoggerFactory.getLogger(Packer.class);

    private final ApiResults results;
    private final Map<Type, TypePacker> packings = new HashMap<>();
    private final List<RecordType> records = new ArrayList<>();

    Packer(ScriptRealm realm, ScriptContext context) {
        this.results = new ApiResults(realm, context, this);
    }

    ApiResults results() {
        return results;
    }

    /** Whether values of this type need no unpacking. */
    static boolean isPrimitive(Type type) {
        return type instanceof EnumType
                || (type instanceof Scalar && type != Scalar.INT64 && type != Scalar.UINT64 && type != Scalar.ANY);
    }

    TypePacker of(Parameter parameter) {
        return switch (parameter) {
            case Parameter.Value value -> of(value.type());
            case Parameter.Handle _ -> value -> value == null ? null : results.handle((BaseObject) value);
            case Parameter.Api api -> results.of(api.type());
        };
    }

    TypePacker of(Type type) {
        TypePacker known = packings.get(type);
        if (known != null) {
            return known;
        }
        TypePacker made = switch (type) {
            case Scalar scalar
            when scalar == Scalar.UINT32 || scalar == Scalar.IDENT ->
                value -> number(((Number) Objects.requireNonNull(value)).longValue());
            case Scalar scalar -> isPrimitive(scalar) ? TypePacker.AS_IT_IS : this::untyped;
            case EnumType _ -> TypePacker.AS_IT_IS;
            case NullableType nullable -> orNull(of(nullable.inner()));
            case ArrayType array -> array.isBytes() ? this::untyped : array(of(array.element()));
            case DictionaryType dictionary -> map(of(dictionary.key()), of(dictionary.value()));
            case RecordType record -> record(record);
        };
        packings.put(type, made);
        return made;
    }

    /** Packs a value that tells its own type, as those of {@code any} and storage do. What it doesn't know stays opaque. */
    @Nullable
    Object untyped(@Nullable Object value) {
        return switch (value) {
            case Long _, BigInteger _ -> new Object[] {Tag.BIGINT.number, String.valueOf(value)};
            case byte[] bytes -> new Object[] {Tag.BYTES.number, ByteBuffer.wrap(bytes)};
            case BaseObject object -> results.handle(object);
            case DeclaredValue declared -> of(declared.type()).pack(declared.value());
            case Collection<?> elements -> array(elements, this::untyped);
            case RecordValue record -> of(record.type()).pack(record);
            case PlainObject fields -> object(fields, this::untyped);
            case Map<?, ?> map -> pairs(Tag.MAP, map, this::untyped, this::untyped);
            case CompletionStage<?> future -> promise(future, this::untyped);
            case null, default -> value;
        };
    }

    static Object object(Map<?, ?> fields, TypePacker value) {
        return pairs(Tag.OBJECT, fields, TypePacker.AS_IT_IS, value);
    }

    Object fieldNames(int record) {
        return array(records.get(record).fields().stream().map(Field::name).toList(), TypePacker.AS_IT_IS);
    }

    /** A Java long would cross as a number of a third sort, which slows down all code that meets it. */
    static Object number(long value) {
        return value == (int) value ? (Object) (int) value : (Object) (double) value;
    }

    static Object array(Collection<?> elements, TypePacker element) {
        @Nullable Object[] packed = Tag.ARRAY.array(elements.size());
        int next = 1;
        for (Object value : elements) {
            packed[next++] = element.pack(value);
        }
        return packed;
    }

    /** Reaches the runtime untouched, even if it is an array. */
    static Object opaque(@Nullable Object value) {
        return new Object[] {Tag.OPAQUE.number, value};
    }

    static Object promise(CompletionStage<?> future, TypePacker packing) {
        return new Object[] {Tag.PROMISE.number, new Pending(future, packing), true};
    }

    /** Saves the script the cost of recording where the promise was created. */
    static Object promiseThatCannotFail(CompletionStage<?> future) {
        return new Object[] {Tag.PROMISE.number, new Pending(future, TypePacker.AS_IT_IS), false};
    }

    static Object error(Throwable error) {
        Integer tag = Tag.ERROR.number;
        return switch (error) {
            case Refusal refusal -> new Object[] {tag, "Refusal", refusal.reason()};
            case Failure failure ->
                new Object[] {
                    tag, "Failure", failure.getMessage(), failure.code().toString(), failure.reason()
                };
            case IllegalArgumentException _ -> new Object[] {tag, "TypeError", error.getMessage()};
            case IllegalStateException _, UnsupportedOperationException _, ScriptError _ ->
                new Object[] {tag, "Error", Objects.requireNonNullElse(error.getMessage(), "not allowed here")};
            default -> {
                LOG.error("The host failed while serving a script", error);
                yield new Object[] {tag, "Error", "the host failed: " + error};
            }
        };
    }

    private TypePacker record(RecordType type) {
        Integer index = records.size();
        records.add(type);
        TypePacker[] fields = new TypePacker[type.fields().size()];
        TypePacker packing = value -> {
            @Nullable Object[] values = ((RecordValue) Objects.requireNonNull(value)).values();
            @Nullable Object[] packed = Tag.RECORD.array(1 + fields.length);
            packed[1] = index;
            for (int i = 0; i < fields.length; i++) {
                packed[2 + i] = fields[i].pack(values[i]);
            }
            return packed;
        };
        // Known before its fields are, since a RefType may contain itself.
        packings.put(type, packing);
        Arrays.setAll(fields, i -> of(type.fields().get(i).type()));
        return packing;
    }

    static TypePacker orNull(TypePacker inner) {
        return value -> value == null ? null : inner.pack(value);
    }

    static TypePacker array(TypePacker element) {
        return value -> array((Collection<?>) Objects.requireNonNull(value), element);
    }

    private static TypePacker map(TypePacker key, TypePacker item) {
        return value -> pairs(Tag.MAP, (Map<?, ?>) Objects.requireNonNull(value), key, item);
    }

    private static Object pairs(Tag tag, Map<?, ?> map, TypePacker key, TypePacker item) {
        @Nullable Object[] packed = tag.array(2 * map.size());
        int next = 1;
        for (Map.Entry<?, ?> pair : map.entrySet()) {
            packed[next++] = key.pack(pair.getKey());
            packed[next++] = item.pack(pair.getValue());
        }
        return packed;
    }
}
