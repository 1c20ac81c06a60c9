package dev.stemcall.cli.admin;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall admin}. */
@Command(name = "admin", description = "Run an admin handler of the running host, and print its result as JSON.")
public final class AdminCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    AdminClient client = new AdminClient();

    @Parameters(index = "0", paramLabel = "NAME", description = "The admin handler's name.")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "ARG",
            description = "The handler's arguments, as strings. If one starts with a dash, put -- before it.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        String path = "/call/" + URLEncoder.encode(name, StandardCharsets.UTF_8);
        spec.commandLine().getOut().println(client.post(path, arguments));
        return 0;
    }
}
