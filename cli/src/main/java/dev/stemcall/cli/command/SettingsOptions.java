package dev.stemcall.cli.command;

import dev.stemcall.cli.logging.Logging;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A mixin for commands that read the settings. */
public class SettingsOptions {
    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a setting from stemcall.toml or the environment. May be repeated.")
    List<String> overrides = new ArrayList<>();

    /** Reads the settings of the working directory, with these {@code key=value} last, and applies those of the log. */
    public Settings settings(String... last) {
        List<String> all = new ArrayList<>(overrides);
        all.addAll(List.of(last));
        Settings settings = SettingsLoader.load(Path.of(""), System.getenv(), all);
        Logging.apply(settings.log());
        return settings;
    }
}
