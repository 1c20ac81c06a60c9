package dev.stemcall.graaljs.modules;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Set;

/**
 * JavaScript split into words, strings and signs, without comments. That is enough to find imports, and much faster than
 * parsing. Invalid code gives some tokens too, and is left for GraalJS to report.
 */
final class Tokens {
    private static final Set<String> BEFORE_EXPRESSION = Set.of(
            "return",
            "typeof",
            "case",
            "do",
            "else",
            "in",
            "of",
            "instanceof",
            "new",
            "delete",
            "void",
            "throw",
            "yield",
            "await",
            "default");
    private static final Set<String> BEFORE_CONDITION = Set.of("if", "while", "for", "with");

    private final String text;
    private final char[] chars;

    /** The start and the end of each token. */
    private int[] bounds = new int[512];

    private int count;

    /** The tokens that opened the brackets and template substitutions around the current position. */
    private final Deque<Integer> open = new ArrayDeque<>();

    private final BitSet topLevel = new BitSet();
    private int lastClosed = -1;

    Tokens(String text) {
        this.text = text;
        this.chars = text.toCharArray();
        for (int at = 0; at < chars.length; ) {
            at = chars[at] <= ' ' ? at + 1 : read(at);
        }
    }

    int count() {
        return count;
    }

    int start(int token) {
        return bounds[2 * token];
    }

    int end(int token) {
        return bounds[2 * token + 1];
    }

    /** The token's first character, or 0 if there is no such token. */
    char first(int token) {
        return token < 0 || token >= count ? 0 : chars[start(token)];
    }

    /** Whether the tokens from this one on are these. */
    boolean are(int token, String... expected) {
        for (int i = 0; i < expected.length; i++) {
            if (!is(token + i, expected[i])) {
                return false;
            }
        }
        return true;
    }

    boolean is(int token, String expected) {
        return first(token) == expected.charAt(0)
                && end(token) - start(token) == expected.length()
                && text.startsWith(expected, start(token));
    }

    boolean isWord(int token) {
        return isWordPart(first(token));
    }

    /** True for a template without substitutions too. */
    boolean isString(int token) {
        char quote = first(token);
        return (quote == '"' || quote == '\'' || quote == '`')
                && end(token) - start(token) > 1
                && chars[end(token) - 1] == quote;
    }

    boolean isTopLevel(int token) {
        return topLevel.get(token);
    }

    /** The token as written, but a string without its quotes. */
    String value(int token) {
        int quotes = isString(token) ? 1 : 0;
        return text.substring(start(token) + quotes, end(token) - quotes);
    }

    /** Reads one token or comment, and returns its end. */
    private int read(int at) {
        char c = chars[at];
        if (c == '/' && text.startsWith("/*", at)) {
            int close = text.indexOf("*/", at + 2);
            return close < 0 ? chars.length : close + 2;
        } else if ((c == '/' && text.startsWith("//", at)) || (at == 0 && text.startsWith("#!"))) {
            int newline = text.indexOf('\n', at);
            return newline < 0 ? chars.length : newline;
        } else if (c > 127 && !isWordPart(c)) {
            return at + 1;
        }
        if (open.isEmpty()) {
            topLevel.set(count);
        }
        int end = switch (c) {
            case '"', '\'' -> stringEnd(at);
            case '`' -> templateEnd(at);
            case '/' -> expressionCanStart() ? regexEnd(at) : at + 1;
            case '.' -> text.startsWith("...", at) ? at + 3 : at + 1;
            case '+', '-' -> at + 1 < chars.length && chars[at + 1] == c ? at + 2 : at + 1;
            case '(', '[', '{' -> {
                open.push(count);
                yield at + 1;
            }
            case ')', ']', '}' -> {
                lastClosed = open.isEmpty() ? -1 : open.pop();
                yield first(lastClosed) == '`' || first(lastClosed) == '}' ? templateEnd(at) : at + 1;
            }
            default -> wordEnd(at);
        };
        if (2 * count == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * count] = at;
        bounds[2 * count++ + 1] = end;
        return end;
    }

    /** Tells a regular expression from a division, by the token before the slash. */
    private boolean expressionCanStart() {
        int last = count - 1;
        if (isWord(last)) {
            return BEFORE_EXPRESSION.contains(value(last)) && !is(last - 1, ".");
        }
        return switch (first(last)) {
            case ')' -> isWord(lastClosed - 1) && BEFORE_CONDITION.contains(value(lastClosed - 1));
            case ']', '"', '\'' -> false;
            case '`', '}' -> chars[end(last) - 1] != '`';
            case '+', '-', '/' -> end(last) - start(last) == 1;
            default -> true;
        };
    }

    private int wordEnd(int start) {
        int at = start + 1;
        boolean isWord = isWordPart(chars[start]);
        while (isWord && at < chars.length && isWordPart(chars[at])) {
            at++;
        }
        return at;
    }

    private int stringEnd(int start) {
        int at = start + 1;
        while (at < chars.length && chars[at] != chars[start] && chars[at] != '\n') {
            at += chars[at] != '\\' ? 1 : text.startsWith("\r\n", at + 1) ? 3 : 2;
        }
        return Math.min(at + 1, chars.length);
    }

    /** The end of the template, or the start of its next substitution. */
    private int templateEnd(int start) {
        for (int at = start + 1; at < chars.length; at += chars[at] == '\\' ? 2 : 1) {
            if (chars[at] == '`') {
                return at + 1;
            } else if (chars[at] == '$' && text.startsWith("${", at)) {
                open.push(count);
                return at + 2;
            }
        }
        return chars.length;
    }

    private int regexEnd(int start) {
        boolean inClass = false;
        for (int at = start + 1; at < chars.length && chars[at] != '\n'; at += chars[at] == '\\' ? 2 : 1) {
            if (chars[at] == '/' && !inClass) {
                return at + 1;
            }
            inClass = chars[at] == '[' || (inClass && chars[at] != ']');
        }
        return start + 1;
    }

    private static boolean isWordPart(char c) {
        return (c >= 'a' && c <= 'z') || c == '_' || c == '$' || c == '#' || (c >= '0' && Character.isLetterOrDigit(c));
    }
}
