package dev.stemcall.host.backend;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where a game's files are. The paths are absolute.
 *
 * @param root the folder that has {@code node_modules/} and {@code lib/}; no import reads anything outside it
 * @param scripts the scripts folder, which is the root or is below it
 */
public record ProjectFolders(Path root, Path scripts, CompileCache cache) {
    /** The root is the working directory if the scripts are in it, and otherwise the folder above the scripts. */
    public static ProjectFolders of(Path scripts, Path workingDirectory) {
        Path folder = scripts.toAbsolutePath().normalize();
        Path working = workingDirectory.toAbsolutePath().normalize();
        // A service often starts in "/", which is nobody's project.
        boolean inside = folder.startsWith(working) && working.getParent() != null;
        Path root = inside ? working : Objects.requireNonNullElse(folder.getParent(), folder);
        return new ProjectFolders(root, folder, CompileCache.in(working.resolve(".stemcall/cache")));
    }

    /** The jars in {@code lib/}, by name. */
    public List<Path> jars() throws IOException {
        Path lib = root.resolve("lib");
        try (Stream<Path> files = Files.isDirectory(lib) ? Files.list(lib) : Stream.empty()) {
            return files.filter(file -> file.getFileName().toString().matches("[^.].*\\.jar"))
                    .sorted()
                    .toList();
        }
    }

    public ProjectFolders withoutCache() {
        return new ProjectFolders(root, scripts, CompileCache.NONE);
    }
}
