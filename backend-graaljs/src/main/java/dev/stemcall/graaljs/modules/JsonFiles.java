package dev.stemcall.graaljs.modules;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.StreamSupport;

/** The JSON files of a scripts folder. Each is read once, so that every node gets the same. Any thread. */
final class JsonFiles {
    private final Path scripts;
    private final Map<String, Optional<String>> texts = new ConcurrentHashMap<>();

    JsonFiles(Path scripts) {
        this.scripts = scripts;
    }

    Optional<String> text(String path) {
        return path.endsWith(".json") ? texts.computeIfAbsent(path, this::read) : Optional.empty();
    }

    /** A link is followed only as far as it stays in the folder and clear of hidden names. */
    private Optional<String> read(String path) {
        if (!Files.isRegularFile(scripts.resolve(path))) {
            return Optional.empty();
        }
        try {
            Path folder = scripts.toRealPath();
            Path file = folder.resolve(path).toRealPath();
            boolean allowed = file.startsWith(folder)
                    && file.toString().endsWith(".json")
                    && StreamSupport.stream(folder.relativize(file).spliterator(), false)
                            .noneMatch(name -> name.toString().startsWith("."));
            return allowed ? Optional.of(Files.readString(file).replaceFirst("^\uFEFF", "")) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
