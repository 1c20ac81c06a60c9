package dev.stemcall.graaljs.modules;

import dev.stemcall.graaljs.modules.Import.Kind;
import dev.stemcall.graaljs.modules.Import.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a bundler needs to know of a module's text.
 *
 * @param isEsModule whether it has an import or export statement, or {@code import.meta}
 * @param nodeEnv where it reads {@code process.env.NODE_ENV}
 */
record ModuleSyntax(boolean isEsModule, List<Import> imports, List<Span> nodeEnv, AwaitFinder awaits) {
    static ModuleSyntax of(String text) {
        Tokens tokens = new Tokens(text);
        List<Import> imports = new ArrayList<>();
        List<Span> nodeEnv = new ArrayList<>();
        boolean isEsModule = false;
        for (int i = 0; i < tokens.count(); i++) {
            char first = tokens.first(i);
            if ((first != 'r' && first != 'i' && first != 'e' && first != 'p') || tokens.is(i - 1, ".")) {
                continue;
            }
            if (tokens.is(i, "require") && isCallWithString(tokens, i)) {
                imports.add(call(Kind.REQUIRE, tokens, i));
            } else if (tokens.is(i, "import") && isCallWithString(tokens, i)) {
                imports.add(call(Kind.DYNAMIC, tokens, i));
            } else if (tokens.is(i, "import") && tokens.is(i + 1, ".")) {
                isEsModule = true;
            } else if ((tokens.is(i, "import") || tokens.is(i, "export"))
                    && tokens.isTopLevel(i)
                    && !tokens.is(i + 1, "(")) {
                isEsModule = true;
                statement(tokens, i).ifPresent(imports::add);
            } else if (tokens.is(i, "process") && tokens.are(i + 1, ".", "env", ".", "NODE_ENV")) {
                boolean assigned = tokens.is(i + 5, "=") && !tokens.is(i + 6, "=");
                if (!assigned) {
                    nodeEnv.add(new Span(tokens.start(i), tokens.end(i + 4)));
                }
            }
        }
        return new ModuleSyntax(isEsModule, imports, nodeEnv, AwaitFinder.of(tokens));
    }

    private static boolean isCallWithString(Tokens tokens, int name) {
        return tokens.is(name + 1, "(")
                && tokens.isString(name + 2)
                && (tokens.is(name + 3, ")") || tokens.is(name + 3, ","));
    }

    private static Import call(Kind kind, Tokens tokens, int name) {
        boolean hasOptions = tokens.is(name + 3, ",") && !tokens.is(name + 4, ")");
        Span attributes = hasOptions ? new Span(tokens.end(name + 3), tokens.end(name + 3)) : null;
        return new Import(kind, tokens.value(name + 2), span(tokens, name + 2), List.of(), null, attributes);
    }

    /** Empty for an {@code export} that names no other module. */
    private static Optional<Import> statement(Tokens tokens, int keyword) {
        Kind kind = Kind.STATIC;
        List<String> names = new ArrayList<>();
        Span namespace = null;
        int at = keyword + 1;
        if (tokens.is(keyword, "import") && tokens.isWord(at)) {
            names.add("default");
            at += tokens.is(at + 1, ",") ? 2 : 1;
        }
        if (tokens.are(at, "*", "as") && at + 2 < tokens.count()) {
            names.add(Import.NAMESPACE);
            namespace = new Span(tokens.start(at), tokens.end(at + 2));
            at += 3;
        } else if (tokens.is(at, "*")) {
            kind = Kind.EXPORT_ALL;
            at++;
        } else if (tokens.is(at, "{")) {
            for (at++; at < tokens.count() && !tokens.is(at, "}"); at++) {
                if (tokens.is(at - 1, "{") || tokens.is(at - 1, ",")) {
                    names.add(tokens.value(at));
                }
            }
            at++;
        }
        if (at > keyword + 1 && !tokens.is(at++, "from")) {
            return Optional.empty();
        }
        Span attributes = null;
        if (tokens.are(at + 1, "with", "{")) {
            int close = at + 2;
            while (close + 1 < tokens.count() && !tokens.is(close, "}")) {
                close++;
            }
            attributes = new Span(tokens.start(at + 1), tokens.end(close));
        }
        return tokens.isString(at)
                ? Optional.of(new Import(kind, tokens.value(at), span(tokens, at), names, namespace, attributes))
                : Optional.empty();
    }

    private static Span span(Tokens tokens, int token) {
        return new Span(tokens.start(token), tokens.end(token));
    }
}
