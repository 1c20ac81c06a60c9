package dev.stemcall.host.console;

import dev.stemcall.wire.PlainObject;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Values as the page and the host exchange them. Null, booleans, texts, safe numbers and lists are plain JSON. Anything
 * else is an object with one key, which says what it is: {@code int}, {@code bytes}, {@code map} or {@code fields}.
 */
final class ValueJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int SAFE_INTEGER_BITS = 53;

    private ValueJson() {}

    static JsonNode write(@Nullable Object value) {
        return switch (value) {
            case null -> NODES.nullNode();
            case Boolean flag -> NODES.booleanNode(flag);
            case Double real -> NODES.numberNode(real);
            case Number whole -> integer(new BigInteger(whole.toString()));
            case byte[] bytes -> NODES.objectNode().put("bytes", HexFormat.of().formatHex(bytes));
            case List<?> list ->
                NODES.arrayNode().addAll(list.stream().map(ValueJson::write).toList());
            case Map<?, ?> map -> {
                ObjectNode tagged = NODES.objectNode();
                ArrayNode pairs = tagged.putArray(map instanceof PlainObject ? "fields" : "map");
                map.forEach((key, element) -> pairs.addArray().add(write(key)).add(write(element)));
                yield tagged;
            }
            default -> NODES.stringNode(value.toString());
        };
    }

    private static JsonNode integer(BigInteger whole) {
        return whole.abs().bitLength() > SAFE_INTEGER_BITS
                ? NODES.objectNode().put("int", whole.toString())
                : NODES.numberNode(whole.longValue());
    }

    /** Throws {@code JacksonException} or {@code IllegalArgumentException} for what is not of this form. */
    static @Nullable Object read(JsonNode node) {
        return switch (node.getNodeType()) {
            case BOOLEAN -> node.booleanValue();
            case STRING -> node.stringValue();
            case NUMBER -> node.numberValue();
            case ARRAY -> node.valueStream().map(ValueJson::read).toList();
            case OBJECT -> tagged(node);
            default -> null;
        };
    }

    private static Object tagged(JsonNode node) {
        if (node.has("int")) {
            return new BigInteger(node.get("int").stringValue());
        } else if (node.has("bytes")) {
            return HexFormat.of().parseHex(node.get("bytes").stringValue());
        } else if (node.has("map")) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            node.get("map").forEach(pair -> map.put(read(pair.required(0)), read(pair.required(1))));
            return map;
        }
        PlainObject fields = new PlainObject();
        node.required("fields").forEach(pair -> fields.put(pair.required(0).stringValue(), read(pair.required(1))));
        return fields;
    }
}
