package dev.stemcall.cli.contract;

import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.cli.command.UserFiles;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall bake}. */
@Command(name = "bake", description = "Compile the tags into the metadata files server.meta and client.meta.")
public final class BakeCommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "SCRIPTS", description = ProjectOptions.SCRIPTS_HELP)
    Path scripts = ProjectOptions.DEFAULT_SCRIPTS;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write to.")
    Path out = Path.of("");

    @Override
    public void run() {
        new ScriptTags(scripts, spec)
                .bake()
                .forEach((name, bytes) -> UserFiles.write(
                        out.resolve(name), bytes, spec.commandLine().getOut()));
    }
}
