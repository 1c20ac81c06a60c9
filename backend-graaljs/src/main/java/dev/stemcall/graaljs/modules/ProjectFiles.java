package dev.stemcall.graaljs.modules;

import dev.stemcall.contract.source.ScriptFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The files on disk that imports may read: those of packages inside the project. Belongs to the thread that compiles. */
final class ProjectFiles {
    static final String NODE_MODULES = "node_modules";

    private final Path root;
    private final Map<Path, Optional<PackageJson>> manifests = new HashMap<>();

    /** The real folders of the packages found so far. A workspace links to some that are outside any node_modules. */
    private final Set<Path> packages = new HashSet<>();

    ProjectFiles(Path project) {
        try {
            root = project.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path root() {
        return root;
    }

    /** The path below the project, with forward slashes. */
    String nameOf(Path file) {
        return root.relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** The real folder of the nearest package of this name, looking from a folder up to the project's. */
    Optional<Path> findPackage(String name, Path from) throws ImportFailed {
        for (Path folder = from; folder != null && folder.startsWith(root); folder = folder.getParent()) {
            Path candidate = folder.resolve(NODE_MODULES).resolve(name);
            if (Files.isDirectory(candidate)) {
                Path real = realPath(candidate);
                packages.add(real);
                return Optional.of(real);
            }
        }
        return Optional.empty();
    }

    /** The real path of a package's file, if there is such a file. */
    Optional<Path> findFile(Path file) throws ImportFailed {
        if (!isInPackage(file) || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        Path real = realPath(file);
        if (!isInPackage(real)) {
            throw new ImportFailed("is a link to a file that is in no package, which an import can't read");
        }
        return Optional.of(real);
    }

    boolean isInPackage(Path file) {
        return file.startsWith(root)
                && (("/" + nameOf(file) + "/").contains("/" + NODE_MODULES + "/")
                        || packages.stream().anyMatch(file::startsWith));
    }

    /** The nearest package.json, from a folder up to its package's or the project's. */
    Optional<PackageJson> scopeOf(Path from) throws ImportFailed {
        for (Path folder = from;
                folder != null && folder.startsWith(root) && !folder.endsWith(NODE_MODULES);
                folder = folder.getParent()) {
            Optional<PackageJson> manifest = manifestIn(folder);
            if (manifest.isPresent()) {
                return manifest;
            }
        }
        return Optional.empty();
    }

    Optional<PackageJson> manifestIn(Path folder) throws ImportFailed {
        Optional<PackageJson> manifest = manifests.get(folder);
        if (manifest == null) {
            Path file = folder.resolve("package.json");
            try {
                manifest = Files.isRegularFile(file)
                        ? Optional.of(
                                new PackageJson(folder, JsonMapper.shared().readTree(read(realPath(file)))))
                        : Optional.empty();
            } catch (JacksonException e) {
                throw new ImportFailed("can't be loaded, because " + nameOf(file) + " is not valid JSON");
            }
            manifests.put(folder, manifest);
        }
        return manifest;
    }

    String read(Path file) throws ImportFailed {
        try {
            if (Files.size(file) > ScriptFolder.MAX_FILE_BYTES) {
                throw new ImportFailed("can't be loaded, because " + nameOf(file) + " is larger than "
                        + (ScriptFolder.MAX_FILE_BYTES >> 20) + " MiB");
            }
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw new ImportFailed("can't be read: " + e);
        }
    }

    private Path realPath(Path path) throws ImportFailed {
        try {
            Path real = path.toRealPath();
            if (!real.startsWith(root)) {
                throw new ImportFailed("is outside the project, because " + nameOf(path)
                        + " follows a link; install a copy of the package in the project");
            }
            return real;
        } catch (IOException e) {
            throw new ImportFailed("can't be read: " + e);
        }
    }
}
