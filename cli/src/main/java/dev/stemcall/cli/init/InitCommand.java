package dev.stemcall.cli.init;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.UserFiles;
import dev.stemcall.cli.serve.EditorTypes;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.host.loading.Backends;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall init}. */
@Command(name = "init", description = "Create a new project with a sample script and tests. Existing files are kept.")
public final class InitCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project's folder (default: this one).")
    Path folder = Path.of("");

    @Option(names = "--lang", paramLabel = "js|ts|groovy", description = "The scripts' language (default: js).")
    ProjectTemplate starter = ProjectTemplate.JS;

    @Override
    public Integer call() {
        // Beside other scripts, the new ones could clash and stop the whole folder from loading.
        List<SourceFile> present = scripts();
        if (!present.isEmpty()) {
            throw new CommandFailed("this folder already has a project, with "
                    + folder.resolve("scripts").resolve(present.getFirst().path())
                    + "; name a new folder, as in `stemcall init my-game`");
        }
        PrintWriter out = spec.commandLine().getOut();
        starter.files().forEach((name, text) -> {
            Path file = folder.resolve(name);
            String advice = name.equals(".gitignore") ? "; add .stemcall/ and data/ to it" : "";
            out.println(UserFiles.create(file, text) ? "wrote " + file : "kept your " + file + advice);
        });
        EditorTypes.of(folder).update(this::scripts);
        out.println("Next, in " + folder.toAbsolutePath().normalize() + ": `stemcall test`, then `stemcall dev`.");
        return 0;
    }

    private List<SourceFile> scripts() {
        return ScriptFolder.read(
                folder.resolve("scripts"), name -> Backends.forFile(name).isPresent(), new Problems());
    }
}
