package dev.stemcall.contract.value;

import dev.stemcall.wire.RecordValue;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes a canonical value as the JSON that {@link ValueReader} reads back. */
public final class ValueWriter {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int SAFE_INTEGER_BITS = 53;

    private ValueWriter() {}

    /** An integer beyond what a double holds exactly is written as a string, which every JSON parser keeps whole. */
    public static JsonNode json(@Nullable Object value) {
        if (value instanceof RecordValue record) {
            return json(record.toPlainObject());
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode object = NODES.objectNode();
            map.forEach((key, element) -> object.set(String.valueOf(key), json(element)));
            return object;
        } else if (value instanceof List<?> list) {
            return NODES.arrayNode().addAll(list.stream().map(ValueWriter::json).toList());
        } else if (value instanceof byte[] bytes) {
            ArrayNode array = NODES.arrayNode();
            for (byte element : bytes) {
                array.add(Byte.toUnsignedInt(element));
            }
            return array;
        } else if (value instanceof Float real) {
            // Adding zero turns -0.0, which a tag can't spell, into 0.0.
            return NODES.numberNode(real + 0f);
        } else if (value instanceof Double real) {
            return NODES.numberNode(real + 0d);
        } else if ((value instanceof Long || value instanceof BigInteger)
                && new BigInteger(value.toString()).abs().bitLength() > SAFE_INTEGER_BITS) {
            return NODES.stringNode(value.toString());
        }
        return value == null ? NODES.nullNode() : JsonMapper.shared().valueToTree(value);
    }
}
