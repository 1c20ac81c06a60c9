package dev.stemcall.contract.catalog;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.tags.Declaration;
import dev.stemcall.contract.tags.TagWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code remote-calls.md}. Users' text appears only in code spans, and in the table only if it is an identifier. */
final class CatalogMarkdown {
    private CatalogMarkdown() {}

    static String write(Catalog catalog) {
        Map<String, Object> model = Map.of(
                "paired", catalog.paired(),
                "inputs", pairs(catalog.inputs()),
                "calls", catalog.entries().stream().map(CatalogMarkdown::call).toList(),
                "sections",
                        Stream.of(
                                        section("Types", Declaration.types(catalog.contract())),
                                        section("World", Declaration.world(catalog.contract())),
                                        section("Services", Declaration.services(catalog.contract())))
                                .flatMap(section -> section)
                                .toList());
        return Templates.render(CatalogMarkdown.class, "remote-calls.md.mustache", model);
    }

    private static Map<String, Object> call(Catalog.Entry entry) {
        Call call = entry.call();
        return Map.ofEntries(
                Map.entry("id", entry.id()),
                Map.entry("status", Catalog.STATUS),
                Map.entry("wireId", entry.wireId()),
                Map.entry("target", call.target()),
                Map.entry("title", code(call.name())),
                Map.entry("head", code(TagWriter.head(call))),
                Map.entry("maxBytes", limit(call.options().maxBytes())),
                Map.entry("maxCollectionSize", limit(call.options().maxCollectionSize())),
                Map.entry("declaration", code(TagWriter.of(call))),
                Map.entry("source", code(call.origin().file())),
                Map.entry("backend", code(entry.backend())),
                Map.entry("handlers", pairs(entry.handlers())));
    }

    private static Stream<Map<String, Object>> section(String title, List<Declaration> declarations) {
        List<String> lines = declarations.stream()
                .map(it -> code(it.tag()) + (it.source().isEmpty() ? "" : " in " + code(it.source())))
                .toList();
        return lines.isEmpty() ? Stream.empty() : Stream.of(Map.of("title", title, "lines", lines));
    }

    private static List<Map<String, String>> pairs(Map<String, String> map) {
        return map.entrySet().stream()
                .map(pair -> Map.of("key", code(pair.getKey()), "value", code(pair.getValue())))
                .toList();
    }

    private static String limit(int limit) {
        return limit == 0 ? "none" : Integer.toString(limit);
    }

    /** A code span that no text can end early: it has one line, and a longer fence than any run inside. */
    private static String code(String text) {
        String line = text.replaceAll("[\\p{Cc}\\v]", " ");
        String fence = "`";
        while (line.contains(fence)) {
            fence = fence.repeat(2);
        }
        String padding = fence.length() > 1 || line.isEmpty() ? " " : "";
        return fence + padding + line + padding + fence;
    }
}
