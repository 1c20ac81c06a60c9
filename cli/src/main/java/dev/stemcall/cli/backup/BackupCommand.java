package dev.stemcall.cli.backup;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.SettingsOptions;
import dev.stemcall.cli.command.UserFiles;
import dev.stemcall.host.storage.Backups;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.wire.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall backup}. The file gets its name only once it is whole and on disk. */
@Command(name = "backup", description = "Copy all stored data to a file. The host may be running.")
public final class BackupCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    SettingsOptions options = new SettingsOptions();

    @Parameters(paramLabel = "FILE", description = "The backup file to write. It must not exist yet.")
    Path file = Path.of("");

    @Override
    public Integer call() {
        Backups backups = Stores.backups(options.settings());
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new CommandFailed(file + " already exists; choose a new file name");
        }
        try {
            spec.commandLine().getOut().println("wrote " + write(backups) + " rows to " + file);
            return 0;
        } catch (IOException failed) {
            throw new CommandFailed("can't write " + file + ": " + UserFiles.reason(failed));
        } catch (Failure failed) {
            throw new CommandFailed(failed.reason());
        }
    }

    private long write(Backups backups) throws IOException {
        Path folder = Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
        // Only its owner can read a temporary file, which suits players' data.
        Path partial = Files.createTempFile(folder, "stemcall-backup", ".partial");
        try (OutputStream out = Files.newOutputStream(partial);
                FileChannel disk = FileChannel.open(partial, StandardOpenOption.WRITE)) {
            long rows = backups.backUp(out);
            disk.force(true);
            Files.move(partial, file);
            return rows;
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
