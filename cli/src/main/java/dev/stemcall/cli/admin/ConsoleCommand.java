package dev.stemcall.cli.admin;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code stemcall console}. */
@Command(name = "console", description = "Print a link that logs in to the running host's console, once.")
public final class ConsoleCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    AdminClient client = new AdminClient();

    @Option(names = "--as", paramLabel = "NAME", description = "Your name in the audit log (default: your user name).")
    String operator = System.getProperty("user.name");

    @Override
    public Integer call() throws InterruptedException {
        spec.commandLine().getOut().println(client.post("/console-link", List.of(operator)));
        return 0;
    }
}
