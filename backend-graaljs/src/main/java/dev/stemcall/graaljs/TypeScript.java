package dev.stemcall.graaljs;

import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.host.backend.CompileCache;
import dev.stemcall.host.backend.ScriptError;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Strips types with Sucrase, in a context of its own, which is started for the first file that isn't in the cache. Any thread. */
final class TypeScript {
    private @Nullable Value compiler;

    /** Throws a {@link ScriptError} with the line of what can't be run. */
    String strip(SourceFile file, CompileCache cache) {
        CompileCache.Entry entry = cache.entry("typescript " + file.path(), List.of(file.text()));
        return entry.read()
                .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                .orElseGet(() -> {
                    String code = compile(file);
                    entry.write(code.getBytes(StandardCharsets.UTF_8));
                    return code;
                });
    }

    private synchronized String compile(SourceFile file) {
        if (compiler == null) {
            compiler = new Libraries(Engines.newPlainContext(), Object::new).require("typescript");
        }
        Value result;
        try {
            result = compiler.invokeMember("strip", file.text());
        } catch (PolyglotException e) {
            throw new ScriptError(file.line(0), "the TypeScript compiler failed: " + e.getMessage(), List.of());
        }
        if (result.isString()) {
            return result.asString();
        }
        throw new ScriptError(
                file.line(result.getMember("line").asInt()),
                result.getMember("message").asString(),
                List.of());
    }
}
