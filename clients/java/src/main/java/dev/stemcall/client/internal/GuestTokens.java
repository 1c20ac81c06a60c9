package dev.stemcall.client.internal;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file that keeps a guest's token. Every client reads and writes the same format. */
public final class GuestTokens {
    private static final String PREFIX = "stemcall-guest-1-";
    private static final Pattern KEPT = Pattern.compile("\ufeff?\\s*(" + PREFIX + "[0-9a-f]{48})(?!\\S)");

    private GuestTokens() {}

    public static String random() {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        return PREFIX + HexFormat.of().formatHex(random);
    }

    public static String keptIn(Path file) {
        try {
            if (Files.notExists(file) || Files.size(file) == 0) {
                write(file.toAbsolutePath());
            }
            Matcher token = KEPT.matcher(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            if (!token.lookingAt()) {
                throw new IOException("the file has other content; choose another file");
            }
            return token.group(1);
        } catch (IOException e) {
            throw new UncheckedIOException("can't keep a guest token in " + file + ": " + e, e);
        }
    }

    /** It appends, so that programs which start at the same moment all take the first line. */
    private static void write(Path file) throws IOException {
        Path folder = file.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        String line = random() + "\n";
        Set<StandardOpenOption> how = Set.of(CREATE, APPEND, SYNC);
        try (ByteChannel out =
                file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? Files.newByteChannel(file, how, asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE)))
                        : Files.newByteChannel(file, how)) {
            out.write(StandardCharsets.UTF_8.encode(line));
        }
    }
}
