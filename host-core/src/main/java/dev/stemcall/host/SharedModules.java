package dev.stemcall.host;

import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.CompileCache;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.loading.Backends;
import dev.stemcall.host.loading.LoadThreads;
import dev.stemcall.host.net.PublicFolder;
import dev.stemcall.host.net.Resource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The modules and JSON files of {@code scripts/shared/}, as a page imports them. Any thread but a node's may call, since
 * it reads files.
 */
final class SharedModules {
    static final String PREFIX = "/shared/";

    private final PublicFolder folder;
    private final CompileCache cache;
    private final Map<Path, Resource> byFile = new ConcurrentHashMap<>();

    SharedModules(ProjectFolders project) {
        this.folder = new PublicFolder(project.scripts().resolve("shared"));
        this.cache = project.cache();
    }

    /** As in a script, an import may name a TypeScript file with {@code .js}, or leave the extension out. */
    @Nullable
    Resource find(String path) {
        String name = path.substring(PREFIX.length());
        return Stream.of(name, name.replaceFirst("js$", "ts"), name + ".ts", name + ".js")
                .map(folder::locate)
                .filter(file -> file != null && Files.isRegularFile(file))
                .findFirst()
                .map(file -> byFile.computeIfAbsent(file, this::read))
                .orElse(null);
    }

    /** The scripts have been loaded again. */
    void clear() {
        byFile.clear();
    }

    private @Nullable Resource read(Path file) {
        String name = String.valueOf(file.getFileName());
        Backend backend = Backends.forFile(name).orElse(null);
        try {
            if (backend == null) {
                return name.endsWith(".json") ? Resource.text("application/json", Files.readString(file)) : null;
            }
            SourceFile source = new SourceFile("shared/" + name, Files.readString(file));
            return LoadThreads.call("compiler", () -> Optional.ofNullable(backend.browserModule(source, cache)))
                    .map(code -> Resource.text("text/javascript", code))
                    .orElse(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
