package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The tokens of one tag, and how far they have been read. It belongs to the thread that parses. */
final class Tag {
    /** A piece of a tag; it is {@code joined} if no space parts it from the one before. */
    record Token(String text, boolean joined) {}

    private static final int MAX_NAME_CHARS = 100;
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern NUMBER = Pattern.compile("([0-9]{1,30})|0[xX]([0-9a-fA-F]{1,30})");
    private static final Pattern DURATION = Pattern.compile("([0-9]{1,12})(ms|s|m)");
    private static final Pattern FRACTION = Pattern.compile("([0-9]{1,9}) \\. ([0-9]{1,9}) ?(ms|s|m)\\b");
    private static final Map<String, Long> UNIT_MILLIS = Map.of("ms", 1L, "s", 1000L, "m", 60_000L);

    private final Origin origin;
    private final List<Token> tokens;
    private final Problems problems;
    private final Set<String> given = new HashSet<>();
    private int next;
    private boolean faulty;

    Tag(Origin origin, List<Token> tokens, Problems problems) {
        this.origin = origin;
        this.tokens = tokens;
        this.problems = problems;
    }

    Origin origin() {
        return origin;
    }

    /** Notes a fault after which reading can go on. */
    void report(String message) {
        faulty = true;
        problems.add(origin, message);
    }

    boolean faulty() {
        return faulty;
    }

    /** Runs one stage of reading, and reports the fault that ends it. */
    void attempt(Runnable stage) {
        try {
            stage.run();
        } catch (BadTag e) {
            report(String.valueOf(e.getMessage()));
        }
    }

    boolean atEnd() {
        return next == tokens.size();
    }

    /** The next token, which is empty at the end. */
    String peek() {
        return atEnd() ? "" : tokens.get(next).text();
    }

    boolean accept(String token) {
        boolean found = peek().equals(token);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String token, String where) {
        if (!accept(token)) {
            throw expected("`" + token + "` " + where);
        }
    }

    void expectEnd() {
        if (!atEnd()) {
            throw expected("the end of the tag (a comment starts with //)");
        }
    }

    BadTag expected(String what) {
        return new BadTag("expected " + what + ", but " + (atEnd() ? "the tag ends" : "found " + Names.quote(peek())));
    }

    String name(String what) {
        String name = peek();
        if (!NAME.matcher(name).matches()) {
            boolean word = !name.isEmpty() && Character.isLetterOrDigit(name.codePointAt(0));
            throw expected(word ? what + " (ASCII letters, digits and _, not starting with a digit)" : what);
        }
        if (name.length() > MAX_NAME_CHARS) {
            throw new BadTag(Names.quote(name) + " is longer than " + MAX_NAME_CHARS + " characters; shorten it");
        }
        next++;
        return name;
    }

    /** The choice whose {@code toString} is the next token. */
    <T> T oneOf(String what, List<T> choices) {
        for (T choice : choices) {
            if (accept(String.valueOf(choice))) {
                return choice;
            }
        }
        throw expected(what + " (" + choices.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ")");
    }

    long number(String what, long min, long max) {
        boolean negative = accept("-");
        Matcher digits = NUMBER.matcher(peek());
        if (!digits.matches()) {
            throw expected("a whole number for " + what);
        }
        next++;
        BigInteger size =
                digits.group(1) != null ? new BigInteger(digits.group(1)) : new BigInteger(digits.group(2), 16);
        BigInteger value = negative ? size.negate() : size;
        if (value.bitLength() > 63 || value.longValue() < min || value.longValue() > max) {
            throw new BadTag(what + " is " + value + "; it must be from " + min + " to " + max);
        }
        return value.longValue();
    }

    long millis(String what) {
        boolean spaced = next + 1 < tokens.size()
                && UNIT_MILLIS.containsKey(tokens.get(next + 1).text());
        Matcher time = DURATION.matcher(spaced ? peek() + tokens.get(next + 1).text() : peek());
        if (!time.matches()) {
            refuseFraction(what);
            throw expected("a whole number and a unit for " + what + ", such as 50ms, 2s or 5m");
        }
        next += spaced ? 2 : 1;
        long millis = Long.parseLong(time.group(1)) * UNIT_MILLIS.getOrDefault(time.group(2), 1L);
        if (millis == 0 || millis > Integer.MAX_VALUE) {
            throw new BadTag(what + " is " + time.group() + "; it must be from 1ms to " + Integer.MAX_VALUE + "ms");
        }
        return millis;
    }

    private void refuseFraction(String what) {
        Matcher time = FRACTION.matcher(
                tokens.stream().skip(next).limit(4).map(Token::text).collect(Collectors.joining(" ")));
        if (time.lookingAt()) {
            long millis = Math.round(Double.parseDouble(time.group(1) + "." + time.group(2))
                    * UNIT_MILLIS.getOrDefault(time.group(3), 1L));
            throw new BadTag(what + " must be a whole number of its unit; write " + Math.max(1, millis) + "ms");
        }
    }

    /** A word, which may hold {@code - . : /}, or a quoted text in which a backslash escapes a quote or itself. */
    String text(String what) {
        String first = peek();
        if (first.startsWith("\"")) {
            next++;
            return unquote(first);
        }
        String word = joined(Names::isWord);
        if (word.isEmpty()) {
            throw expected(what + ", as a word or in double quotes");
        }
        return word;
    }

    /** Reads tokens as one text, until a space or a token that is not a {@code part}. */
    String joined(Predicate<String> part) {
        StringBuilder text = new StringBuilder();
        while (!atEnd() && (text.isEmpty() || tokens.get(next).joined()) && part.test(peek())) {
            text.append(tokens.get(next++).text());
        }
        return text.toString();
    }

    /** Reads options in any order, to the end of the tag. {@code reader} reads what follows each one's name. */
    void options(List<String> allowed, Consumer<String> reader) {
        while (!atEnd()) {
            String option = oneOf("an option", allowed);
            if (!given.add(option)) {
                report(option + " is given twice; keep one");
            }
            reader.accept(option);
        }
    }

    /** Whether {@link #options} has read this option. */
    boolean has(String option) {
        return given.contains(option);
    }

    private static String unquote(String quoted) {
        StringBuilder text = new StringBuilder();
        int at = 1;
        while (at < quoted.length()) {
            char c = quoted.charAt(at++);
            if (c == '"') {
                return text.toString();
            } else if (c == '\0') {
                throw new BadTag("a text can't hold NUL; remove it");
            } else if (c == '\\') {
                c = quoted.charAt(at++);
                if (c != '"' && c != '\\') {
                    throw new BadTag("a quoted text has only the escapes \\\" and \\\\; write a backslash twice");
                }
            }
            text.append(c);
        }
        throw new BadTag("a quoted text is not closed; add `\"` on the same line");
    }

    /** Reads {@code (item, item)}, which may be empty. */
    void list(String what, Runnable item) {
        list("(", ")", what, item);
    }

    void list(String open, String close, String what, Runnable item) {
        expect(open, "before the " + what);
        if (!accept(close)) {
            do {
                item.run();
            } while (accept(","));
            if (!accept(close)) {
                throw expected(
                        "`,` or `" + close + "` in the " + what + (atEnd() ? " (a final \\ continues a tag)" : ""));
            }
        }
    }
}
