package dev.stemcall.cli.backup;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.SettingsOptions;
import dev.stemcall.cli.command.UserFiles;
import dev.stemcall.host.storage.Backups;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.wire.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall restore}. */
@Command(name = "restore", description = "Load a backup into the database at storage.url. Stop the host first.")
public final class RestoreCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    SettingsOptions options = new SettingsOptions();

    @Parameters(paramLabel = "FILE", description = "A file that `stemcall backup` made.")
    Path file = Path.of("");

    @Option(names = "--replace", description = "Delete the database's current data first.")
    boolean replace;

    @Override
    public Integer call() {
        Backups backups = Stores.backups(options.settings());
        try (InputStream in = Files.newInputStream(file)) {
            spec.commandLine().getOut().println("restored " + backups.restore(in, replace) + " rows from " + file);
            return 0;
        } catch (IOException failed) {
            throw new CommandFailed("can't read " + file + ": " + UserFiles.reason(failed));
        } catch (Failure failed) {
            throw new CommandFailed("can't restore " + file + ": " + failed.reason());
        }
    }
}
