package dev.stemcall.integration.services;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives a project its own copies of packages from the checkout's node_modules, since imports can't follow a link out. */
public final class NpmPackages {
    private static final Pattern DEPENDENCIES = Pattern.compile("\"dependencies\":\\s*\\{([^}]*)}");
    private static final Pattern NAME = Pattern.compile("\"([^\"]+)\":");

    private NpmPackages() {}

    /** Copies these packages, and those that they depend on. */
    public static void install(Path checkout, Path project, String... names) throws IOException {
        for (String name : names) {
            Path from = checkout.resolve("node_modules").resolve(name);
            Path to = project.resolve("node_modules").resolve(name);
            if (!Files.isDirectory(from)) {
                Programs.missing(name + " is not installed: run npm ci");
            } else if (!Files.exists(to)) {
                copy(from, to);
                Matcher dependencies = DEPENDENCIES.matcher(Files.readString(from.resolve("package.json")));
                String listed = dependencies.find() ? dependencies.group(1) : "";
                install(
                        checkout,
                        project,
                        NAME.matcher(listed)
                                .results()
                                .map(found -> found.group(1))
                                .toArray(String[]::new));
            }
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file :
                    files.filter(file -> !file.toString().endsWith(".map")).toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}
