package dev.stemcall.cli.client;

import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.scriptclient.ScriptClient;
import dev.stemcall.scriptclient.ScriptLoop;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Bots that share a script thread for each core, with virtual threads for their sockets. Used by one thread. */
final class BotGroup implements AutoCloseable {
    /** Well under what a host allows one address before login. */
    private static final int CONNECTING_AT_ONCE = 32;

    private final Queue<Client> clients = new ConcurrentLinkedQueue<>();
    private final List<ScriptClient> bots = new ArrayList<>();
    private final List<ScriptLoop> loops;
    private final LoadStatistics statistics;

    BotGroup(Settings settings, LoadStatistics statistics) {
        this.statistics = statistics;
        this.loops = IntStream.rangeClosed(1, Runtime.getRuntime().availableProcessors())
                .mapToObj(n -> new ScriptLoop("bots-" + n, settings, false))
                .toList();
    }

    /** Loading comes before any bot connects, so that it takes nothing from the measurement. */
    void load(CompiledScripts scripts, int count) {
        IntFunction<ScriptClient> bot = n -> new ScriptClient(scripts, loops.get(n % loops.size()), statistics);
        bots.add(ClientCommand.requireClientSide(bot.apply(0)));
        bots.addAll(IntStream.range(1, count).parallel().mapToObj(bot).toList());
    }

    /** Throws if the first bot can't connect, since then none can. */
    void connect(IntFunction<ClientBuilder> builders) {
        connect(bots.getFirst(), builders.apply(0));
        Semaphore turns = new Semaphore(CONNECTING_AT_ONCE);
        try (ExecutorService connecting = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 1; i < bots.size(); i++) {
                ScriptClient bot = bots.get(i);
                ClientBuilder builder = builders.apply(i);
                turns.acquireUninterruptibly();
                connecting.execute(() -> {
                    try {
                        connect(bot, builder);
                    } catch (Failure failure) {
                        statistics.closed(failure.code(), failure.reason());
                    } finally {
                        turns.release();
                    }
                });
            }
        }
    }

    private void connect(ScriptClient bot, ClientBuilder builder) {
        long start = System.nanoTime();
        clients.add(bot.connect(builder.threads(Thread.ofVirtual().factory())));
        statistics.timed("(connect)", System.nanoTime() - start);
    }

    long online() {
        return clients.stream().filter(Client::online).count();
    }

    /** Pings every {@code step}th bot, so that bots which send no requests show the host's latency too. */
    void ping(int first, int step) {
        int index = 0;
        for (Client client : clients) {
            if (index++ % step == first) {
                var _ = client.pingAsync().thenAccept(time -> statistics.timed("(ping)", time.toNanos()));
            }
        }
    }

    @Override
    public void close() {
        statistics.stop();
        try (ExecutorService leaving = Executors.newVirtualThreadPerTaskExecutor()) {
            bots.forEach(bot -> leaving.execute(bot::leave));
        }
        clients.forEach(client -> client.closed().join());
        loops.forEach(ScriptLoop::close);
    }
}
