package dev.stemcall.groovy;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.groovy.compile.Compiled;
import dev.stemcall.groovy.compile.ScriptCompiler;
import dev.stemcall.groovy.execution.Fibers;
import dev.stemcall.groovy.types.HandlerSyntax;
import dev.stemcall.groovy.types.MemberNumbers;
import dev.stemcall.groovy.types.TypeSources;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.Program;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.backend.Sources;
import groovy.lang.GroovySystem;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs {@code .groovy} files. */
public final class GroovyBackend implements Backend {
    private final ScriptCompiler compiler = new ScriptCompiler();

    @Override
    public String name() {
        return "Groovy";
    }

    @Override
    public boolean reads(String fileName) {
        return fileName.toLowerCase(Locale.ROOT).endsWith(".groovy");
    }

    @Override
    public void warmUp() {
        // The API is read while Groovy starts.
        var _ = CompletableFuture.runAsync(MemberNumbers::count);
        GroovySystem.getMetaClassRegistry();
    }

    @Override
    public @Nullable Program compile(Sources sources, Contract contract, Problems problems) {
        if (!Fibers.available()) {
            problems.add(Origin.NONE, Fibers.NEEDS_EXPORT);
            return null;
        }
        // Two threads that start Groovy from different classes could deadlock.
        warmUp();
        Compiled compiled = compiler.compile(sources, contract, problems);
        return compiled == null ? null : context -> new GroovyInstance(compiled, contract, context);
    }

    @Override
    public String spell(Signature signature) {
        return HandlerSyntax.handler(signature);
    }

    @Override
    public Map<String, String> editorFiles(Contract contract) {
        Map<String, String> files = new TreeMap<>();
        new TypeSources(contract, true).files().forEach((path, text) -> files.put("groovy/" + path, text));
        return files;
    }
}
