package dev.stemcall.host.backend;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compiled code on disk, so that a start needn't compile what has not changed. Each thing has one file, which a new version
 * replaces. A file that is stale, damaged or can't be written only costs time. Any thread or process.
 */
public final class CompileCache {
    /** Keeps nothing. */
    public static final CompileCache NONE = new CompileCache(null);

    private static final Logger LOG = LoggerFactory.getLogger(CompileCache.class);
    private static final int CHECKSUM_BYTES = 32;

    private static @Nullable String build;

    private final @Nullable Path folder;

    private CompileCache(@Nullable Path folder) {
        this.folder = folder;
    }

    public static CompileCache in(Path folder) {
        return new CompileCache(folder);
    }

    /** The entry for the thing of this name, as compiled from these inputs by this build of Stemcall. */
    public Entry entry(String name, List<String> inputs) {
        if (folder == null) {
            return new Entry(null, new byte[0]);
        }
        MessageDigest key = sha256();
        Stream.concat(Stream.of(build()), inputs.stream())
                .forEach(input -> key.update((input.length() + ":" + input).getBytes(StandardCharsets.UTF_8)));
        String file = HexFormat.of().formatHex(sha256().digest(name.getBytes(StandardCharsets.UTF_8)), 0, 16);
        return new Entry(folder.resolve(file), key.digest());
    }

    /** A text that changes when the file does, without reading it. */
    public static String stamp(Path path) {
        File file = path.toFile();
        return path + " " + file.length() + " " + file.lastModified();
    }

    /** Stands for the compilers and all that compiled code links to, so it is also the version of the files' format. */
    private static synchronized String build() {
        if (build == null) {
            build = Runtime.version()
                    + Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                            .map(entry -> stampAll(Path.of(entry)))
                            .collect(Collectors.joining());
        }
        return build;
    }

    private static String stampAll(Path classPathEntry) {
        try (Stream<Path> files = Files.walk(classPathEntry)) {
            return files.filter(file -> file.equals(classPathEntry)
                            ? !Files.isDirectory(file)
                            : file.toString().endsWith(".class"))
                    .map(CompileCache::stamp)
                    .collect(Collectors.joining());
        } catch (IOException | UncheckedIOException e) {
            return e.toString();
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** One file: a checksum of the inputs and the code together, and then the code. */
    public static final class Entry {
        private final @Nullable Path file;
        private final byte[] key;

        private Entry(@Nullable Path file, byte[] key) {
            this.file = file;
            this.key = key;
        }

        public Optional<byte[]> read() {
            try {
                byte[] stored = file == null ? new byte[0] : Files.readAllBytes(file);
                if (stored.length < CHECKSUM_BYTES) {
                    return Optional.empty();
                }
                byte[] code = Arrays.copyOfRange(stored, CHECKSUM_BYTES, stored.length);
                return Arrays.equals(checksum(code), Arrays.copyOf(stored, CHECKSUM_BYTES))
                        ? Optional.of(code)
                        : Optional.empty();
            } catch (IOException missing) {
                return Optional.empty();
            }
        }

        /** A reader that meets a half-written file sees a wrong checksum. */
        public void write(byte[] code) {
            if (file == null) {
                return;
            }
            try {
                Files.createDirectories(file.getParent());
                Files.write(
                        file,
                        ByteBuffer.allocate(CHECKSUM_BYTES + code.length)
                                .put(checksum(code))
                                .put(code)
                                .array());
            } catch (IOException e) {
                LOG.debug("Compiled code can't be cached in {}: {}", file, e.toString());
            }
        }

        private byte[] checksum(byte[] code) {
            MessageDigest digest = sha256();
            digest.update(key);
            return digest.digest(code);
        }
    }
}
