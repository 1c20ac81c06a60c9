package dev.stemcall.cli.serve;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.host.ScriptCheck;
import dev.stemcall.host.StorageCheck;
import dev.stemcall.host.persistence.DryRun;
import dev.stemcall.host.settings.Settings;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code stemcall check}. */
@Command(name = "check", description = "Load the scripts and list every error, without starting a host.")
public final class CheckCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Option(names = "--storage", description = "Also try to load every saved object. Nothing is written.")
    boolean storage;

    @Override
    public Integer call() {
        Settings settings = project.settings();
        EditorTypes.of(settings.directory()).update(project::sources);
        ScriptCheck check = ScriptCheck.run(project.scripts(), settings, project.java());
        check.warnings().forEach(warning -> spec.commandLine().getErr().println(warning + " (warning)"));
        int calls = check.contract().calls().size();
        String saved = storage ? ", " + checkStorage(settings) : "";
        spec.commandLine().getOut().println("ok: " + calls + (calls == 1 ? " call" : " calls") + saved);
        return 0;
    }

    private String checkStorage(Settings settings) {
        DryRun.Report report = StorageCheck.run(project.scripts(), settings, project.java());
        PrintWriter err = spec.commandLine().getErr();
        report.warnings().forEach(warning -> err.println(warning + " (warning)"));
        report.failures().forEach(err::println);
        String objects = report.objects() + (report.objects() == 1 ? " saved object" : " saved objects");
        if (report.failed() > 0) {
            throw new CommandFailed(report.failed() + " of " + objects + " can't be loaded");
        } else if (report.objects() == 0) {
            err.println("no saved object was found; check storage.url and the working directory (warning)");
        }
        return objects;
    }
}
