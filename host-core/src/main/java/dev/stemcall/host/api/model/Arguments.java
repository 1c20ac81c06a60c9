package dev.stemcall.host.api.model;

import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.Point;
import dev.stemcall.host.api.model.ValueType.Simple;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.UnsupportedValue;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what scripts give to the API, as the Java compiler would have, and converts it to the Java types. */
public final class Arguments {
    private static final double MAX_SAFE_INTEGER = 0x1p53 - 1;

    private Arguments() {}

    /** Takes what a backend makes for the encoder, with the API's own objects in it. Throws {@link BadValue}. */
    public static @Nullable Object convert(ValueType type, @Nullable Object value) {
        if (!resembles(type, value)) {
            throw BadValue.expected(
                    describe(type),
                    value instanceof BaseObject object
                            ? new UnsupportedValue(object.kind() + "#" + object.id())
                            : value);
        }
        return switch (type) {
            case ValueType.OrNull nullable -> value == null ? null : convert(nullable.inner(), value);
            case Simple simple -> value == null ? null : simple(simple, value);
            case ValueType.ListOf list -> list(list.element(), (List<?>) Objects.requireNonNull(value));
            case ValueType.MapOf map -> map(map.value(), fields(value));
            case ValueType.Choice choice -> constant(choice, value);
            case ValueType.Api api when api.type().isData() -> record(api.type(), fields(value));
            default -> value;
        };
    }

    /** The same, for an argument of a function that a backend binds by hand. */
    public static Object convert(String what, ValueType type, @Nullable Object value) {
        try {
            return Objects.requireNonNull(convert(type, value));
        } catch (BadValue bad) {
            throw bad.under(what);
        }
    }

    /** Whether null will do: as itself, as no entries, or as no options. */
    static boolean isOptional(ValueType type) {
        return type instanceof ValueType.OrNull || takesFields(type);
    }

    /** Whether scripts give it as a plain object or a map. */
    public static boolean takesFields(ValueType type) {
        return type.withoutNull() instanceof ValueType.MapOf
                || (type.withoutNull() instanceof ValueType.Api api
                        && api.type().isData());
    }

    /** Whether an option of this type may be left out. */
    public static boolean isOptionalField(ValueType type) {
        return isOptional(type) || type == Simple.BOOLEAN || type == Simple.ANY;
    }

    /** Whether the value is of the right sort, whatever is inside it. */
    static boolean resembles(ValueType type, @Nullable Object value) {
        return switch (type) {
            case ValueType.OrNull nullable -> value == null || resembles(nullable.inner(), value);
            case Simple simple ->
                switch (simple) {
                    case BOOLEAN -> value instanceof Boolean;
                    case INT, LONG, DOUBLE, MILLIS -> value instanceof Number;
                    case TEXT -> value instanceof String;
                    case BYTES -> value instanceof byte[];
                    case INSTANT ->
                        value instanceof Number || value instanceof Instant || value instanceof java.util.Date;
                    case POINT -> value instanceof Map || value instanceof RecordValue;
                    case ANY -> true;
                    case VOID, FAILURE -> false;
                };
            case ValueType.ListOf _ -> value instanceof List;
            case ValueType.Choice _, ValueType.KindName _ -> value instanceof String;
            case ValueType.Api api when !api.type().isData() -> api.javaType().isInstance(value);
            case ValueType.Api _, ValueType.MapOf _ ->
                value == null || value instanceof Map || value instanceof RecordValue;
            case ValueType.FutureOf _, ValueType.Calls _ -> false;
        };
    }

    private static String describe(ValueType type) {
        return switch (type) {
            case ValueType.OrNull nullable -> describe(nullable.inner()) + " or null";
            case Simple.BOOLEAN -> "true or false";
            case Simple.INT, Simple.LONG -> "a whole number";
            case Simple.DOUBLE -> "a number";
            case Simple.MILLIS -> "a number of milliseconds";
            case Simple.TEXT -> "a string";
            case Simple.BYTES -> "bytes";
            case Simple.INSTANT -> "a date";
            case Simple.POINT -> "a Vector2 or a Vector3";
            case ValueType.ListOf _ -> "an array";
            case ValueType.Choice choice -> "one of " + choice.constants();
            case ValueType.KindName _ -> "the name of a kind";
            case ValueType.Api api when api.type().equals(ScriptApi.OBJECT) -> "a player, an area or an entity";
            case ValueType.Api api
            when !api.type().isData() ->
                (api.type().name().matches("[AEIOU].*") ? "an " : "a ")
                        + api.type().name().toLowerCase(Locale.ROOT);
            default -> "an object with fields";
        };
    }

    private static Object simple(Simple type, Object value) {
        return switch (type) {
            case INT -> Math.clamp(whole(value), Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> whole(value);
            case DOUBLE -> finite(value);
            // Rounded up, so that no wait is too short.
            case MILLIS -> (long) Math.ceil(Math.clamp(finite(value), 0, MAX_SAFE_INTEGER));
            case INSTANT ->
                value instanceof java.util.Date date
                        ? date.toInstant()
                        : value instanceof Number ? Instant.ofEpochMilli((long) finite(value)) : value;
            case POINT -> point(fields(value));
            default -> value;
        };
    }

    private static long whole(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        double number = ((Number) value).doubleValue();
        if (number != Math.rint(number) || Math.abs(number) > MAX_SAFE_INTEGER) {
            throw BadValue.expected("a whole number", value);
        }
        return (long) number;
    }

    private static double finite(@Nullable Object value) {
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            throw BadValue.expected("a finite number", value);
        }
        return number.doubleValue();
    }

    private static Point point(Map<?, ?> fields) {
        return new Point(
                coordinate(fields, "x"),
                coordinate(fields, "y"),
                fields.containsKey("z") ? coordinate(fields, "z") : 0);
    }

    private static double coordinate(Map<?, ?> fields, String name) {
        return (Double) convert("." + name, Simple.DOUBLE, fields.get(name));
    }

    private static Object constant(ValueType.Choice choice, @Nullable Object name) {
        return choice.constants().stream()
                .filter(constant -> constant.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> BadValue.expected(describe(choice), new UnsupportedValue("another string")));
    }

    private static Map<?, ?> fields(@Nullable Object value) {
        return value == null
                ? Map.of()
                : value instanceof RecordValue record ? record.toPlainObject() : (Map<?, ?>) value;
    }

    private static List<@Nullable Object> list(ValueType element, List<?> values) {
        List<@Nullable Object> converted = new ArrayList<>(values.size());
        for (Object value : values) {
            try {
                converted.add(convert(element, value));
            } catch (BadValue bad) {
                throw bad.under("[" + converted.size() + "]");
            }
        }
        return converted;
    }

    private static Map<String, @Nullable Object> map(ValueType type, Map<?, ?> entries) {
        PlainObject converted = new PlainObject();
        entries.forEach((key, value) -> {
            if (!(key instanceof String name)) {
                throw BadValue.expected("a string for each key", key);
            }
            converted.put(name, field(name, type, value));
        });
        return converted;
    }

    private static @Nullable Object field(String name, ValueType type, @Nullable Object value) {
        try {
            return convert(type, value);
        } catch (BadValue bad) {
            throw bad.under("." + Text.reason(name));
        }
    }

    private static Object record(ApiType type, Map<?, ?> fields) {
        List<String> names = type.members().stream().map(Member::name).toList();
        for (Object key : fields.keySet()) {
            if (!names.contains(String.valueOf(key))) {
                throw new BadValue(
                        "there is no field " + Text.reason(String.valueOf(key)) + "; use " + String.join(", ", names));
            }
        }
        @Nullable Object[] values = new Object[names.size()];
        for (int i = 0; i < values.length; i++) {
            ValueType wanted = type.members().get(i).type();
            Object given = Member.UNDEFINED.equals(fields.get(names.get(i))) ? null : fields.get(names.get(i));
            values[i] = given == null && wanted == Simple.BOOLEAN ? (Object) false : field(names.get(i), wanted, given);
        }
        try {
            Class<?>[] parameters = Stream.of(type.javaType().getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new);
            return type.javaType().getConstructor(parameters).newInstance(values);
        } catch (InvocationTargetException refused) {
            throw new BadValue(
                    String.valueOf(Objects.requireNonNull(refused.getCause()).getMessage()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
