package dev.stemcall.graaljs.modules;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Finds the file that an import means, by the rules that bundlers share. Belongs to the thread that compiles. */
final class Resolver {
    private static final List<String> EXTENSIONS = List.of(".js", ".mjs", ".cjs", ".json", ".ts", ".mts");

    /** TypeScript lets an import name the file that tsc would write. */
    private static final Map<String, String> SOURCE_EXTENSIONS = Map.of(".js", ".ts", ".mjs", ".mts");

    private static final Pattern PACKAGE = Pattern.compile("((?:@[\\w.~-]+/)?[\\w~-][\\w.~-]*)(/.*)?");
    private static final Pattern NODE_MODULE = Pattern.compile("node:.*|(?:assert|async_hooks|buffer|child_process"
            + "|cluster|console|constants|crypto|dgram|diagnostics_channel|dns|domain|events|fs|http|http2|https"
            + "|inspector|module|net|os|path|perf_hooks|process|punycode|querystring|readline|repl|stream"
            + "|string_decoder|timers|tls|tty|url|util|v8|vm|wasi|worker_threads|zlib)(?:/.*)?");

    /** What an import means. */
    sealed interface Target {}

    /** A file of the scripts folder, by its path there. */
    record Script(String path) implements Target {}

    /** A file of a package, by its real path. */
    record PackageFile(Path file) implements Target {}

    /** A module that a package's {@code browser} field turns off. */
    record Disabled() implements Target {}

    private final ProjectFiles files;
    private final Path scripts;
    private final Predicate<String> isScript;

    /** {@code isScript} says whether a path below the folder {@code scripts} can be imported. */
    Resolver(ProjectFiles files, Path scripts, Predicate<String> isScript) {
        this.files = files;
        this.scripts = scripts;
        this.isScript = isScript;
    }

    Target resolve(String specifier, Target importer, boolean require) throws ImportFailed {
        try {
            return importer instanceof Script script
                    ? new Request(true, require).resolve(specifier, scripts.resolve(script.path()))
                    : new Request(false, require).resolve(specifier, ((PackageFile) importer).file());
        } catch (InvalidPathException e) {
            throw new ImportFailed("is not a valid path");
        }
    }

    private static boolean isRelative(String specifier) {
        return (specifier + "/").startsWith("./") || (specifier + "/").startsWith("../");
    }

    /** The files that a path may mean, best first. */
    private static List<Path> candidates(Path path) {
        String name = path.toString();
        List<String> names = new ArrayList<>();
        EXTENSIONS.stream().filter(name::endsWith).forEach(_ -> names.add(name));
        SOURCE_EXTENSIONS.forEach((written, source) -> {
            if (name.endsWith(written)) {
                names.add(name.substring(0, name.length() - written.length()) + source);
            }
        });
        EXTENSIONS.forEach(extension -> names.add(name + extension));
        return names.stream().map(Path::of).toList();
    }

    /** One import. */
    private final class Request {
        private final boolean fromScript;
        private final boolean require;

        Request(boolean fromScript, boolean require) {
            this.fromScript = fromScript;
            this.require = require;
        }

        Target resolve(String specifier, Path importer) throws ImportFailed {
            Path folder = Objects.requireNonNull(importer.getParent());
            if (isRelative(specifier)) {
                return relative(specifier, folder);
            }
            Optional<PackageJson> scope =
                    fromScript && !specifier.startsWith("#") ? Optional.empty() : files.scopeOf(folder);
            if (specifier.startsWith("#")) {
                String target = scope.flatMap(manifest -> manifest.imported(specifier, require))
                        .orElseThrow(
                                () -> new ImportFailed("is not among the \"imports\" of the nearest package.json"));
                return fromManifest(target, scope.orElseThrow());
            } else if (scope.isPresent()) {
                JsonNode replacement = scope.get().json().path("browser").path(specifier);
                if (!replacement.isMissingNode()) {
                    return replacement.isString()
                            ? fromManifest(replacement.stringValue(), scope.get())
                            : new Disabled();
                }
            }
            return inPackage(specifier, folder);
        }

        private Target fromManifest(String target, PackageJson manifest) throws ImportFailed {
            return isRelative(target) ? relative(target, manifest.folder()) : inPackage(target, manifest.folder());
        }

        private Target relative(String specifier, Path folder) throws ImportFailed {
            Path path = folder.resolve(specifier).normalize();
            boolean namesFolder = specifier.endsWith("/") || specifier.endsWith(".");
            Optional<Target> found = namesFolder ? inFolder(path) : fileOrFolder(path);
            if (found.isPresent()) {
                return forBrowser(found.get());
            } else if (!fromScript) {
                throw new ImportFailed("can't be found: it is no JavaScript or JSON file of a package");
            }
            throw new ImportFailed("can't be found: a relative import names a script or a JSON file in the scripts"
                    + " folder, such as \"./rules.js\"");
        }

        private Target inPackage(String specifier, Path from) throws ImportFailed {
            Matcher parts = PACKAGE.matcher(specifier);
            Optional<Path> folder = parts.matches() ? files.findPackage(parts.group(1), from) : Optional.empty();
            if (folder.isEmpty()) {
                throw new ImportFailed(
                        NODE_MODULE.matcher(specifier).matches()
                                ? "is part of Node, and scripts don't run on Node; use a package that works in a browser"
                                : parts.matches()
                                        ? "is not installed; run `npm install " + parts.group(1) + "` in "
                                                + files.root()
                                        : "can't be found: it is neither a package's name nor a relative path");
            }
            String subpath = "." + Objects.requireNonNullElse(parts.group(2), "");
            Optional<PackageJson> manifest = files.manifestIn(folder.get()).filter(PackageJson::hasExports);
            Optional<Target> found;
            if (manifest.isPresent()) {
                String target = manifest.get()
                        .exported(subpath, require)
                        .orElseThrow(() -> new ImportFailed(
                                "is not among the \"exports\" that " + parts.group(1) + " has for a web worker"));
                found = file(folder.get().resolve(target).normalize());
            } else {
                found = subpath.equals(".")
                        ? inFolder(folder.get())
                        : fileOrFolder(folder.get().resolve(subpath).normalize());
            }
            return forBrowser(found.orElseThrow(() ->
                    new ImportFailed("can't be found: " + parts.group(1) + " has no such JavaScript or JSON file")));
        }

        private Optional<Target> fileOrFolder(Path path) throws ImportFailed {
            Optional<Target> file = file(path);
            return file.isPresent() ? file : inFolder(path);
        }

        private Optional<Target> inFolder(Path folder) throws ImportFailed {
            Optional<PackageJson> manifest = files.isInPackage(folder) ? files.manifestIn(folder) : Optional.empty();
            for (String main : manifest.map(json -> json.mainFiles(require)).orElse(List.of())) {
                for (Path path :
                        List.of(folder.resolve(main), folder.resolve(main).resolve("index"))) {
                    Optional<Target> file = file(path.normalize());
                    if (file.isPresent()) {
                        return file;
                    }
                }
            }
            return file(folder.resolve("index"));
        }

        private Optional<Target> file(Path path) throws ImportFailed {
            for (Path candidate : candidates(path)) {
                if (fromScript && candidate.startsWith(scripts)) {
                    String name = scripts.relativize(candidate).toString().replace(File.separatorChar, '/');
                    if (!name.contains(ProjectFiles.NODE_MODULES + "/") && isScript.test(name)) {
                        return Optional.of(new Script(name));
                    }
                }
                Optional<Path> file = files.findFile(candidate);
                if (file.isPresent()) {
                    return Optional.of(new PackageFile(file.get()));
                }
            }
            return Optional.empty();
        }

        /** The file that the package's {@code browser} field puts in this one's place. */
        private Target forBrowser(Target target) throws ImportFailed {
            if (!(target instanceof PackageFile(Path file))) {
                return target;
            }
            PackageJson scope =
                    files.scopeOf(Objects.requireNonNull(file.getParent())).orElse(null);
            if (scope == null) {
                return target;
            }
            for (Map.Entry<String, JsonNode> entry : scope.browserReplacements()) {
                boolean isPath = entry.getKey().contains("/") || entry.getKey().contains(".");
                if (isPath
                        && candidates(scope.folder().resolve(entry.getKey()).normalize())
                                .contains(file)) {
                    return entry.getValue().isString()
                            ? fileOrFolder(scope.folder()
                                            .resolve(entry.getValue().stringValue())
                                            .normalize())
                                    .orElse(target)
                            : new Disabled();
                }
            }
            return target;
        }
    }
}
