package dev.stemcall.graaljs.modules;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.stemcall.contract.generate.Templates;
import dev.stemcall.graaljs.modules.Import.Span;
import dev.stemcall.graaljs.modules.ModuleFile.Format;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Writes each module as an ES module whose imports name exact paths. No line moves, so errors and breakpoints need no source
 * map. A CommonJS module becomes one that exports a function to run it, and is imported through a small facade.
 */
final class Linker {
    private static final Template COMMON_JS = template("commonjs.mustache");
    private static final Template FACADE = template("facade.mustache");

    private record Edit(Span place, String text) {}

    private final Map<String, String> texts = new HashMap<>();

    private final boolean wrapsAwaits;

    private Linker(boolean wrapsAwaits) {
        this.wrapsAwaits = wrapsAwaits;
    }

    /** The text of each module, by its id. */
    static Map<String, String> link(Collection<ModuleFile> modules) {
        Linker linker = new Linker(
                modules.stream().anyMatch(module -> module.syntax.awaits().mayDefineThenable()));
        modules.forEach(module -> linker.texts.put(module.id, linker.write(module)));
        return linker.texts;
    }

    /** The specifier that the linked text has for an import of an ES module. A script's own is kept where it works, for the debugger. */
    static String specifier(ModuleFile importer, Import found, ModuleFile target) {
        String folder = importer.id.substring(0, importer.id.lastIndexOf('/') + 1);
        boolean isExact = importer.isScript()
                && found.specifier().startsWith("./")
                && target.id.equals(folder + found.specifier().substring(2));
        return isExact ? found.specifier() : target.id;
    }

    private String write(ModuleFile module) {
        return switch (module.format) {
            case JSON, EMPTY -> module.text;
            case FAILED -> facade(module, List.of(), false);
            case ES_MODULE -> rewrite(module);
            case COMMON_JS -> {
                Map<String, Map<String, Object>> required = new LinkedHashMap<>();
                module.dependencies.forEach((found, target) -> {
                    if (found.kind() == Import.Kind.REQUIRE) {
                        Map<String, Object> model = model(target, required.size());
                        model.put("specifier", quote(found.specifier()));
                        required.putIfAbsent(found.specifier(), model);
                    }
                });
                String body = rewrite(module).replaceFirst("^#!", "//");
                yield COMMON_JS.execute(Map.of("body", body, "required", required.values()));
            }
        };
    }

    private String rewrite(ModuleFile module) {
        List<Edit> edits = new ArrayList<>();
        // In CommonJS, await may be the name of a function.
        if (wrapsAwaits && module.format == Format.ES_MODULE) {
            for (Span operand : module.syntax.awaits().operands()) {
                edits.add(new Edit(new Span(operand.start(), operand.start()), " " + AwaitFinder.WRAPPER + "("));
                edits.add(new Edit(new Span(operand.end(), operand.end()), ")"));
            }
        }
        if (!module.isScript()) {
            module.syntax.nodeEnv().forEach(place -> edits.add(new Edit(place, quote("production"))));
        }
        module.dependencies.forEach((found, target) -> {
            if (found.kind() == Import.Kind.REQUIRE) {
                return;
            }
            Span attributes = found.attributes();
            boolean direct = target.format == Format.ES_MODULE || (target.format == Format.JSON && attributes != null);
            if (target.format == Format.FAILED && attributes != null) {
                edits.add(new Edit(attributes, ""));
            }
            String specifier = direct ? specifier(module, found, target) : addFacade(module, found, target);
            if (!specifier.equals(found.specifier())) {
                edits.add(new Edit(found.place(), quote(specifier)));
            }
            Span namespace = found.namespace();
            if (!direct && namespace != null) {
                // The names of a CommonJS module are known only once it has run, so the facade exports one object.
                edits.add(new Edit(new Span(namespace.start(), namespace.start() + 1), "{" + quote(Import.NAMESPACE)));
                edits.add(new Edit(new Span(namespace.end(), namespace.end()), "}"));
            }
        });
        edits.sort(Comparator.comparingInt(edit -> edit.place.start()));
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            text.append(module.text, copied, edit.place.start()).append(edit.text);
            copied = edit.place.end();
            module.text
                    .substring(edit.place.start(), copied)
                    .chars()
                    .filter(c -> c == '\n')
                    .forEach(text::appendCodePoint);
        }
        return edits.isEmpty()
                ? module.text
                : text.append(module.text, copied, module.text.length()).toString();
    }

    /** Its id follows from its text, so that the importer's text stays the same, and parsed, from one reload to the next. */
    private String addFacade(ModuleFile importer, Import found, ModuleFile target) {
        Set<String> names = new TreeSet<>(found.names());
        if (found.kind() != Import.Kind.STATIC) {
            names.add("default");
            names.addAll(CommonJsExports.of(target));
        }
        String text = facade(target, List.copyOf(names), importer.importsLikeNode);
        String id = "/facades/" + UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)) + ".js";
        texts.put(id, text);
        return id;
    }

    private static String facade(ModuleFile target, List<String> names, boolean likeNode) {
        Map<String, Object> model = model(target, 0);
        model.put("likeNode", likeNode || target.format == Format.JSON);
        model.put("names", names.stream().map(Linker::quote).toList());
        return FACADE.execute(model);
    }

    /** For the partial {@code dependency}, which defines a function that gives the module's exports. */
    private static Map<String, Object> model(ModuleFile target, int number) {
        Map<String, Object> model = new HashMap<>();
        for (Format format : Format.values()) {
            model.put(format.name(), target.format == format);
        }
        model.put("id", quote(target.id));
        model.put("get", "$stemcall" + number);
        model.put("problem", quote(String.valueOf(target.problem)));
        return model;
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }

    private static Template template(String name) {
        return Mustache.compiler()
                .escapeHTML(false)
                .withLoader(partial -> new StringReader(Templates.text(Linker.class, partial)))
                .compile(Templates.text(Linker.class, name));
    }
}
