package dev.stemcall.cli.serve;

import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.host.ScriptCheck;
import dev.stemcall.host.settings.Settings;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code stemcall check}. */
@Command(name = "check", description = "Load and bind the scripts without listening, and list every error.")
public final class CheckCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Override
    public Integer call() {
        Settings settings = project.settings();
        EditorTypes.of(settings.directory()).update(project::sources);
        ScriptCheck check = ScriptCheck.run(project.scripts(), settings, project.java());
        check.warnings().forEach(warning -> spec.commandLine().getErr().println(warning + " (warning)"));
        int calls = check.contract().calls().size();
        spec.commandLine().getOut().println("ok: " + calls + (calls == 1 ? " call" : " calls"));
        return 0;
    }
}
