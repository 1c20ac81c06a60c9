package dev.stemcall.cli.serve;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ProjectOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code stemcall types}. */
@Command(name = "types", description = "Write type declarations for your editor. No script is run.")
public final class TypesCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Override
    public Integer call() {
        EditorTypes types = EditorTypes.of(Path.of(""));
        try {
            types.write(project.sources());
        } catch (IOException | UncheckedIOException e) {
            throw new CommandFailed(types.folder() + " can't be written: " + e);
        }
        spec.commandLine().getOut().println("wrote " + types.folder());
        return 0;
    }
}
