package dev.stemcall.graaljs.modules;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One module of a {@link ModuleGraph}. It is changed only while the graph is built. */
final class ModuleFile {
    enum Format {
        ES_MODULE,
        COMMON_JS,
        JSON,
        /** Turned off by a package's {@code browser} field. */
        EMPTY,
        /** It can't be found or compiled, and throws its {@link #problem} when it is run. */
        FAILED
    }

    /** Its path as GraalJS sees it. */
    final String id;

    final Format format;
    final String text;
    final ModuleSyntax syntax;

    /** The module that each import means. */
    final Map<Import, ModuleFile> dependencies = new LinkedHashMap<>();

    /** Whether the default import of a CommonJS module is always all of its exports, as it is on Node. */
    boolean importsLikeNode;

    @Nullable
    Problem problem;

    /** For a package's file: the import by which it was first reached. */
    private @Nullable ModuleFile importer;

    private @Nullable Import importedBy;

    ModuleFile(String id, Format format, String text, ModuleSyntax syntax) {
        this.id = id;
        this.format = format;
        this.text = text;
        this.syntax = syntax;
    }

    /** A module whose imports are of no interest. */
    static ModuleFile leaf(String id, Format format, String text) {
        return new ModuleFile(id, format, text, new ModuleSyntax(true, List.of(), List.of(), AwaitFinder.NONE));
    }

    static ModuleFile failed(Problem problem) {
        ModuleFile module = leaf("", Format.FAILED, "");
        module.problem = problem;
        return module;
    }

    void reachedFrom(ModuleFile from, Import by) {
        importer = from;
        importedBy = by;
    }

    boolean isScript() {
        return id.startsWith(ModuleGraph.SCRIPTS);
    }

    /** The path below the scripts folder, or for a package's file below the project. */
    String name() {
        return id.substring(id.indexOf('/', 1) + 1);
    }

    int lineOf(Import found) {
        return (int) text.substring(0, found.place().end()).lines().count();
    }

    /** A problem at a line of this module. One in a package is reported at the script's import that led to it. */
    Problem problemAt(int line, String message) {
        Deque<Origin> chain = new ArrayDeque<>(List.of(new Origin(name(), line)));
        for (ModuleFile at = this; at.importer != null && at.importedBy != null; at = at.importer) {
            chain.addFirst(new Origin(at.importer.name(), at.importer.lineOf(at.importedBy)));
        }
        String path = chain.stream().map(Origin::toString).collect(Collectors.joining(" > "));
        return new Problem(chain.getFirst(), chain.size() == 1 ? message : message + " (through " + path + ")");
    }

    Problem problemWith(Import found, String fault) {
        return problemAt(lineOf(found), "the module \"" + found.specifier() + "\" " + fault);
    }
}
