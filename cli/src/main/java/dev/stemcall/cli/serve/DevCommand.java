package dev.stemcall.cli.serve;

import dev.stemcall.cli.browser.Playground;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.host.Server;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.net.Lag;
import dev.stemcall.host.net.Port;
import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.Settings;
import java.nio.file.Files;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code stemcall dev}. */
@Command(
        name = "dev",
        description = "Start a local development host, with reload on save, the playground and editor types.")
public final class DevCommand extends HostCommand {
    private static final Logger LOG = LoggerFactory.getLogger(DevCommand.class);

    @Option(names = "--inspect", description = "Let a JavaScript debugger attach.")
    boolean inspect;

    @Option(names = "--lag", paramLabel = "MS", description = "Add this delay to each client's round trip.")
    int lagMillis;

    @Option(names = "--jitter", paramLabel = "MS", description = "Vary the lag by up to this much.")
    int jitterMillis;

    /** The host as {@code dev} starts it. */
    private Server start(Settings settings) {
        return Playground.addTo(builder(settings))
                .development(true)
                .inspect(inspect)
                .lag(lag())
                .start();
    }

    @Override
    void serve(Settings settings, StopSignal stop) throws InterruptedException {
        demandLoopback("listen", settings.listen().host());
        demandLoopback("admin", settings.admin().host());
        SaveWatcher watcher = new SaveWatcher(project.folders());
        EditorTypes types = EditorTypes.of(settings.directory());
        do {
            types.update(project::sources);
            try (Server server = start(settings)) {
                announce(server);
                LOG.info("Console: {}", server.consoleLink(System.getProperty("user.name")));
                warmUpCompilers();
                stop.watch(server);
                while (watcher.awaitSave(stop)) {
                    reload(server);
                    types.update(project::sources);
                }
            } catch (LoadFailed failed) {
                if (!Files.isDirectory(project.scripts())) {
                    throw failed;
                }
                LOG.error("The host will start when these errors are fixed:\n{}", failed.getMessage());
            }
        } while (watcher.awaitSave(stop));
    }

    private Lag lag() {
        try {
            return new Lag(lagMillis, jitterMillis);
        } catch (IllegalArgumentException e) {
            throw new BadSetting(String.valueOf(e.getMessage()));
        }
    }

    /** A start from the cache leaves the compilers cold, and the first save would wait seconds for them. */
    private void warmUpCompilers() {
        Thread.ofPlatform()
                .daemon()
                .name("warm-up")
                .start(() -> CompiledScripts.of(project.folders().withoutCache(), false, List.of(project.java())));
    }

    private static void reload(Server server) {
        try {
            server.reload(false);
        } catch (LoadFailed failed) {
            // The host has logged the problems, and goes on with the scripts that it has.
        }
    }

    private static void demandLoopback(String table, String host) {
        if (!Port.resolve(table, host).isLoopbackAddress()) {
            throw new BadSetting("dev sends script errors to clients, so it listens only on loopback: add --set "
                    + table + ".host=127.0.0.1, or use `stemcall run`");
        }
    }
}
