package dev.stemcall.cli.command;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads and writes the files that a command line names. Every fault is a {@link CommandFailed} that names the file. */
public final class UserFiles {
    private static final int MAX_INPUT_BYTES = 64 << 20;

    private UserFiles() {}

    /** Gives a file's bytes to a reader, which refuses them with an IllegalArgumentException. */
    public static <T> T read(Path file, Function<byte[], T> reader, String mend) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_INPUT_BYTES);
            if (in.read() >= 0) {
                throw new CommandFailed(file + ": it is larger than " + (MAX_INPUT_BYTES >> 20) + " MiB; " + mend);
            }
            return reader.apply(bytes);
        } catch (IOException e) {
            throw new CommandFailed(file + ": " + reason(e) + "; " + mend);
        } catch (IllegalArgumentException e) {
            throw new CommandFailed(file + ": " + e.getMessage() + "; " + mend);
        }
    }

    public static void writeTexts(Path folder, Map<String, String> files, PrintWriter out) {
        new TreeMap<>(files)
                .forEach((name, text) -> write(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8), out));
    }

    /** Leaves a file alone if it already holds these bytes, so that editors and builds see no change. */
    public static void write(Path file, byte[] bytes, PrintWriter out) {
        try {
            if (Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), bytes)) {
                out.println("unchanged " + file);
                return;
            }
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            Files.write(file, bytes);
            out.println("wrote " + file);
        } catch (IOException e) {
            throw new CommandFailed("can't write " + file + ": " + reason(e));
        }
    }

    public static void delete(Path file, PrintWriter out) {
        try {
            Files.delete(file);
            out.println("removed " + file);
        } catch (IOException e) {
            throw new CommandFailed("can't remove " + file + ": " + reason(e));
        }
    }

    /** Makes a file, unless anything has its name already, and tells which it was. */
    public static boolean create(Path file, String text) {
        try {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            return true;
        } catch (IOException e) {
            throw new CommandFailed("can't write " + file + ": " + reason(e));
        }
    }

    public static String reason(IOException fault) {
        return switch (fault) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException e -> e.getFile() + " is not a folder";
            default -> String.valueOf(fault.getMessage());
        };
    }
}
