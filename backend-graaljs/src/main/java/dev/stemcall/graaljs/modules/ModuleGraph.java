package dev.stemcall.graaljs.modules;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.Sources;
import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.json.JsonMapper;

/**
 * One version of the scripts with the packages that they import, read once and ready for GraalJS. A module's id is a path that
 * exists only here. Any thread.
 */
public final class ModuleGraph {
    public static final String SCRIPTS = "/scripts/";
    public static final String PROJECT = "/project/";
    public static final String RUNTIME = "/stemcall/";

    /** The ids of the runtime's modules that scripts and linked packages may import, by specifier. */
    public static final Map<String, String> BUILT_IN = Map.of(
            "stemcall", RUNTIME + "stemcall.js",
            "stemcall/test", RUNTIME + "stemcall-test.js",
            "stemcall/commonjs", RUNTIME + "commonjs.js");

    private static final Pattern NO_EXPORT = Pattern.compile("SyntaxError: The requested module '(.*?)' (.*)");
    private static final Pattern SYNTAX = Pattern.compile("SyntaxError: (.*?):(\\d+):\\d+ (.*)(?s:.*)");
    private static final Pattern FRAME = Pattern.compile("(?:.*? \\()?(.*):(\\d+)\\)?");

    private final Sources sources;
    private final List<SourceFile> scripts;
    private final JsonFiles json;
    private final Map<String, ModuleFile> modules;
    private final Map<String, String> texts;

    /** Adds the scripts' own bad imports and TypeScript errors to {@code problems}. Loading finds the rest. */
    public ModuleGraph(Sources sources, TypeStripper stripper, Problems problems) {
        this.sources = sources;
        this.scripts = Stream.concat(sources.files().stream(), sources.tests().stream())
                .toList();
        this.json = new JsonFiles(sources.project().scripts());
        this.modules = new GraphBuilder(sources.project(), json, stripper).build(scripts);
        this.texts = Linker.link(modules.values());
        for (ModuleFile module : modules.values()) {
            module.dependencies.forEach((found, target) -> {
                if (module.isScript() && found.kind() != Import.Kind.DYNAMIC && target.problem != null) {
                    problems.add(target.problem.origin(), target.problem.message());
                }
            });
        }
    }

    public boolean inspect() {
        return sources.inspect();
    }

    /** In the order of loading. */
    public List<SourceFile> scripts() {
        return scripts;
    }

    public boolean isTest(String path) {
        return sources.tests().stream().anyMatch(test -> test.path().equals(path));
    }

    /** An import whose path is computed may still ask for a JSON file that has not been read. */
    public Optional<String> text(String id) {
        return Optional.ofNullable(texts.get(id))
                .or(() -> id.startsWith(SCRIPTS) ? json.text(id.substring(SCRIPTS.length())) : Optional.empty());
    }

    /** Finds the line to blame for an error in loading a script. GraalJS names none for an import, or inside a package. */
    public Problem explain(ScriptError error, SourceFile loading) {
        String message = String.valueOf(error.getMessage());
        Origin origin = error.origin().equals(Origin.NONE) ? loading.line(0) : error.origin();
        return failedImport(message)
                .or(() -> missingExport(message, origin))
                .or(() -> syntaxError(message, origin))
                .or(() -> message.startsWith("SyntaxError")
                                && error.origin().equals(Origin.NONE)
                                && error.scriptStack().isEmpty()
                        ? invalidJson()
                        : Optional.empty())
                .or(() -> error.origin().equals(Origin.NONE) ? inPackage(error, message) : Optional.empty())
                .orElse(new Problem(origin, message));
    }

    private Optional<Problem> failedImport(String message) {
        return modules.values().stream()
                .flatMap(module -> Stream.concat(Stream.of(module), module.dependencies.values().stream()))
                .flatMap(module -> Stream.ofNullable(module.problem))
                .filter(problem -> message.equals("Error: " + problem))
                .findFirst();
    }

    /** The importer is the file of the error's origin, or else some package's. */
    private Optional<Problem> missingExport(String message, Origin origin) {
        Matcher parts = NO_EXPORT.matcher(message);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return modules.values().stream()
                .sorted(Comparator.comparing(module -> !module.id.equals(SCRIPTS + origin.file())))
                .flatMap(module -> module.dependencies.entrySet().stream()
                        .filter(entry -> Linker.specifier(module, entry.getKey(), entry.getValue())
                                .equals(parts.group(1)))
                        .filter(entry ->
                                entry.getKey().names().stream().anyMatch(name -> message.contains("'" + name + "'")))
                        .map(entry -> module.problemWith(entry.getKey(), parts.group(2))))
                .findFirst();
    }

    private Optional<Problem> syntaxError(String message, Origin origin) {
        Matcher parts = SYNTAX.matcher(message);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String brief = "SyntaxError: " + parts.group(3);
        ModuleFile module = modules.get(parts.group(1).replace(File.separatorChar, '/'));
        return Optional.of(
                module == null
                        ? new Problem(origin, brief)
                        : module.problemAt(Integer.parseInt(parts.group(2)), brief));
    }

    private Optional<Problem> invalidJson() {
        for (ModuleFile module : modules.values()) {
            for (Map.Entry<Import, ModuleFile> entry : module.dependencies.entrySet()) {
                try {
                    if (entry.getValue().format == ModuleFile.Format.JSON) {
                        JsonMapper.shared().readTree(entry.getValue().text);
                    }
                } catch (StreamReadException e) {
                    return Optional.of(module.problemWith(
                            entry.getKey(),
                            "is not valid JSON, at its line " + e.getLocation().getLineNr()));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Problem> inPackage(ScriptError error, String message) {
        return error.scriptStack().stream()
                .map(FRAME::matcher)
                .filter(Matcher::matches)
                .flatMap(frame -> Stream.ofNullable(modules.get(PROJECT + frame.group(1)))
                        .map(module -> module.problemAt(Integer.parseInt(frame.group(2)), message)))
                .findFirst();
    }
}
