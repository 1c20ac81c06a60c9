package dev.stemcall.graaljs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parameters of a function as it is written. Its {@code length} is not enough, because that stops at the first default.
 *
 * @param rest whether the last one is a rest parameter
 */
record ParameterList(int count, boolean rest) {
    /** A comment, a string, a regular expression where a value may start, or else a word or one sign. */
    private static final Pattern TOKEN = Pattern.compile("(?<comment>//.*+|/\\*(?s:.*?)\\*/)"
            + "|\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|'(?:[^'\\\\]++|\\\\(?s:.))*+'|`(?:[^`\\\\]++|\\\\(?s:.))*+`"
            + "|(?<=[=(,:\\[!&|?]\\s{0,9})/(?:[^/\\\\\\[\\n]++|\\\\.|\\[(?:[^\\]\\\\]++|\\\\.)*+])++/"
            + "|=>|\\.\\.\\.|\\w++|\\S");

    static ParameterList of(String source) {
        Matcher tokens = TOKEN.matcher(source);
        int depth = 0;
        int count = 0;
        boolean inList = false;
        boolean atStart = false;
        while (tokens.find()) {
            String token = tokens.group();
            if (tokens.group("comment") != null) {
                continue;
            } else if (depth == 0 && token.equals("=>")) {
                return new ParameterList(1, false);
            } else if (inList && depth == 1 && token.equals(")")) {
                break;
            } else if (atStart && token.equals("...")) {
                return new ParameterList(count + 1, true);
            } else if (atStart) {
                count++;
            }
            inList |= depth == 0 && token.equals("(");
            atStart = inList && (depth == 0 || (depth == 1 && token.equals(",")));
            depth += switch (token) {
                case "(", "[", "{" -> 1;
                case ")", "]", "}" -> -1;
                default -> 0;
            };
        }
        return new ParameterList(count, false);
    }
}
