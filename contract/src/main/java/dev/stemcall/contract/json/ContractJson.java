package dev.stemcall.contract.json;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.value.ValueWriter;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.Type;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code /contract.json}, whose form docs/reference/protocol.md gives. */
public final class ContractJson {
    public static final int VERSION = Protocol.VERSION;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private ContractJson() {}

    /** The {@link ClientView} of the contract, on one line. */
    public static String write(Contract contract) {
        return JsonMapper.shared().writeValueAsString(tree(ClientView.of(contract)));
    }

    /**
     * The client's view that {@link #write} wrote. Keys that this version doesn't know are passed over.
     *
     * @throws IllegalArgumentException if the text is not a sound contract of this version
     */
    public static Contract read(String json) {
        try {
            return new ContractReader().read(JsonMapper.shared().readTree(json));
        } catch (JacksonException e) {
            throw new IllegalArgumentException("not a Stemcall contract: " + e.getOriginalMessage(), e);
        }
    }

    /** The enums, records and hstrings of a contract, with those that clients don't know. */
    public static ObjectNode types(Contract contract) {
        return withTypes(NODES.objectNode(), contract).set("hstrings", array(contract.hstrings(), NODES::stringNode));
    }

    private static ObjectNode withTypes(ObjectNode root, Contract contract) {
        root.set("enums", array(contract.enums(), ContractJson::enumeration));
        root.set(
                "records",
                array(
                        ClientView.allRecords(contract),
                        record -> named(record.name())
                                .put("struct", record.isStruct())
                                .set("fields", fields(record.fields()))));
        return root;
    }

    private static ObjectNode tree(Contract contract) {
        ObjectNode root = withTypes(NODES.objectNode().put("version", VERSION), contract);
        root.set("calls", array(contract.calls(), ContractJson::call));
        root.set(
                "kinds",
                array(
                        contract.kinds(),
                        kind -> named(kind.name())
                                .put("family", kind.family().name().toLowerCase(Locale.ROOT))
                                .put("visible", kind.visible())
                                .set("properties", array(kind.properties(), ContractJson::property))));
        return root.set("hstrings", array(contract.hstrings(), NODES::stringNode));
    }

    private static JsonNode enumeration(EnumType type) {
        return named(type.name())
                .put("base", type.base().toString())
                .set(
                        "members",
                        array(
                                type.members().entrySet(),
                                member -> named(member.getKey()).put("number", member.getValue())));
    }

    private static JsonNode call(Call call) {
        CallOptions options = call.options();
        return NODES.objectNode()
                .put("id", Integer.toUnsignedLong(call.id()))
                .put("target", call.target().toString())
                .put("name", call.name())
                .put("signature", call.signature())
                .set("parameters", fields(call.parameters()))
                .put("request", call.request())
                .set("result", type(call.result()))
                .put("on", options.on())
                .put("role", options.role())
                .put("anyViewer", options.anyViewer())
                .set("relay", array(options.relay(), audience -> NODES.stringNode(audience.toString())))
                .put("maxBytes", options.maxBytes())
                .put("maxCollectionSize", options.maxCollectionSize())
                .put("maxRate", options.maxRate())
                .put("timeoutMs", options.timeoutMillis())
                .put("input", options.inputRate());
    }

    private static JsonNode property(Property property) {
        return NODES.objectNode()
                .put("id", Integer.toUnsignedLong(property.id()))
                .put("name", property.name())
                .set("type", type(property.type()))
                .put("sync", property.sync() == Sync.OWNER ? "Owner" : "Viewers")
                .put("historyMs", property.historyMillis());
    }

    private static JsonNode fields(List<Field> fields) {
        return array(fields, field -> {
            ObjectNode node = named(field.name()).set("type", type(field.type()));
            return field.hasDefault() ? node.set("default", ValueWriter.json(field.defaultValue())) : node;
        });
    }

    public static JsonNode type(@Nullable Type type) {
        if (type instanceof NullableType nullable) {
            return NODES.objectNode().set("nullable", type(nullable.inner()));
        } else if (type instanceof ArrayType array) {
            return NODES.objectNode().set("array", type(array.element()));
        } else if (type instanceof DictionaryType dictionary) {
            return NODES.objectNode().set("key", type(dictionary.key())).set("value", type(dictionary.value()));
        }
        return type == null ? NODES.nullNode() : NODES.stringNode(type.toString());
    }

    private static ObjectNode named(String name) {
        return NODES.objectNode().put("name", name);
    }

    private static <T> ArrayNode array(Collection<T> items, Function<T, JsonNode> form) {
        return NODES.arrayNode().addAll(items.stream().map(form).toList());
    }
}
