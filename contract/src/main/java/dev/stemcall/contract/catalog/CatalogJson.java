package dev.stemcall.contract.catalog;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.tags.Declaration;
import dev.stemcall.contract.tags.TagWriter;
import dev.stemcall.wire.NullableType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code remote-calls.json}, whose form docs/reference/catalog.md gives. */
public final class CatalogJson {
    public static final int VERSION = 2;

    private static final String FORMAT = "stemcall-catalog";
    private static final String DECLARATION = "declaration";
    private static final String SOURCE = "source";

    private CatalogJson() {}

    /**
     * The contract that a catalog lists.
     *
     * @throws IllegalArgumentException with the reason, if the bytes are not a catalog of this or an earlier version
     */
    public static Contract read(byte[] json) {
        try {
            JsonNode root = JsonMapper.shared().readTree(json);
            if (!root.path("format").asString("").equals(FORMAT)) {
                throw new IllegalArgumentException("it is not a Stemcall catalog");
            }
            int version = root.required("version").intValue();
            if (version < 1 || version > VERSION) {
                throw new IllegalArgumentException(
                        "it has version " + version + ", but this Stemcall reads versions 1 to " + VERSION);
            }
            Stream<String> sections = Stream.of("calls", "types", "world", "services")
                    .filter(section -> version > 1 || !section.equals("services"));
            return Declaration.parse(sections.flatMap(
                            section -> root.required(section).asArray().valueStream())
                    .map(it -> new Declaration(
                            it.required(DECLARATION).asString(), it.path(SOURCE).asString("")))
                    .toList());
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new IllegalArgumentException(
                    "it is not a Stemcall catalog: " + (line > 0 ? "line " + line + ": " : "") + e.getOriginalMessage(),
                    e);
        }
    }

    static String write(Catalog catalog) {
        ObjectNode root = JsonMapper.shared().createObjectNode();
        root.put("format", FORMAT).put("version", VERSION).put("paired", catalog.paired());
        ArrayNode inputs = root.putArray("inputs");
        catalog.inputs()
                .forEach((file, hash) -> inputs.addObject().put("file", file).put("sha256", hash));
        ArrayNode calls = root.putArray("calls");
        catalog.entries().forEach(entry -> call(entry, calls.addObject()));
        declarations(Declaration.types(catalog.contract()), root.putArray("types"));
        declarations(Declaration.world(catalog.contract()), root.putArray("world"));
        declarations(Declaration.services(catalog.contract()), root.putArray("services"));

        // The same bytes on every platform, and one value on a line for reviews.
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(lines)
                .withArrayIndenter(lines);
        return JsonMapper.shared().writer().with(layout).writeValueAsString(root) + "\n";
    }

    private static void call(Catalog.Entry entry, ObjectNode node) {
        Call call = entry.call();
        node.put("id", entry.id())
                .put("status", Catalog.STATUS)
                .put("target", call.target().toString())
                .put("name", call.name())
                .put(DECLARATION, TagWriter.of(call))
                .put("signature", call.signature())
                .put("wireId", entry.wireId());
        ArrayNode arguments = node.putArray("arguments");
        call.parameters()
                .forEach(field -> arguments
                        .addObject()
                        .put("name", field.name())
                        .put("type", field.type().toString())
                        .put("nullable", field.type() instanceof NullableType));
        node.put("result", call.request() ? Objects.toString(call.result(), "void") : null)
                .put("maxBytes", call.options().maxBytes())
                .put("maxCollectionSize", call.options().maxCollectionSize())
                .put(SOURCE, call.origin().file())
                .put("backend", entry.backend());
        entry.directions().forEach(node.putObject("direction")::put);
        entry.handlers().forEach(node.putObject("handlers")::put);
    }

    private static void declarations(List<Declaration> declarations, ArrayNode list) {
        for (Declaration declaration : declarations) {
            ObjectNode node = list.addObject().put(DECLARATION, declaration.tag());
            if (!declaration.source().isEmpty()) {
                node.put(SOURCE, declaration.source());
            }
        }
    }
}
