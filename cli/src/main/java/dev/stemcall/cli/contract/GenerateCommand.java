package dev.stemcall.cli.contract;

import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.contract.generate.Generator;
import dev.stemcall.contract.json.ClientView;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall generate}. */
@Command(name = "generate", description = "Generate a typed client library from the tags.")
public final class GenerateCommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(index = "0", paramLabel = "LANGUAGE", description = "ts, java, csharp or gdscript.")
    String language = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "SCRIPTS", description = ProjectOptions.SCRIPTS_HELP)
    Path scripts = ProjectOptions.DEFAULT_SCRIPTS;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write to.")
    Path out = Path.of("");

    @Option(names = "--package", paramLabel = "NAME", description = "For java: the package (default: stemcall.game).")
    @Nullable
    String packageName;

    @Override
    public void run() {
        Map<String, String> files = generator().files(ClientView.of(new ScriptTags(scripts, spec).read()));
        new GeneratedFiles(out, packageName == null ? language : language + "-" + packageName)
                .replaceWith(files, spec.commandLine().getOut());
    }

    private Generator generator() {
        Map<String, Generator> generators = Generator.installed();
        Generator generator = generators.get(language);
        if (generator == null) {
            throw new ParameterException(
                    spec.commandLine(),
                    "There is no client in '" + language + "'. Choose from " + generators.keySet() + ".");
        }
        try {
            return packageName == null ? generator : generator.inPackage(packageName);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--package: " + e.getMessage(), e);
        }
    }
}
