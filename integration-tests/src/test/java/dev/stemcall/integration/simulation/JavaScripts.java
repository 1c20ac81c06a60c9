package dev.stemcall.integration.simulation;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.embedding.JavaBackend;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.host.loading.CompiledScripts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes Java handlers ready for a node to load, with no folder and no thread. */
final class JavaScripts {
    /** Parsing would take longer than the rest of a short run. */
    private static final Map<List<SourceFile>, Contract> CONTRACTS = new HashMap<>();

    /** A client's token is its account. */
    private static final JavaNamespace LOGIN =
            JavaNamespace.of("Login", "").on(Hook.LOGIN, call -> call.answer(Map.of("account", call.text("token"))));

    private JavaScripts() {}

    static CompiledScripts compile(JavaNamespace... namespaces) {
        JavaBackend backend = new JavaBackend(
                Stream.concat(Stream.of(LOGIN), Stream.of(namespaces)).toList());
        Problems problems = new Problems();
        Contract contract = CONTRACTS.computeIfAbsent(backend.ownFiles(), files -> {
            Contract parsed = TagParser.parse(files, problems);
            problems.throwIfAny();
            return parsed;
        });
        CompiledScripts.Part part =
                new CompiledScripts.Part(backend, backend.ownFiles(), backend.compile(null, contract, problems));
        return new CompiledScripts(contract, List.of(part), List.of());
    }
}
