package dev.stemcall.host;

import dev.stemcall.host.api.MockResponse;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.fetch.FetchMocks;
import dev.stemcall.host.fetch.Fetcher;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.loading.LoadThreads;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.net.EventLoops;
import dev.stemcall.host.node.LoadedScripts;
import dev.stemcall.host.node.Node;
import dev.stemcall.host.node.Nodes;
import dev.stemcall.host.node.Services;
import dev.stemcall.host.persistence.DryRun;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.host.storage.memory.MemoryDatabase;
import dev.stemcall.wire.Code;
import io.netty.channel.EventLoop;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Tries every saved object with a folder's scripts. The real database is only read: the scripts run on a node whose storage is in
 * memory and whose fetches fail, and {@code migrate} is their only hook.
 */
public final class StorageCheck {
    private StorageCheck() {}

    /** Throws {@code LoadFailed} for the scripts, and a {@code Failure} for the database. */
    public static DryRun.Report run(Path folder, Settings settings, Backend... added) {
        CompiledScripts compiled =
                CompiledScripts.of(ProjectFolders.of(folder, settings.directory()), false, List.of(added));
        EventLoop loop = EventLoops.single("check");
        try (Services services = isolated(settings)) {
            Node node = new Node(loop, services, _ -> {});
            LoadedScripts all = LoadThreads.call("loader", () -> node.load(compiled));
            LoadedScripts scripts = new LoadedScripts(
                    all.contract(), all.version(), all.bindings().withOnly(Hook.MIGRATE));
            DryRun run = node.dryRun();
            try {
                Nodes.on(node, () -> node.startScripts(scripts)).join();
                Stores.backups(settings)
                        .readSaved((owner, rows) ->
                                loop.submit(() -> run.load(owner, rows)).syncUninterruptibly());
                return run.report();
            } finally {
                loop.submit(() -> node.close(Code.SHUTDOWN, "the check has ended"))
                        .syncUninterruptibly();
            }
        } finally {
            var _ = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
    }

    private static Services isolated(Settings settings) {
        FetchMocks offline = new FetchMocks();
        offline.add("http://localhost/", new MockResponse(null, Map.of(), null, Code.UNAVAILABLE));
        return new Services(
                settings,
                new RunMode(true, false, true, _ -> {}),
                Authenticator.guests(),
                new MemoryDatabase(Clock.SYSTEM::epochMillis).open(),
                Fetcher.mockable(settings, offline),
                null,
                Clock.SYSTEM,
                new SecureRandom());
    }
}
