package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.graaljs.modules.ModuleGraph;
import dev.stemcall.graaljs.modules.TypeStripper;
import dev.stemcall.graaljs.types.Declarations;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.CompileCache;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Program;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.backend.Sources;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Scripts that are ES modules, in JavaScript or TypeScript. Any thread. */
public final class JavaScriptBackend implements Backend {
    private final TypeScript typeScript = new TypeScript();

    @Override
    public String name() {
        return "JavaScript";
    }

    @Override
    public boolean reads(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return name.endsWith(".js")
                || name.endsWith(".mjs")
                || (TypeStripper.isTypeScript(name) && !name.matches(".*\\.d\\.m?ts"));
    }

    @Override
    public void warmUp() {
        Engines.warmUp();
    }

    /** Parsing is left to the first load. The shared engine keeps the result for as long as any instance uses the same text. */
    @Override
    public Program compile(Sources sources, Contract contract, Problems problems) {

        ModuleGraph files = new ModuleGraph(
                sources, file -> typeScript.strip(file, sources.project().cache()), problems);
        Engines.warmUp();
        Engines.announce();
        return context -> new JavaScriptInstance(files, contract, context);
    }

    @Override
    public String browserModule(SourceFile file, CompileCache cache) {
        return TypeStripper.isTypeScript(file.path()) ? typeScript.strip(file, cache) : file.text();
    }

    @Override
    public String spell(Signature signature) {
        String parameters = signature.parameters().stream().map(Parameter::name).collect(Collectors.joining(", "));
        return signature.section() + ": { " + signature.name() + "(" + parameters + ") { ... } }";
    }

    @Override
    public Map<String, String> editorFiles(Contract contract) {
        return Declarations.files(contract);
    }
}
