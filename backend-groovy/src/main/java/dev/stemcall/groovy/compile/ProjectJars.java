package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.host.backend.CompileCache;
import dev.stemcall.host.backend.ProjectFolders;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;

/**
 * The jars in a project's {@code lib/}. All nodes share their classes, and so do reloads until a jar changes. Immutable.
 *
 * @param stamps one for each jar, which changes with it
 * @param loader asks Stemcall's own class loader first
 */
record ProjectJars(List<String> stamps, ClassLoader loader) {
    static final ProjectJars NONE = new ProjectJars(List.of(), ProjectJars.class.getClassLoader());

    /** The jars that the project has now, which are these if none has changed. */
    ProjectJars refresh(ProjectFolders project, Problems problems) {
        try {
            List<Path> jars = project.jars();
            List<String> now = jars.stream().map(CompileCache::stamp).toList();
            if (now.equals(stamps)) {
                return this;
            }
            List<URL> urls = new ArrayList<>();
            for (Path jar : jars) {
                // A class loader would pass over a damaged jar in silence.
                try (JarFile _ = new JarFile(jar.toFile())) {
                    urls.add(jar.toUri().toURL());
                } catch (IOException e) {
                    throw new IOException(jar.getFileName() + " is not a readable jar: " + e.getMessage(), e);
                }
            }
            return new ProjectJars(now, new URLClassLoader("lib", urls.toArray(URL[]::new), NONE.loader));
        } catch (IOException e) {
            problems.add(Origin.NONE, project.root().resolve("lib") + ": " + e.getMessage());
            return NONE;
        }
    }
}
