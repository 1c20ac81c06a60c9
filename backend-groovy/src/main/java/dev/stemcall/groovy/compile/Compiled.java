package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Section;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A folder of scripts, ready to load.
 *
 * @param classes the bytes of the generated classes and the user's, by name
 * @param declared the user's top-level classes and any other with handlers, in path and line order
 * @param paths the user's files
 * @param libraries has Stemcall's classes, and those of the project's jars
 */
public record Compiled(
        Map<String, byte[]> classes, List<ScriptClass> declared, Set<String> paths, ClassLoader libraries) {
    /** A class of the user's. It is a namespace if it has handlers. */
    public record ScriptClass(String name, String simpleName, Origin origin, List<HandlerMethod> handlers) {}

    /**
     * A method that is marked for a section.
     *
     * @param owner the class that declares it
     * @param descriptor as in a class file, which tells it from its overloads
     */
    public record HandlerMethod(Section section, String owner, String name, String descriptor, Origin origin) {}
}
