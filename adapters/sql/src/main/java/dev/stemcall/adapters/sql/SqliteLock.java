package dev.stemcall.adapters.sql;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An operating system's lock on a file beside the database, which holds the description of its holder. The file stays:
 * deleting it would let two hosts lock two files of the same name. Under the {@link HostLock}'s monitor.
 */
final class SqliteLock implements HostLock.Mechanism {
    private static final Logger LOG = LoggerFactory.getLogger(SqliteLock.class);

    /** Past the description, because Windows lets nobody read a locked byte. */
    private static final long LOCKED_BYTE = 1 << 20;

    /** Closing any descriptor of a file drops the process's lock on it, so a file that we hold must not be opened again. */
    private static final Map<Path, String> HELD_HERE = new ConcurrentHashMap<>();

    private record Held(
            Path file, FileChannel channel, @Nullable Object fileKey) {}

    private final Sqlite database;
    private final String description;
    private @Nullable Held held;

    SqliteLock(Sqlite database, String description) {
        this.database = database;
        this.description = description;
    }

    @Override
    public Optional<String> claim(Database.Connector unused, boolean heldBefore) throws SQLException {
        try {
            if (held == null) {
                return take(Path.of(database.realFile() + ".lock")).map(holder -> "it is held by " + holder);
            }
            return isStillThere(held) ? Optional.empty() : Optional.of(held.file() + " was deleted");
        } catch (IOException failed) {
            throw new SQLException("it can't be locked (" + failed + "); set storage.url to another file", failed);
        }
    }

    private Optional<String> take(Path file) throws IOException {
        String neighbour = HELD_HERE.putIfAbsent(file, description);
        if (neighbour != null) {
            return Optional.of(neighbour);
        }
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock(LOCKED_BYTE, 1, false) == null) {
                return Optional.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            }
            held = new Held(file, channel, fileKey(file));
            sign(channel);
            return Optional.empty();
        } finally {
            if (held == null) {
                release(file, channel);
            }
        }
    }

    /** A full disk must not keep a host from starting and reading. */
    private void sign(FileChannel channel) {
        try {
            channel.truncate(channel.write(StandardCharsets.UTF_8.encode(description)));
        } catch (IOException failed) {
            LOG.debug("the lock file does not name this host", failed);
        }
    }

    private static boolean isStillThere(Held held) throws IOException {
        try {
            return Objects.equals(held.fileKey(), fileKey(held.file()));
        } catch (NoSuchFileException deleted) {
            return false;
        }
    }

    private static @Nullable Object fileKey(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    @Override
    public void close() {
        if (held != null) {
            release(held.file(), held.channel());
            held = null;
        }
    }

    private static void release(Path file, @Nullable FileChannel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException failed) {
            LOG.warn("{} did not close cleanly: {}", file, failed.getMessage());
        } finally {
            HELD_HERE.remove(file);
        }
    }
}
