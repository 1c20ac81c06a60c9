package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.ClosedLoop;
import dev.stemcall.bench.load.Workload;
import dev.stemcall.bench.rig.Contender;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How soon a host listens, and how soon its JavaScript is fast. */
final class Start {
    /** How many of the last slices give the steady rate. */
    private static final int TAIL = 8;

    /** How many slices in a row are judged together, so that one lucky slice doesn't count. */
    private static final int RUN = 3;

    private Start() {}

    static Table launches(Rig rig) throws IOException, InterruptedException {
        List<Double> nanos = new ArrayList<>();
        List<Double> cachedNanos = new ArrayList<>();
        long resident = 0;
        for (int launch = 0; launch < rig.count(3, 1); launch++) {
            Path sample = rig.project("scripts");
            try (Running host = rig.launch("run", sample)) {
                nanos.add((double) host.startTime().toNanos());
                resident = host.residentBytes();
            }
            cachedNanos.add(nanosToListen(rig, sample));
        }
        return new Table("From launch to listening, on all cores.", "", "median", "slowest", "resident")
                .row(
                        "The sample",
                        Figures.seconds(Figures.median(nanos)),
                        Figures.seconds(Collections.max(nanos)),
                        Figures.megabytes(resident))
                .row(
                        "The sample again, from the cache",
                        Figures.seconds(Figures.median(cachedNanos)),
                        Figures.seconds(Collections.max(cachedNanos)))
                .row("Target", "under 4 s");
    }

    static double nanosToListen(Rig rig, Path project) throws IOException, InterruptedException {
        try (Running host = rig.launch("run", project)) {
            return (double) host.startTime().toNanos();
        }
    }

    static Table warmUps(Rig rig) throws IOException, InterruptedException {
        Table table = new Table(
                "JavaScript under full load from its first call, on one core that its compilers share.",
                "",
                "first replies a second",
                "steady",
                "half after",
                "nine tenths after");
        for (Workload work : List.of(Workload.BURST, Workload.THINK)) {
            try (Running host = rig.start(Contender.JS)) {
                ClosedLoop load = work.on(host.crowd().growTo(Workload.CLIENTS));
                host.pin();
                List<Double> rates = new ArrayList<>();
                List<Long> endNanos = new ArrayList<>();
                long start = System.nanoTime();
                while (rates.size() < rig.count(120, TAIL)) {
                    rates.add(load.run(rig.seconds(0.5)));
                    endNanos.add(System.nanoTime() - start);
                }
                double steady = Figures.median(rates.subList(rates.size() - TAIL, rates.size()));
                table.row(
                        work.toString(),
                        Figures.whole(rates.getFirst()),
                        Figures.whole(steady),
                        reached(0.5 * steady, rates, endNanos),
                        reached(0.9 * steady, rates, endNanos));
            }
        }
        return table;
    }

    /** A rate that is first reached among the last slices is no steady rate, and the cell says so. */
    static String reached(double rate, List<Double> rates, List<Long> endNanos) {
        for (int slice = 0; slice < rates.size() - TAIL; slice++) {
            if (rates.get(slice) >= rate && Figures.median(rates.subList(slice, slice + RUN)) >= rate) {
                return Figures.seconds((double) endNanos.get(slice));
            }
        }
        return "still rising at " + Figures.seconds((double) endNanos.getLast());
    }
}
