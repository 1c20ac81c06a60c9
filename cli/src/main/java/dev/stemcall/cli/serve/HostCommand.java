package dev.stemcall.cli.serve;

import dev.stemcall.cli.browser.BrowserClient;
import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ExitStatus;
import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.Server;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.host.loading.Backends;
import dev.stemcall.host.net.Port;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SetupError;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code run} and {@code dev} share. */
abstract class HostCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The main port (default: 7400). Use 0 for any free port.")
    @Nullable
    Integer port;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description = "The number of nodes. Each node runs scripts on its own thread (default: 1).")
    @Nullable
    Integer nodes;

    /** Returns once the host has stopped. */
    abstract void serve(Settings settings, StopSignal stop) throws InterruptedException;

    @Override
    public final Integer call() throws InterruptedException, ReflectiveOperationException {
        // Logging can't be started by two threads at once.
        LoggerFactory.getILoggerFactory();
        Backends.warmUpFor(project.scripts());
        List<String> overrides = new ArrayList<>();
        if (port != null) {
            overrides.add("listen.port=" + port);
        }
        if (nodes != null) {
            overrides.add("cluster.nodes=" + nodes);
        }
        Settings settings = project.settings(overrides.toArray(String[]::new));
        try {
            StopSignal stop = StopSignal.install();
            serve(settings, stop);
            stop.throwIfFaulted();
            return 0;
        } catch (RuntimeException fault) {
            if (settings.log().format() == Settings.Log.Format.TEXT) {
                throw fault;
            }
            log(fault);
            return ExitStatus.of(fault);
        }
    }

    /** Whatever reads a JSON log would lose a line of plain text. */
    private static void log(RuntimeException fault) {
        Logger log = LoggerFactory.getLogger(HostCommand.class);
        switch (fault) {
            case LoadFailed failed -> failed.problems().forEach(problem -> log.error("{}", problem));
            case SetupError _, CommandFailed _ -> log.error("{}", fault.getMessage());
            default -> log.error("Internal error", fault);
        }
    }

    /** The host as both commands start it. */
    final ServerBuilder builder(Settings settings) {
        return BrowserClient.addTo(project.host(settings));
    }

    final void announce(Server server) {
        spec.commandLine().getOut().println("listening on " + Port.spell(server.address()));
    }
}
