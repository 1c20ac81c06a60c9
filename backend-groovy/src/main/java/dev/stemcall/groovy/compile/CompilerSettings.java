package dev.stemcall.groovy.compile;

import groovy.lang.GroovyClassLoader;
import java.util.Set;
import org.codehaus.groovy.control.CompilationUnit;
import org.codehaus.groovy.control.CompilerConfiguration;

/** The settings that every compilation shares. */
final class CompilerSettings {
    private CompilerSettings() {}

    static CompilerConfiguration configuration() {
        CompilerConfiguration configuration = new CompilerConfiguration();
        configuration.setTolerance(Integer.MAX_VALUE);
        configuration.setDisabledGlobalASTTransformations(Set.of("groovy.grape.GrabAnnotationTransformation"));
        // Loaded classes are remembered from one compilation to the next; class files would be read again.
        configuration.getOptimizationOptions().put("asmResolving", false);
        // A parallel parse reports the errors of one file only.
        configuration.getOptimizationOptions().put(CompilerConfiguration.PARALLEL_PARSE, false);
        return configuration;
    }

    static CompilationUnit create(CompilerConfiguration configuration, ClassLoader parent) {
        GroovyClassLoader loader = new GroovyClassLoader(parent, configuration);
        // A name that isn't found must not be looked for as a source file on the class path.
        loader.setResourceLoader(_ -> null);
        return new CompilationUnit(configuration, null, loader);
    }
}
