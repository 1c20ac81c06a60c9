package dev.stemcall.cli.command;

import dev.stemcall.host.settings.BadSetting;
import picocli.CommandLine.ExitCode;

/** The status that a failed command exits with. */
public final class ExitStatus {
    private ExitStatus() {}

    public static int of(Exception fault) {
        return fault instanceof BadSetting || fault.getCause() instanceof BadSetting
                ? ExitCode.USAGE
                : ExitCode.SOFTWARE;
    }
}
