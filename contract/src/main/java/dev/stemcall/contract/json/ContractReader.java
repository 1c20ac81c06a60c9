package dev.stemcall.contract.json;

import dev.stemcall.contract.model.BuiltInTypes;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.KindOptions;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.PropertyOptions;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.contract.model.Signatures;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.contract.value.ValueReader;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads one {@code /contract.json}, on the caller's thread. The text may come from any host, so its types are checked. */
final class ContractReader {
    private final Map<String, Type> types = new HashMap<>(BuiltInTypes.BY_NAME);

    Contract read(JsonNode root) {
        int version = root.required("version").intValue();
        if (version != ContractJson.VERSION) {
            throw new IllegalArgumentException(
                    "the contract has version " + version + ", but this Stemcall reads version " + ContractJson.VERSION
                            + "; use the same release as the host");
        }
        List<EnumType> enums = list(root, "enums", this::enumeration);
        List<RecordType> records = records(list(root, "records", node -> node));
        return Contract.forClients(
                enums,
                records,
                list(root, "calls", this::call),
                list(root, "kinds", this::kind),
                list(root, "hstrings", JsonNode::stringValue));
    }

    private EnumType enumeration(JsonNode node) {
        Map<String, Long> members = new LinkedHashMap<>();
        node.required("members")
                .forEach(it ->
                        members.put(text(it, "name"), it.required("number").longValue()));
        List<Scalar> integers =
                Stream.of(Scalar.values()).filter(Scalar::isInteger).toList();
        return declare(new EnumType(text(node, "name"), choice(integers, text(node, "base")), members));
    }

    private List<RecordType> records(List<JsonNode> nodes) {
        Map<RecordType, JsonNode> declared = new LinkedHashMap<>();
        for (JsonNode node : nodes) {
            String name = text(node, "name");
            if (!(BuiltInTypes.BY_NAME.get(name) instanceof RecordType)) {
                declared.put(
                        declare(new RecordType(name, node.required("struct").booleanValue())), node);
            }
        }
        declared.forEach((record, node) -> record.define(list(node, "fields", this::field)));
        for (RecordType record : declared.keySet()) {
            require(!record.fields().isEmpty(), record + " has no fields");
            require(
                    !record.isStruct()
                            || TypeGraph.typesOf(record.fields()).stream().allMatch(Type::fixedSize),
                    record + " has no fixed size");
            require(!TypeGraph.containsItself(record), record + " contains itself");
            require(TypeGraph.withinLimits(List.of(record)), record + " is too large");
        }
        declared.forEach(ContractReader::defineDefaults);
        return List.copyOf(declared.keySet());
    }

    /** A written default states every field, so it needs no other record's defaults. */
    private static void defineDefaults(RecordType record, JsonNode node) {
        Map<String, JsonNode> defaults = new HashMap<>();
        node.required("fields")
                .valueStream()
                .filter(field -> field.has("default"))
                .forEach(field -> defaults.put(text(field, "name"), field.get("default")));
        try {
            ValueReader.defineDefaults(record, Map.of(record, defaults));
        } catch (BadValue bad) {
            throw unsound("bad default for " + bad.getMessage());
        }
    }

    private Call call(JsonNode node) {
        CallOptions options = new CallOptions(
                node.required("maxBytes").intValue(),
                node.required("maxCollectionSize").intValue(),
                node.required("maxRate").intValue(),
                node.hasNonNull("role") ? text(node, "role") : null,
                node.hasNonNull("on") ? text(node, "on") : null,
                node.required("anyViewer").booleanValue(),
                list(node, "relay", it -> choice(List.of(RelayAudience.values()), it.asString())),
                false,
                node.required("timeoutMs").longValue(),
                node.path("input").intValue(0));
        Call call = new Call(
                (int) node.required("id").longValue(),
                choice(List.of(Target.values()), text(node, "target")),
                text(node, "name"),
                list(node, "parameters", this::field),
                node.required("request").booleanValue(),
                node.hasNonNull("result") ? type(node.required("result")) : null,
                options,
                Origin.NONE);
        require(TypeGraph.withinLimits(TypeGraph.typesOf(call)), call.name() + " is too large");
        require(
                call.id() == Signatures.id(call.signature()),
                "the id of " + call.name() + " doesn't match its signature");
        return call;
    }

    private Kind kind(JsonNode node) {
        String name = text(node, "name");
        List<Property> properties = list(
                node,
                "properties",
                it -> new Property(
                        (int) it.required("id").longValue(),
                        name,
                        text(it, "name"),
                        type(it.required("type")),
                        choice(List.of(Sync.OWNER, Sync.VIEWERS), text(it, "sync")),
                        PropertyOptions.history(it.path("historyMs").longValue(0)),
                        Origin.NONE));
        Family family = choice(List.of(Family.values()), text(node, "family"));
        return new Kind(
                name, family, KindOptions.visibleIf(node.required("visible").booleanValue()), properties, Origin.NONE);
    }

    private Field field(JsonNode node) {
        return new Field(type(node.required("type")), text(node, "name"));
    }

    private Type type(JsonNode node) {
        if (node.has("nullable")) {
            return new NullableType(type(node.required("nullable")));
        } else if (node.has("array")) {
            return new ArrayType(type(node.required("array")));
        } else if (node.has("key")) {
            return new DictionaryType(type(node.required("key")), type(node.required("value")));
        }
        Type type = types.get(node.asString());
        if (type == null) {
            throw unsound("unknown type " + node);
        }
        return type;
    }

    private <T extends Type> T declare(T type) {
        require(types.putIfAbsent(type.toString(), type) == null, type + " is declared twice");
        return type;
    }

    private static <T> T choice(List<T> choices, String label) {
        return choices.stream()
                .filter(choice -> String.valueOf(choice).equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> unsound(label + " is not one of " + choices));
    }

    private static <T> List<T> list(JsonNode parent, String key, Function<JsonNode, T> item) {
        require(parent.required(key).isArray(), key + " is not an array");
        return parent.required(key).valueStream().map(item).toList();
    }

    private static String text(JsonNode parent, String key) {
        require(parent.required(key).isString(), key + " is not a string");
        return parent.required(key).stringValue();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw unsound(otherwise);
        }
    }

    private static IllegalArgumentException unsound(String why) {
        return new IllegalArgumentException("not a Stemcall contract: " + why);
    }
}
