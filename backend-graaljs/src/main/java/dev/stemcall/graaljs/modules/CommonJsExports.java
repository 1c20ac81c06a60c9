package dev.stemcall.graaljs.modules;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Guesses a CommonJS module's exports from its text, as Node does. Only {@code export * from} and {@code import()} need
 * that, since they don't say which names they want.
 */
final class CommonJsExports {
    private CommonJsExports() {}

    static Set<String> of(ModuleFile module) {
        Set<String> names = new TreeSet<>();
        collect(module, names, new HashSet<>());
        names.removeAll(Set.of("default", "__esModule"));
        return names;
    }

    private static void collect(ModuleFile module, Set<String> names, Set<ModuleFile> seen) {
        if (module.format != ModuleFile.Format.COMMON_JS || !seen.add(module)) {
            return;
        }
        Tokens tokens = new Tokens(module.text);
        Set<String> reexported = new HashSet<>();
        for (int i = 0; i < tokens.count(); i++) {
            if (tokens.are(i, "exports", ".") && tokens.is(i + 3, "=")) {
                names.add(tokens.value(i + 2));
            } else if (tokens.are(i, "defineProperty", "(", "exports", ",") && tokens.isString(i + 4)) {
                names.add(tokens.value(i + 4));
            } else if (tokens.are(i, "exports", "=", "{")) {
                addKeys(tokens, i + 2, names);
            } else if (tokens.are(i, "__export", "(") && tokens.are(i + 3, ",", "{")) {
                addKeys(tokens, i + 4, names);
            } else if ((tokens.are(i, "exports", "=") || tokens.are(i, "__exportStar", "("))
                    && tokens.are(i + 2, "require", "(")
                    && tokens.isString(i + 4)) {
                reexported.add(tokens.value(i + 4));
            }
        }
        module.dependencies.forEach((found, dependency) -> {
            if (reexported.contains(found.specifier())) {
                collect(dependency, names, seen);
            }
        });
    }

    private static void addKeys(Tokens tokens, int brace, Set<String> names) {
        int depth = 1;
        for (int i = brace + 1; i < tokens.count() && depth > 0; i++) {
            boolean startsEntry = depth == 1 && (i == brace + 1 || tokens.is(i - 1, ","));
            if (startsEntry && (tokens.isWord(i) || tokens.isString(i))) {
                names.add(tokens.value(i));
            } else if (tokens.is(i, "{") || tokens.is(i, "(") || tokens.is(i, "[")) {
                depth++;
            } else if (tokens.is(i, "}") || tokens.is(i, ")") || tokens.is(i, "]")) {
                depth--;
            }
        }
    }
}
