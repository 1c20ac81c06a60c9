package dev.stemcall.graaljs.modules;

import dev.stemcall.graaljs.modules.Import.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds what a module awaits. The engine hands a thenable the function that resumes a handler, and the runtime can't see that.
 * So in a program that may have thenables, {@link Linker} passes each operand through {@link #WRAPPER} of steps.js.
 *
 * @param mayDefineThenable whether the module names {@code then} other than to call it
 */
record AwaitFinder(List<Span> operands, boolean mayDefineThenable) {
    static final AwaitFinder NONE = new AwaitFinder(List.of(), false);
    static final String WRAPPER = "$stemcallAwait";

    /** After these, {@code await} is a name, or its operand is no thenable or is not followed here. */
    private static final Set<String> NOT_OPERANDS = Set.of(
            "as",
            "async",
            "await",
            "class",
            "delete",
            "from",
            "function",
            "in",
            "instanceof",
            "new",
            "of",
            "typeof",
            "using",
            "void",
            "yield");

    static AwaitFinder of(Tokens tokens) {
        List<Span> operands = new ArrayList<>();
        boolean mayDefineThenable = false;
        for (int i = 0; i < tokens.count(); i++) {
            char first = tokens.first(i);
            if (first != 'a' && first != 't' && first != '"' && first != '\'' && first != '`') {
                continue;
            }
            boolean isMember = tokens.is(i - 1, ".");
            if (tokens.is(i, "await") && !isMember && !tokens.is(i - 1, "for")) {
                int after = afterOperand(tokens, i + 1);
                if (after > 0) {
                    operands.add(new Span(tokens.start(i + 1), tokens.end(after - 1)));
                }
            } else if (tokens.is(i, "then")
                    || (tokens.isString(i) && tokens.value(i).equals("then"))) {
                mayDefineThenable |= !isMember || !tokens.is(i + 1, "(");
            }
        }
        return new AwaitFinder(operands, mayDefineThenable);
    }

    /** The token after a chain of members and calls, or 0 if the operand is anything else. */
    private static int afterOperand(Tokens tokens, int first) {
        int at = tokens.is(first, "new") ? first + 1 : first;
        if (isName(tokens, at) && !NOT_OPERANDS.contains(tokens.value(at))) {
            at++;
        } else if (tokens.is(at, "(") || tokens.is(at, "[") || tokens.is(at, "{")) {
            at = afterBrackets(tokens, at);
        } else {
            return 0;
        }
        while (at > 0) {
            int dot = tokens.are(at, "?", ".") ? at + 1 : at;
            boolean optional = dot > at;
            if (tokens.is(dot, ".") && isName(tokens, dot + 1)) {
                at = dot + 2;
            } else if (optional && (tokens.is(dot + 1, "(") || tokens.is(dot + 1, "["))) {
                at = afterBrackets(tokens, dot + 1);
            } else if (tokens.is(at, "(") || tokens.is(at, "[")) {
                at = afterBrackets(tokens, at);
            } else {
                // A tagged template, a postfix operator, or the body of a method that is named await.
                boolean goesOn =
                        tokens.first(at) == '`' || tokens.is(at, "++") || tokens.is(at, "--") || tokens.is(at, "{");
                return goesOn ? 0 : at;
            }
        }
        return 0;
    }

    private static boolean isName(Tokens tokens, int token) {
        return tokens.isWord(token) && !Character.isDigit(tokens.first(token));
    }

    private static int afterBrackets(Tokens tokens, int open) {
        int depth = 0;
        for (int at = open; at < tokens.count(); at++) {
            if (tokens.is(at, "(") || tokens.is(at, "[") || tokens.is(at, "{")) {
                depth++;
            } else if ((tokens.is(at, ")") || tokens.is(at, "]") || tokens.is(at, "}")) && --depth == 0) {
                return at + 1;
            }
        }
        return 0;
    }
}
