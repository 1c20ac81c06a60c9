package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.ClosedLoop;
import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** What a match costs as a queue grows. */
final class Tickets {
    private static final int BATCH = 500;

    private Tickets() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        Table table = new Table(
                "A ticket that completes a rated duel, from the client's call until it hears from the matched hook.",
                "tickets waiting",
                "p50",
                "p99",
                "CPU for each ticket");
        List<Double> costs = new ArrayList<>();
        try (Running host = rig.launch("run", rig.project("bench/scripts/tickets"), "limits.max_connections=200000")) {
            int waiting = 0;
            for (int size : List.of(rig.count(10_000, BATCH), rig.count(100_000, 2 * BATCH))) {
                for (; waiting < size; waiting += BATCH) {
                    try (Crowd batch = host.newCrowd()) {
                        batch.growTo(BATCH).askAll("Wait", 0);
                    }
                }
                System.err.printf("%,d tickets are waiting%n", waiting);
                try (Crowd challengers = host.newCrowd()) {
                    ClosedLoop load = new ClosedLoop(challengers.growTo(20), "Challenge", 0, 1, 1);
                    load.run(rig.seconds(costs.isEmpty() ? 25 : 8));
                    List<Double> samples = new ArrayList<>();
                    for (int round = 0; round < 5; round++) {
                        long before = host.cpuNanos();
                        load.run(rig.seconds(1.5));
                        samples.add((host.cpuNanos() - before) / (2.0 * load.replies()));
                    }
                    costs.add(Figures.median(samples));
                    Histogram nanos = challengers.roundTrips("Challenge", rig.seconds(2));
                    table.row(
                            Figures.whole(size),
                            Figures.percentile(nanos, 50),
                            Figures.percentile(nanos, 99),
                            Figures.format("%.0f µs", costs.getLast() / 1000));
                }
            }
        }
        return List.of(table.row("Ratio", "", "", Figures.ratio(costs.getLast(), costs.getFirst()))
                .row("Target", "", "under 100 ms", "at most 2x"));
    }
}
