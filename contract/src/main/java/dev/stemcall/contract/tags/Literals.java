package dev.stemcall.contract.tags;

import dev.stemcall.wire.Type;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The grammar of a value in a tag: JSON, in which an enum's member and a key need no quotes. */
final class Literals {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern NUMBER_PART = Pattern.compile("[-+.]|[\\p{L}\\p{N}_]+");
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]{1,60}(\\.[0-9]{1,60})?([eE][-+]?[0-9]{1,3})?");

    private Literals() {}

    /** Reads a value. A word without quotes becomes a POJO node. */
    static JsonNode value(Tag tag) {
        return value(tag, 0);
    }

    /** Reads a number that may have a fraction and an exponent. */
    static BigDecimal decimal(Tag tag, String what) {
        if (!atNumber(tag)) {
            throw tag.expected("a number for " + what);
        } else if (tag.peek().matches("0[xX].*")) {
            return BigDecimal.valueOf(tag.number(what, 0, Long.MAX_VALUE));
        }
        String text = tag.joined(NUMBER_PART.asMatchPredicate());
        if (!DECIMAL.matcher(text).matches()) {
            throw new BadTag(Names.quote(text) + " is not a number; write " + what + " like 12, 0.5 or 1e-3");
        }
        return new BigDecimal(text);
    }

    /** Reads a number from {@code min} to {@code max}, without trailing zeros. */
    static BigDecimal decimal(Tag tag, String what, String min, String max) {
        BigDecimal value = decimal(tag, what);
        if (value.compareTo(new BigDecimal(min)) < 0 || value.compareTo(new BigDecimal(max)) > 0) {
            throw new BadTag(what + " is " + value + "; it must be from " + min + " to " + max);
        }
        return new BigDecimal(value.stripTrailingZeros().toPlainString());
    }

    private static boolean atNumber(Tag tag) {
        return tag.peek().matches("[-.0-9].*");
    }

    private static JsonNode value(Tag tag, int depth) {
        if (depth >= Type.MAX_DEPTH) {
            throw new BadTag("a value nests more than " + Type.MAX_DEPTH + " deep; flatten it");
        } else if (tag.peek().equals("[")) {
            ArrayNode array = NODES.arrayNode();
            tag.list("[", "]", "array", () -> array.add(value(tag, depth + 1)));
            return array;
        } else if (tag.peek().equals("{")) {
            ObjectNode object = NODES.objectNode();
            tag.list("{", "}", "object", () -> entry(tag, object, depth));
            return object;
        } else if (tag.peek().startsWith("\"")) {
            return NODES.stringNode(string(tag));
        } else if (atNumber(tag)) {
            return NODES.numberNode(decimal(tag, "the value"));
        }
        String word = tag.name("a value, such as 30, true, \"text\", [1, 2], {\"x\": 1} or an enum's member");
        return switch (word) {
            case "null" -> NODES.nullNode();
            case "true", "false" -> NODES.booleanNode(word.equals("true"));
            default -> NODES.pojoNode(word);
        };
    }

    private static void entry(Tag tag, ObjectNode object, int depth) {
        String key = tag.peek().startsWith("\"") ? string(tag) : tag.name("a key in double quotes");
        tag.expect(":", "after a key");
        if (object.replace(key, value(tag, depth + 1)) != null) {
            throw new BadTag("the key " + Names.quote(key) + " is given twice; keep one");
        }
    }

    private static String string(Tag tag) {
        String quoted = tag.peek();
        tag.accept(quoted);
        try {
            return JsonMapper.shared().readValue(quoted, String.class);
        } catch (JacksonException e) {
            throw new BadTag(Names.quote(quoted)
                    + " is not a JSON string; close it on the same line, and write a backslash twice");
        }
    }
}
