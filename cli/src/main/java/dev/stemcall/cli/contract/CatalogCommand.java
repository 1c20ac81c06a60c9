package dev.stemcall.cli.contract;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.cli.command.UserFiles;
import dev.stemcall.contract.catalog.Catalog;
import dev.stemcall.contract.metadata.Metadata;
import dev.stemcall.contract.metadata.MetadataFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall catalog}. */
@Command(name = "catalog", description = "Write or check the catalog of calls: remote-calls.json and remote-calls.md.")
public final class CatalogCommand implements Runnable {
    private static final String REWRITE = "run the same command with --write, and review the change";

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "SCRIPTS", description = ProjectOptions.SCRIPTS_HELP)
    @Nullable
    Path scripts;

    @Option(names = "--write", description = "Write the catalog.")
    boolean write;

    @Option(names = "--check", description = "Fail if the catalog on disk is missing or out of date.")
    boolean check;

    @Option(names = "--out", paramLabel = "DIR", description = "The catalog's folder (default: docs/generated).")
    Path out = Path.of("docs", "generated");

    @Option(
            names = "--metadata",
            paramLabel = "FILE",
            description =
                    "Read a file from `stemcall bake` instead of the scripts. Use it twice, for server and client.")
    List<Path> metadata = new ArrayList<>();

    @Option(names = "--allow-unpaired", description = "Allow --metadata with only one of the two files.")
    boolean allowUnpaired;

    @Override
    public void run() {
        if (write == check) {
            throw new ParameterException(spec.commandLine(), "Give either --write or --check.");
        } else if (scripts != null && !metadata.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Give either SCRIPTS or --metadata.");
        }
        Map<String, String> files = catalog().files();
        if (write) {
            UserFiles.writeTexts(out, files, spec.commandLine().getOut());
        } else {
            files.forEach((name, text) -> check(out.resolve(name), text));
            spec.commandLine().getOut().println("the catalog in " + out + " is up to date");
        }
    }

    private Catalog catalog() {
        List<Metadata> sides = metadata.isEmpty()
                ? new ScriptTags(Objects.requireNonNullElse(scripts, ProjectOptions.DEFAULT_SCRIPTS), spec)
                        .bake().values().stream().map(MetadataFormat::decode).toList()
                : metadata.stream()
                        .map(file -> UserFiles.read(file, MetadataFormat::decode, "make it with `stemcall bake`"))
                        .toList();
        try {
            return Catalog.of(sides, allowUnpaired);
        } catch (IllegalArgumentException e) {
            throw new CommandFailed(String.valueOf(e.getMessage()));
        }
    }

    /** Git or an editor may have added CRLF or a byte-order mark, and neither makes a catalog stale. */
    private static void check(Path file, String expected) {
        String found = UserFiles.read(file, bytes -> new String(bytes, StandardCharsets.UTF_8), REWRITE);
        if (!found.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").equals(expected)) {
            throw new CommandFailed(file + " is out of date; " + REWRITE);
        }
    }
}
