package dev.stemcall.validation;

import dev.stemcall.wire.AnyFormat;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.UnsupportedValue;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** The rules for the JSON in an {@code any}. Keys are written sorted, so that both backends send the same bytes. */
public final class AnyJson implements AnyFormat {
    public static final AnyJson FORMAT = new AnyJson();

    /** Hostile keys must not reach a table that outlives the payload, and only the payload's size limits a key. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final String TOO_DEEP = "JSON is nested over " + Type.MAX_DEPTH + " deep";

    private AnyJson() {}

    @Override
    public @Nullable Object read(byte[] utf8, int offset, int length) {
        String text = new String(utf8, offset, length, StandardCharsets.UTF_8);
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            Object value = read(parser, parser.nextToken(), 1);
            if (parser.nextToken() != null) {
                throw Failure.malformed("a value of type any holds more than one JSON value");
            }
            return value;
        } catch (JacksonException e) {
            throw Failure.malformed("a value of type any is not valid JSON");
        }
    }

    private static @Nullable Object read(JsonParser parser, @Nullable JsonToken token, int depth) {
        if (token == null) {
            throw Failure.malformed("a value of type any is not valid JSON");
        } else if (token.isStructStart() && depth > Type.MAX_DEPTH) {
            throw Failure.malformed(TOO_DEEP);
        }
        return switch (token) {
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    elements.add(read(parser, next, depth + 1));
                }
                yield elements;
            }
            case START_OBJECT -> {
                PlainObject fields = new PlainObject();
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    if (fields.containsKey(holdable(key))) {
                        throw Failure.malformed("a JSON object has a duplicate key");
                    }
                    fields.put(key, read(parser, parser.nextToken(), depth + 1));
                }
                yield fields;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                double number = Double.parseDouble(parser.getString());
                if (!Double.isFinite(number)) {
                    throw Failure.malformed("a JSON number is not finite");
                }
                yield number;
            }
            case VALUE_STRING -> holdable(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> token == JsonToken.VALUE_TRUE;
            default -> null;
        };
    }

    private static String holdable(String text) {
        if (text.indexOf('\0') >= 0 || !Text.wellFormed(text).equals(text)) {
            throw Failure.malformed("JSON text holds NUL or half a surrogate pair");
        }
        return text;
    }

    @Override
    public byte[] write(@Nullable Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(value, out, 1);
        }
        return bytes.toByteArray();
    }

    private static void write(@Nullable Object value, JsonGenerator out, int depth) {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Number number) {
            number(number, out);
        } else if (value instanceof CharSequence) {
            out.writeString(Text.sendable(value));
        } else if (value instanceof Enum<?> member) {
            out.writeString(member.name());
        } else if (depth > Type.MAX_DEPTH) {
            throw new BadValue(TOO_DEEP);
        } else if (value instanceof RecordValue record) {
            object(record.toPlainObject(), out, depth);
        } else if (value instanceof Map<?, ?> map) {
            object(map, out, depth);
        } else {
            array(value instanceof Collection<?> collection ? collection.toArray() : value, out, depth);
        }
    }

    private static void number(Number value, JsonGenerator out) {
        double number = value.doubleValue();
        boolean integer = value instanceof Long || value instanceof BigInteger;
        if (!Double.isFinite(number)
                || (integer && new BigDecimal(number).compareTo(new BigDecimal(value.toString())) != 0)) {
            throw BadValue.expected("a finite number that a double holds exactly", value);
        } else if (number == Math.rint(number) && Math.abs(number) < 1e21) {
            out.writeNumber(new BigDecimal(number).toBigInteger());
        } else if (number == Math.rint(number)) {
            BigDecimal shortest = BigDecimal.valueOf(number).stripTrailingZeros();
            out.writeNumber(shortest.unscaledValue() + "e" + -shortest.scale());
        } else {
            out.writeNumber(number);
        }
    }

    private static void array(Object elements, JsonGenerator out, int depth) {
        if (!elements.getClass().isArray() || elements instanceof byte[]) {
            throw BadValue.expected(
                    "a JSON value", elements instanceof byte[] ? new UnsupportedValue("bytes") : elements);
        }
        out.writeStartArray();
        for (int i = 0; i < Array.getLength(elements); i++) {
            try {
                write(Array.get(elements, i), out, depth + 1);
            } catch (BadValue bad) {
                throw bad.under("[" + i + "]");
            }
        }
        out.writeEndArray();
    }

    private static void object(Map<?, ?> map, JsonGenerator out, int depth) {
        Map<String, @Nullable Object> sorted = new TreeMap<>();
        map.forEach((key, value) -> sorted.put(Text.sendable(key), value));
        if (sorted.size() != map.size()) {
            throw new BadValue("two keys are the same text");
        }
        out.writeStartObject();
        sorted.forEach((key, value) -> {
            try {
                write(value, out.writeName(key), depth + 1);
            } catch (BadValue bad) {
                throw bad.under("." + key);
            }
        });
        out.writeEndObject();
    }
}
