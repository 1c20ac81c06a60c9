package dev.stemcall.cli.serve;

import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.Server;
import dev.stemcall.host.settings.Settings;
import picocli.CommandLine.Command;

/** {@code stemcall run}. */
@Command(name = "run", description = "Start a production host. Stop it with SIGTERM or Ctrl-C.")
public final class RunCommand extends HostCommand {
    @Override
    void serve(Settings settings, StopSignal stop) throws InterruptedException {
        Server server = builder(settings).start();
        try (server) {
            announce(server);
            stop.watch(server);
            stop.await();
        }
        if (!server.unfinishedHooks().isEmpty()) {
            throw new LoadFailed(server.unfinishedHooks());
        }
    }
}
