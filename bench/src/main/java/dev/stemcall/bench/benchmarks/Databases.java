package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.rig.Rig;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.host.storage.Write;
import dev.stemcall.integration.services.PostgresServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Measures each kind of database through the host's own storage layer, without a host. */
final class Databases {
    private static final int ROWS_PER_FILL = 10_000;

    private Databases() {}

    /** Gives each measurement a new database of each kind, with the kind's name. */
    static void each(Rig rig, List<BiConsumer<String, SavedState>> measurements) throws Exception {
        try (PostgresServer server = PostgresServer.launch()) {
            for (BiConsumer<String, SavedState> measurement : measurements) {
                measure(rig, "SQLite", "sqlite:game.db", measurement);
                measure(rig, "PostgreSQL", server.newDatabase(), measurement);
            }
        }
    }

    private static void measure(Rig rig, String kind, String url, BiConsumer<String, SavedState> measurement)
            throws IOException {
        System.err.println("Measuring " + kind);
        try (Store store = Stores.open(SettingsLoader.load(rig.project(), Map.of(), List.of("storage.url=" + url)))) {
            measurement.accept(kind, store.saved());
        }
    }

    /** Commits one write for each number from {@code from} up to {@code to}. */
    static void fill(SavedState saved, int from, int to, IntFunction<Write> write) {
        for (int next = from; next < to; next += ROWS_PER_FILL) {
            saved.commit(
                            "fill " + next,
                            1,
                            IntStream.range(next, Math.min(to, next + ROWS_PER_FILL))
                                    .mapToObj(write)
                                    .toList())
                    .join();
        }
    }

    /** The nanoseconds that reads take one after the other, each for a random number below {@code bound}. */
    static Histogram time(Rig rig, int bound, IntFunction<CompletableFuture<?>> read) {
        Random random = new Random(1);
        Histogram nanos = new Histogram(3);
        int samples = rig.count(3000, 10);
        for (int i = -samples; i < samples; i++) {
            long start = System.nanoTime();
            read.apply(random.nextInt(bound)).join();
            if (i >= 0) {
                nanos.recordValue(System.nanoTime() - start);
            }
        }
        return nanos;
    }

    /** The medians with the smaller and the larger size, their ratio, and the larger size's 99th percentile. */
    static List<String> growth(String title, Histogram small, Histogram large) {
        return List.of(
                title,
                Figures.percentile(small, 50),
                Figures.percentile(large, 50),
                Figures.ratio((double) large.getValueAtPercentile(50), (double) small.getValueAtPercentile(50)),
                Figures.percentile(large, 99));
    }
}
