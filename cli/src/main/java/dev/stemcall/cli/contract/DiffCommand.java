package dev.stemcall.cli.contract;

import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.cli.command.UserFiles;
import dev.stemcall.contract.catalog.Catalog;
import dev.stemcall.contract.catalog.CatalogJson;
import dev.stemcall.contract.diff.Change;
import dev.stemcall.contract.diff.ContractDiff;
import dev.stemcall.contract.model.Contract;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall diff}. */
@Command(
        name = "diff",
        description = "List the changes since an older catalog. Fail if they would break a released client.")
public final class DiffCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(
            index = "0",
            paramLabel = "OLD.json",
            description = "The remote-calls.json that clients were built for.")
    Path older = Path.of(Catalog.JSON_FILE);

    @Parameters(index = "1", arity = "0..1", paramLabel = "SCRIPTS", description = ProjectOptions.SCRIPTS_HELP)
    Path scripts = ProjectOptions.DEFAULT_SCRIPTS;

    @Override
    public Integer call() {
        Contract shipped =
                UserFiles.read(older, CatalogJson::read, "give a remote-calls.json from `stemcall catalog --write`");
        List<Change> changes = ContractDiff.between(shipped, new ScriptTags(scripts, spec).read());
        PrintWriter out = spec.commandLine().getOut();
        changes.forEach(out::println);
        long breaking = count(changes, Change.Impact.BREAKING);
        long migrations = count(changes, Change.Impact.MIGRATION);
        out.println(
                changes.isEmpty()
                        ? "no changes"
                        : breaking + " breaking, " + (migrations == 0 ? "" : migrations + " to migrate, ")
                                + count(changes, Change.Impact.COMPATIBLE) + " compatible");
        return breaking == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static long count(List<Change> changes, Change.Impact impact) {
        return changes.stream().filter(change -> change.impact() == impact).count();
    }
}
