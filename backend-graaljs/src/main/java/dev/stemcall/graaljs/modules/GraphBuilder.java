package dev.stemcall.graaljs.modules;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.graaljs.modules.ModuleFile.Format;
import dev.stemcall.graaljs.modules.Resolver.Disabled;
import dev.stemcall.graaljs.modules.Resolver.PackageFile;
import dev.stemcall.graaljs.modules.Resolver.Script;
import dev.stemcall.graaljs.modules.Resolver.Target;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.backend.ScriptError;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;

/**
 * Reads the scripts and all that they import. An import that fails becomes a module that throws, because a package may
 * catch that, or never get to it. Belongs to the thread that compiles.
 */
final class GraphBuilder {
    private final Map<Target, ModuleFile> modules = new LinkedHashMap<>();
    private final Queue<Target> unvisited = new ArrayDeque<>();
    private final ProjectFiles files;
    private final Resolver resolver;
    private final JsonFiles json;
    private final TypeStripper stripper;

    GraphBuilder(ProjectFolders project, JsonFiles json, TypeStripper stripper) {
        this.json = json;
        this.stripper = stripper;
        this.files = new ProjectFiles(project.root());
        Path folder = files.root().resolve(project.root().relativize(project.scripts()));
        this.resolver = new Resolver(
                files,
                folder.normalize(),
                path -> modules.containsKey(new Script(path)) || json.text(path).isPresent());
    }

    /** Each module by its id. */
    Map<String, ModuleFile> build(List<SourceFile> scripts) {
        scripts.forEach(script -> add(new Script(script.path()), script(script)));
        for (Target target = unvisited.poll(); target != null; target = unvisited.poll()) {
            ModuleFile module = Objects.requireNonNull(modules.get(target));
            for (Import found : module.syntax.imports()) {
                if (found.kind() != Import.Kind.REQUIRE || module.format == Format.COMMON_JS) {
                    module.dependencies.put(found, dependency(module, target, found));
                }
            }
        }
        Map<String, ModuleFile> byId = new LinkedHashMap<>();
        modules.values().forEach(module -> byId.put(module.id, module));
        return byId;
    }

    private ModuleFile add(Target target, ModuleFile module) {
        modules.put(target, module);
        unvisited.add(target);
        return module;
    }

    private ModuleFile script(SourceFile file) {
        String id = ModuleGraph.SCRIPTS + file.path();
        try {
            String text = javaScript(file);
            return new ModuleFile(id, Format.ES_MODULE, text, ModuleSyntax.of(text));
        } catch (ScriptError error) {
            ModuleFile failed = ModuleFile.leaf(id, Format.FAILED, "");
            failed.problem = new Problem(error.origin(), String.valueOf(error.getMessage()));
            return failed;
        }
    }

    private ModuleFile dependency(ModuleFile importer, Target importerTarget, Import found) {
        if (ModuleGraph.BUILT_IN.containsKey(found.specifier())) {
            return ModuleFile.leaf(found.specifier(), Format.ES_MODULE, "");
        }
        try {
            Target target = resolver.resolve(found.specifier(), importerTarget, found.kind() == Import.Kind.REQUIRE);
            ModuleFile known = modules.get(target);
            return known != null
                    ? known
                    : switch (target) {
                        case Disabled _ -> ModuleFile.leaf("", Format.EMPTY, "");
                        case Script(String path) ->
                            add(
                                    target,
                                    ModuleFile.leaf(
                                            ModuleGraph.SCRIPTS + path,
                                            Format.JSON,
                                            json.text(path).orElseThrow()));
                        case PackageFile(Path file) -> {
                            ModuleFile module = packageFile(file);
                            module.reachedFrom(importer, found);
                            yield add(target, module);
                        }
                    };
        } catch (ImportFailed failed) {
            return ModuleFile.failed(importer.problemWith(found, String.valueOf(failed.getMessage())));
        } catch (UncheckedIOException e) {
            return ModuleFile.failed(importer.problemWith(found, "can't be read: " + e.getCause()));
        }
    }

    private ModuleFile packageFile(Path file) throws ImportFailed {
        String name = files.nameOf(file);
        String id = ModuleGraph.PROJECT + name;
        String text = files.read(file);
        if (name.endsWith(".json")) {
            return ModuleFile.leaf(id, Format.JSON, text);
        }
        try {
            text = javaScript(new SourceFile(name, text));
        } catch (ScriptError error) {
            throw new ImportFailed("can't be compiled: " + error.origin() + ": " + error.getMessage());
        }
        ModuleSyntax syntax = ModuleSyntax.of(text);
        boolean declaredEsModule = name.endsWith(".mjs")
                || (!name.endsWith(".cjs")
                        && files.scopeOf(Objects.requireNonNull(file.getParent()))
                                .filter(PackageJson::isEsModule)
                                .isPresent());
        boolean requires = syntax.imports().stream().anyMatch(found -> found.kind() == Import.Kind.REQUIRE);
        boolean isEsModule = syntax.isEsModule() || (declaredEsModule && !requires && !text.contains("exports"));
        ModuleFile module = new ModuleFile(id, isEsModule ? Format.ES_MODULE : Format.COMMON_JS, text, syntax);
        module.importsLikeNode = declaredEsModule;
        return module;
    }

    private String javaScript(SourceFile file) {
        return TypeStripper.isTypeScript(file.path()) ? stripper.strip(file) : file.text();
    }
}
