package dev.stemcall.groovy.api;

import dev.stemcall.host.api.view.MapView;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.UnsupportedValue;
import groovy.lang.Closure;
import groovy.lang.GString;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Turns script values into what the encoder and storage take. It needs no types, and leaves every judgement to them. */
public final class ToHost {
    /** Far past what any type or store allows. It only ends the walk through a value that contains itself. */
    private static final int MAX_DEPTH = 256;

    private static final ToHost SENT = new ToHost(false, false);
    private static final ToHost STORED = new ToHost(true, false);
    private static final ToHost ARGUMENT = new ToHost(true, true);

    private final boolean forStorage;
    private final boolean unwraps;

    private ToHost(boolean forStorage, boolean unwraps) {
        this.forStorage = forStorage;
        this.unwraps = unwraps;
    }

    public static @Nullable Object value(@Nullable Object value) {
        if (value instanceof DeclaredRecord<?> record && record.shape.plain) {
            return new RecordValue(record.shape.type, record.values);
        }
        return value instanceof Number || value instanceof String || value instanceof Boolean
                ? value
                : SENT.convert(value, 0);
    }

    /** Like {@link #value}, but a map literal with text keys is what JavaScript reads as a plain object. */
    static @Nullable Object stored(@Nullable Object value) {
        return STORED.convert(value, 0);
    }

    /** Like {@link #stored}, for an argument of the API that may hold the API's own objects. */
    static @Nullable Object argument(@Nullable Object value) {
        return value instanceof ApiObject object && !object.apiClass.type.isData()
                ? object.subject
                : ARGUMENT.convert(value, 0);
    }

    /** The text that stands for an enum's member. */
    static String name(Object member) {
        return member instanceof DeclaredEnum ? member.toString() : ((Enum<?>) member).name();
    }

    /** A GString doesn't hash or compare like the String that it spells. */
    static @Nullable Object text(@Nullable Object value) {
        return value instanceof GString ? value.toString() : value;
    }

    private @Nullable Object convert(@Nullable Object value, int depth) {
        if (value == null || value instanceof Number || value instanceof String || value instanceof Boolean) {
            return value;
        } else if (depth > MAX_DEPTH) {
            throw new BadValue("a value contains itself, or is nested over " + Type.MAX_DEPTH + " deep");
        }
        return switch (value) {
            case DeclaredRecord<?> record ->
                new RecordValue(
                        record.shape.type, record.shape.plain ? record.values : all(record.values.clone(), depth));
            case DeclaredEnum _, CharSequence _ -> value.toString();
            case Collection<?> collection -> Arrays.asList(all(collection.toArray(new Object[0]), depth));
            case Object[] array -> Arrays.asList(all(Arrays.copyOf(array, array.length, Object[].class), depth));
            case Map<?, ?> map -> map(map, depth);
            case ApiObject object when object.apiClass.type.isData() -> map(object.fields(), depth);
            case ApiObject object when unwraps -> object.subject;
            case Closure<?> _ -> new UnsupportedValue("a closure");
            case CompletionStage<?> _ -> new UnsupportedValue("a future; await it first");
            default -> value;
        };
    }

    private @Nullable Object[] all(@Nullable Object[] values, int depth) {
        for (int i = 0; i < values.length; i++) {
            values[i] = convert(values[i], depth + 1);
        }
        return values;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object map(Map<?, ?> map, int depth) {
        boolean dictionary = (map instanceof Dictionary own && own.declared)
                || (map instanceof MapView view
                        && view.keyMapping() instanceof ElementMapping keys
                        && keys.type() != Scalar.ANY);
        boolean plain = forStorage && !dictionary && map.keySet().stream().allMatch(CharSequence.class::isInstance);
        Map copy = plain
                ? new PlainObject(map instanceof PlainObject object ? object.recordName() : null)
                : new LinkedHashMap<>();
        map.forEach((key, value) -> copy.put(convert(key, depth + 1), convert(value, depth + 1)));
        if (copy.size() != map.size()) {
            throw new BadValue("two keys are the same text");
        }
        return copy;
    }
}
