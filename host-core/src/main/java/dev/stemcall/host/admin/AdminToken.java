package dev.stemcall.host.admin;

import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SetupError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secret that admin calls need. Hosts that share a working directory share it. */
public final class AdminToken {
    private static final int RANDOM_BYTES = 32;
    private static final int MIN_CHARACTERS = 16;

    private AdminToken() {}

    static Path file(Settings settings) {
        return settings.directory().resolve(settings.admin().tokenFile());
    }

    /** Throws {@link SetupError}. */
    public static String read(Settings settings) {
        Path file = file(settings);
        try {
            PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            // The group may read it: Kubernetes' fsGroup opens every file of a volume to the pod's group.
            if (posix != null
                    && !PosixFilePermissions.toString(posix.readAttributes().permissions())
                            .endsWith("---")) {
                throw new SetupError(
                        file
                                + " can be accessed by other users: delete it for a new token, or chmod 600 it; on a disk without permissions, set admin.token_file elsewhere");
            }
            String token = new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
            if (!token.matches("\\p{Graph}{" + MIN_CHARACTERS + ",}")) {
                throw new SetupError(file + " must hold one word of at least " + MIN_CHARACTERS
                        + " ASCII characters, saved as UTF-8: delete it for a new token");
            }
            return token;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    static String readOrMake(Settings settings) {
        Path file = file(settings);
        try {
            if (!Files.exists(file)) {
                make(file);
            }
        } catch (IOException e) {
            throw unusable(e);
        }
        return read(settings);
    }

    /** A temporary file is its owner's alone from the start. Linking it in either shows it whole or loses the race. */
    private static void make(Path file) throws IOException {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        Path draft = Files.createTempFile(
                Files.createDirectories(file.resolveSibling(".").normalize()), ".token", null);
        try {
            Files.createLink(file, Files.writeString(draft, HexFormat.of().formatHex(random) + "\n"));
        } catch (FileAlreadyExistsException anotherHostWasFirst) {
            // Its token serves both.
        } finally {
            Files.delete(draft);
        }
    }

    static SetupError unusable(IOException cause) {
        return new SetupError("admin.token_file and its folder must be accessible to this user (" + cause + ")");
    }
}
