package dev.stemcall.cli.client;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.host.execution.ThrottledLog;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.scriptclient.ScriptClient;
import dev.stemcall.scriptclient.ScriptLoop;
import dev.stemcall.scriptclient.TrafficListener;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code stemcall client}. */
@Command(name = "client", description = "Run the client side of the scripts against a host, as one player.")
public final class ClientCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger("client");

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Mixin
    HostOptions host = new HostOptions();

    @Option(names = "--token", paramLabel = "TOKEN", description = "The login token (default: a new guest).")
    String token = "";

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Disconnect after N seconds (default: stay connected).")
    double seconds = Double.POSITIVE_INFINITY;

    @Override
    public Integer call() {
        Settings settings = host.settings(project);
        ClientBuilder builder = host.builder(settings).token(token);
        try (ScriptLoop loop = new ScriptLoop("client", settings, false)) {
            ScriptClient scripts = requireClientSide(new ScriptClient(project.compile(), loop, new Reporter()));
            Client client = scripts.connect(builder);
            LOG.info("Playing as {}", client.player());
            // Without a Close, the player would linger for the resume time after Ctrl-C.
            Thread leave = new Thread(scripts::leave);
            Runtime.getRuntime().addShutdownHook(leave);
            CompletableFuture.delayedExecutor((long) (seconds * 1000), TimeUnit.MILLISECONDS)
                    .execute(scripts::leave);
            Failure end = client.closed().join();
            if (end.code() != Code.SHUTDOWN) {
                throw end;
            }
            return 0;
        }
    }

    static ScriptClient requireClientSide(ScriptClient scripts) {
        if (!scripts.hasHandlers()) {
            throw new CommandFailed(
                    "the scripts have no client side; add a ready hook under onClient (in Groovy, @OnClient void ready(Player player))");
        }
        return scripts;
    }

    private static final class Reporter implements TrafficListener {
        @Override
        public void link(boolean up) {
            LOG.info(up ? "Resumed" : "The connection was lost; trying to resume");
        }

        @Override
        public void failed(String call, Failure failure) {
            LOG.warn("{} failed: {}", call, ThrottledLog.oneLine(failure.getMessage()));
        }

        @Override
        public void error(Throwable error) {
            LOG.error("{}", ThrottledLog.oneLine(error.getMessage()));
        }
    }
}
