package dev.stemcall.host.embedding;

import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Section;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one script file holds, in Java: tags, and the handlers that they ask for. Immutable; each method gives a new one. */
public final class JavaNamespace {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final SourceFile tags;
    private final List<Entry> entries;

    /** Only an admin handler has parameter names of its own; the others take theirs from the tag or the hook. */
    record Entry(Section section, String name, List<String> adminParameters, JavaHandler handler) {}

    private JavaNamespace(SourceFile tags, List<Entry> entries) {
        this.tags = tags;
        this.entries = entries;
    }

    /** Takes tags as a script has them. Errors name their place as {@code <java>/Name:line}, counting within this text. */
    public static JavaNamespace of(String name, String tags) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "a namespace's name is made of letters, digits and underscores, unlike \"" + name + "\"");
        }
        return new JavaNamespace(new SourceFile(JavaBackend.FOLDER + name, tags), List.of());
    }

    /** Handles a {@code Server} call or request. */
    public JavaNamespace server(String name, JavaHandler handler) {
        return with(new Entry(Section.SERVER, name, List.of(), handler));
    }

    /** Handles a {@code Node} or an {@code All} call. */
    public JavaNamespace node(String name, JavaHandler handler) {
        return with(new Entry(Section.NODE, name, List.of(), handler));
    }

    /** Guards a relayed call, which is forwarded if the handler answers true. */
    public JavaNamespace relay(String name, JavaHandler handler) {
        return with(new Entry(Section.RELAY, name, List.of(), handler));
    }

    /** Handles an {@code Http} route. The answer is a map with any of {@code status}, {@code headers} and {@code body}. */
    public JavaNamespace http(String name, JavaHandler handler) {
        return with(new Entry(Section.HTTP, name, List.of(), handler));
    }

    public JavaNamespace timer(String name, JavaHandler handler) {
        return with(new Entry(Section.TIMERS, name, List.of(), handler));
    }

    /** Handles {@code stemcall admin} and {@code Server.admin}. Each parameter is a string. */
    public JavaNamespace admin(String name, List<String> parameters, JavaHandler handler) {
        return with(new Entry(Section.ADMIN, name, List.copyOf(parameters), handler));
    }

    public JavaNamespace on(Hook hook, JavaHandler handler) {
        if (hook.signature().section() != Section.ON) {
            throw new IllegalArgumentException(hook + " is a hook of clients, and Java handlers run only in the host");
        }
        return with(new Entry(Section.ON, hook.signature().name(), List.of(), handler));
    }

    SourceFile tags() {
        return tags;
    }

    List<Entry> entries() {
        return entries;
    }

    private JavaNamespace with(Entry entry) {
        return new JavaNamespace(
                tags, Stream.concat(entries.stream(), Stream.of(entry)).toList());
    }
}
