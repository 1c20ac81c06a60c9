package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.BuiltInTypes;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** The names that a declaration may not take, and the wording of names in messages. */
final class Names {
    /** What scripts see without an import, and what generated code can't do without. */
    private static final Set<String> API = words("Host Player Area Entity Refusal Failure Audience GameObject"
            + " ServerRemoteCall ClientRemoteCall NodeRemoteCall AdminRemoteCall RelayGuard On OnTimer OnClient"
            + " Object String List Map Promise def var");

    private static final Set<String> MEMBERS =
            words("id kind family name isLocal account roles areas online nearby kick"
                    + " players entities add remove spawn destroy area owner alive moveTo except relay"
                    + " ClientCall PlayerClientCall ServerCall NodeCall AllCall"
                    + " class metaClass constructor __proto__ then toString toJSON");

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.:/-]+");
    private static final int MAX_QUOTED_CHARS = 40;

    private Names() {}

    static Set<String> words(String words) {
        return Set.of(words.split(" "));
    }

    static boolean reservedForType(String name) {
        return BuiltInTypes.BY_NAME.containsKey(name) || API.contains(name) || SourceVersion.isKeyword(name);
    }

    static boolean reservedForProperty(String name) {
        return MEMBERS.contains(name);
    }

    static boolean isWord(String text) {
        return WORD.matcher(text).matches();
    }

    /** A user's text, made short and printable. */
    static String quote(String text) {
        String head = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return "`"
                + Pattern.compile("\\p{C}")
                        .matcher(head)
                        .replaceAll(c -> "U+%04X".formatted(c.group().codePointAt(0)))
                + "`";
    }

    /** A question that offers the known name which this one seems to mean, or else the given fix. */
    static String suggest(String name, Collection<String> known, String otherwise) {
        return known.stream()
                .filter(candidate -> oneSlipApart(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT)))
                .min(Comparator.comparing(candidate -> !candidate.equalsIgnoreCase(name)))
                .map(candidate -> "did you mean " + candidate + "?")
                .orElse(otherwise);
    }

    /** Whether the two differ in one run of at most two letters, and agree in more than they differ. */
    private static boolean oneSlipApart(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int same = 0;
        while (same < shorter && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        for (int back = 1; same < shorter && a.charAt(a.length() - back) == b.charAt(b.length() - back); back++) {
            same++;
        }
        return Math.max(a.length(), b.length()) - same <= Math.min(2, (same + 1) / 2);
    }
}
