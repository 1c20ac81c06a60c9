package dev.stemcall.host.api.model;

import dev.stemcall.contract.generate.Templates;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Doc comments and parameter names, which class files lack. The API's sources are packaged beside its classes, and are
 * read only for editor types and for error messages.
 */
final class SourceComments {
    /** What the source says about one method. */
    record Described(String doc, List<String> parameterNames) {}

    private static final Pattern ANNOTATION = Pattern.compile("@[A-Z][\\w.]*(\\([^)]*\\))?");
    private static final Pattern TYPE_ARGUMENTS = Pattern.compile("<[^()]*?>+(?= )");
    private static final Map<Class<?>, String> SOURCES = new ConcurrentHashMap<>();

    private SourceComments() {}

    static String ofType(Class<?> type) {
        return clean(typeComment(type).split("@param", 2)[0]);
    }

    static Described ofMethod(Method method) {
        String source = source(method.getDeclaringClass());
        List<String> wanted =
                Stream.of(method.getParameterTypes()).map(Class::getSimpleName).toList();
        Matcher found = Pattern.compile("(?<!return) " + method.getName() + "\\(([^)]*)\\) *[;{]")
                .matcher(source);
        for (int from = declaration(method.getDeclaringClass()); found.find(from); from = found.end()) {
            List<String[]> parameters = Stream.of(TYPE_ARGUMENTS
                            .matcher(found.group(1))
                            .replaceAll("")
                            .split(","))
                    .filter(parameter -> !parameter.isBlank())
                    .map(parameter -> parameter.replace("...", "[]").strip().split("\\s+"))
                    .toList();
            if (parameters.stream()
                    .map(words -> words[0].replaceAll(".*\\.", ""))
                    .toList()
                    .equals(wanted)) {
                return new Described(
                        clean(commentBefore(source, found.start()).split("@param|@return", 2)[0]),
                        parameters.stream()
                                .map(words -> words[words.length - 1])
                                .toList());
            }
        }
        // A record's component is described in the record's own comment.
        Matcher component = Pattern.compile("(?s)@param " + method.getName() + " (.*?)(@param|$)")
                .matcher(typeComment(method.getDeclaringClass()));
        return new Described(component.find() ? clean(component.group(1)) : "", List.of());
    }

    private static String typeComment(Class<?> type) {
        return commentBefore(source(type), declaration(type));
    }

    private static int declaration(Class<?> type) {
        Matcher found = Pattern.compile("(interface|record) " + type.getSimpleName() + "\\b")
                .matcher(source(type));
        return found.find() ? found.start() : 0;
    }

    private static String commentBefore(String source, int position) {
        int end = source.lastIndexOf("*/", position);
        boolean adjacent = end >= 0 && source.substring(end, position).chars().noneMatch(c -> c == ';' || c == '{');
        return adjacent ? source.substring(source.lastIndexOf("/**", end) + 3, end) : "";
    }

    /** One line of Markdown. */
    private static String clean(String comment) {
        return comment.replaceAll("\\s*\n\\s*\\*?|<p>", " ")
                .replaceAll("\\{@(?:code|link)\\s+#?([^}]*)}", "`$1`")
                .replaceAll(" +", " ")
                .strip();
    }

    private static String source(Class<?> type) {
        return SOURCES.computeIfAbsent(
                type.getNestHost(),
                outer -> ANNOTATION
                        .matcher(Templates.text(outer, outer.getSimpleName() + ".java"))
                        .replaceAll(""));
    }
}
