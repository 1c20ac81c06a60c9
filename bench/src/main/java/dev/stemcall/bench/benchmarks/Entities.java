package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.rig.Contender;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a script pays to move one entity: two reads and one write of a Vector2, timed inside the handler. */
final class Entities {
    private static final List<String> CALLS = List.of("Iterate", "Index", "Plain");

    private Entities() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        int entities = rig.count(5000, 50);
        Table table = new Table(
                "Moving each of " + Figures.whole(entities) + " entities, against moving the script's own objects.",
                "",
                "iterating",
                "indexing",
                "own objects",
                "indexing / iterating",
                "iterating / own objects");
        for (Contender backend : rig.backends()) {
            try (Running host = rig.launch("run", rig.project("bench/scripts/entities/" + backend))) {
                Crowd client = host.crowd().growTo(1);
                client.ask("Spawn", entities);
                fastest(client, rig.seconds(backend == Contender.JS ? 20 : 5));
                host.pin();
                double[] nanos = fastest(client, rig.seconds(3));
                List<String> cells = new ArrayList<>(List.of(backend.title()));
                Arrays.stream(nanos).forEach(each -> cells.add(Figures.format("%.3f us", each / entities / 1000)));
                cells.add(Figures.ratio(nanos[1], nanos[0]));
                cells.add(Figures.ratio(nanos[0], nanos[2]));
                table.row(cells);
            }
        }
        return List.of(table.row("Target", "0.3 us", "", "", "about 1x"));
    }

    /** The least time of each call, because the compilers' and the collector's bursts only ever add. */
    private static double[] fastest(Crowd client, Duration time) throws IOException, InterruptedException {
        double[] least = new double[CALLS.size()];
        Arrays.fill(least, Double.MAX_VALUE);
        long start = System.nanoTime();
        do {
            for (int i = 0; i < least.length; i++) {
                least[i] = Math.min(least[i], client.ask(CALLS.get(i), 0));
            }
            // Leaves the compilers a share of the machine, as a game's ticks do.
            Thread.sleep(10);
        } while (System.nanoTime() - start < time.toNanos());
        return least;
    }
}
