package dev.stemcall.cli.admin;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code stemcall reload}. */
@Command(name = "reload", description = "Reload the scripts of a running host. Players stay connected.")
public final class ReloadCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    AdminClient client = new AdminClient();

    @Option(names = "--discard-properties", description = "Reload even if live property values would be lost.")
    boolean discardProperties;

    @Override
    public Integer call() throws InterruptedException {
        spec.commandLine()
                .getOut()
                .println(client.post(discardProperties ? "/reload?discard-properties" : "/reload", List.of()));
        return 0;
    }
}
