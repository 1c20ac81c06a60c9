package dev.stemcall.graaljs;

import dev.stemcall.contract.generate.Templates;
import dev.stemcall.graaljs.modules.ModuleGraph;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.io.FileSystem;

/**
 * All that a context can import: a {@link ModuleGraph}, and the runtime. The paths are
 * only names, and none is looked up on disk.
 */
final class ModuleFileSystem implements FileSystem {

    private static final Map<String, String> RUNTIME_TEXTS = new ConcurrentHashMap<>();

    private final ModuleGraph files;
    private boolean runtimeHidden;

    ModuleFileSystem(ModuleGraph files) {
        this.files = files;
    }

    /** From now on, only the public modules of the runtime can be imported. */
    void hideRuntime() {
        runtimeHidden = true;
    }

    private String text(Path path) throws IOException {
        String name = path.normalize().toString().replace(File.separatorChar, '/');
        if (name.startsWith(ModuleGraph.RUNTIME)) {
            if (runtimeHidden && !ModuleGraph.BUILT_IN.containsValue(name)) {
                // Reported as missing, it would still be found among the modules that have been loaded.
                throw new SecurityException(name + " can't be imported by scripts");
            }
            return RUNTIME_TEXTS.computeIfAbsent(
                    name.substring(ModuleGraph.RUNTIME.length()),
                    file -> Templates.text(ModuleFileSystem.class, "runtime/" + file));
        }
        try {
            return files.text(name).orElseThrow(() -> new NoSuchFileException(name));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public Path parsePath(String path) {
        return Path.of(ModuleGraph.BUILT_IN.getOrDefault(path, path));
    }

    @Override
    public Path parsePath(URI uri) {
        return Path.of("/", uri.getScheme(), uri.getSchemeSpecificPart());
    }

    @Override
    public Path toAbsolutePath(Path path) {
        return Path.of("/").resolve(path);
    }

    @Override
    public Path toRealPath(Path path, LinkOption... options) throws IOException {
        text(path);
        return path.normalize();
    }

    @Override
    public void checkAccess(Path path, Set<? extends AccessMode> modes, LinkOption... options) throws IOException {
        text(path);
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return new TextChannel(text(path));
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) throws IOException {
        text(path);
        return Map.of("isRegularFile", true, "isDirectory", false, "isSymbolicLink", false);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter) {
        throw new SecurityException("scripts can't access files");
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) {
        throw new SecurityException("scripts can't access files");
    }

    @Override
    public void delete(Path path) {
        throw new SecurityException("scripts can't access files");
    }
}
