package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.types.TypeSources;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.control.ClassNodeResolver;
import org.codehaus.groovy.control.CompilationUnit;
import org.codehaus.groovy.control.Phases;
import org.jspecify.annotations.Nullable;

/** The generated types of one contract, compiled, and loaded for the compiler to look at. Immutable. */
final class CompiledTypes {
    final Map<String, String> sources;
    final Map<String, byte[]> classes = new HashMap<>();
    final BytesLoader loader;

    CompiledTypes(Map<String, String> sources, ClassLoader libraries) {
        this.loader = new BytesLoader("types", classes, libraries);
        this.sources = sources;
        CompilationUnit unit =
                CompilerSettings.create(CompilerSettings.configuration(), CompiledTypes.class.getClassLoader());
        sources.forEach(unit::addSource);
        unit.compile(Phases.CONVERSION);
        ApiBodies bodies = new ApiBodies(unit);
        unit.compile(Phases.CLASS_GENERATION);
        unit.getClasses().forEach(compiled -> classes.put(compiled.getName(), bodies.implement(compiled.getBytes())));
    }

    /**
     * Imports the types one by one. Groovy's default imports would otherwise win, and a declared {@code Currency} or
     * {@code Character} would mean the JDK's.
     */
    void importInto(ModuleNode module, boolean test) {
        Map<String, Class<?>> types = new TreeMap<>();
        classes.keySet().stream().filter(name -> !name.contains(".")).forEach(name -> types.put(name, load(name)));
        if (test) {
            List.of("Game", "Test").forEach(name -> types.put(name, load(TypeSources.TEST_PACKAGE + name)));
        }
        types.forEach((alias, type) -> {
            if (module.getImport(alias) == null) {
                module.addImport(alias, ClassHelper.make(type));
            }
        });
        for (String method : List.of("println", "print", "printf")) {
            if (!module.getStaticImports().containsKey(method)) {
                module.addStaticImport(ClassHelper.make(load("Host")), method, method);
            }
        }
    }

    /** Finds the API's other types when nothing else has their name, so that a new one never takes a name from a script. */
    ClassNodeResolver lastResort() {
        return new ClassNodeResolver() {
            @Override
            public @Nullable LookupResult findClassNode(String name, CompilationUnit unit) {
                LookupResult found = super.findClassNode(name, unit);
                return found == null && classes.containsKey(TypeSources.API_PACKAGE + name)
                        ? new LookupResult(null, ClassHelper.make(load(TypeSources.API_PACKAGE + name)))
                        : found;
            }
        };
    }

    /** The compiler's private cache of the classes that it has seen would keep these until memory ran short. */
    void release() {
        loader.release();
        try {
            Field cache = Class.forName(ClassHelper.class.getName() + "$ClassHelperCache")
                    .getDeclaredField("classCache");
            cache.setAccessible(true);
            ((Map<?, ?>) cache.get(null))
                    .keySet()
                    .removeIf(seen -> seen instanceof Class<?> type && loader.equals(type.getClassLoader()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private Class<?> load(String name) {
        try {
            return loader.loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new LinkageError(name, e);
        }
    }
}
