package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.BareDialect;
import dev.stemcall.bench.load.ColyseusDialect;
import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.load.StemcallDialect;
import dev.stemcall.bench.rig.Contender;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Getting into a match: Host.join beside Colyseus's joinOrCreate. */
final class Joins {
    private static final int PLAYERS = 100;
    private static final int OPENED_AT_ONCE = 500;

    private final Rig rig;
    private final Table table = new Table(
            "One player at a time joins a table for four, from a new socket to the first state. They leave in hundreds.",
            "",
            "p50",
            "p99",
            "p50 of the first row, over this one");
    private double baselineNanos;

    private Joins(Rig rig) {
        this.rig = rig;
    }

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        Joins joins = new Joins(rig);
        for (Contender peer : rig.contenders(Contender.COLYSEUS, Contender.COLYSEUS_BUN)) {
            try (Running host = rig.start(peer)) {
                joins.measure(peer.title(), host, () -> host.newCrowd(new ColyseusDialect("table")), 12);
            }
        }
        for (Contender bare : rig.contenders(Contender.BARE_BUN)) {
            try (Running host = rig.start(bare)) {
                joins.measure("Bare Bun, one echo", host, () -> host.newCrowd(new BareDialect(true)), 5);
            }
        }
        for (Contender backend : rig.backends()) {
            joins.measure(backend);
        }
        return List.of(joins.table.row("Target", "", "", "3x, and the same with open areas"));
    }

    private void measure(Contender backend) throws IOException, InterruptedException {
        try (Running host = rig.launch("run", rig.project("bench/scripts/join/" + backend))) {
            measure(backend.title(), host, host::newCrowd, backend == Contender.JS ? 60 : 30);
            measure("over plain TCP", host, () -> host.newCrowd(StemcallDialect.overTcp()), 5);
            try (Crowd opener = host.newCrowd()) {
                opener.enter();
                for (int open = 0; open < rig.count(10_000, OPENED_AT_ONCE); open += OPENED_AT_ONCE) {
                    opener.ask("Open", OPENED_AT_ONCE);
                }
            }
            measure("with 10,000 open areas", host, host::newCrowd, 5);
        }
    }

    /** Makes a crowd that has no clients yet. */
    private interface Crowds {
        Crowd make() throws IOException;
    }

    private void measure(String title, Running host, Crowds crowds, double warmUpSeconds)
            throws IOException, InterruptedException {
        time(crowds, rig.seconds(warmUpSeconds));
        host.pin();
        Histogram nanos = time(crowds, rig.seconds(4));
        double median = (double) nanos.getValueAtPercentile(50);
        baselineNanos = baselineNanos == 0 ? median : baselineNanos;
        table.row(
                title,
                Figures.percentile(nanos, 50),
                Figures.percentile(nanos, 99),
                Figures.ratio(baselineNanos, median));
    }

    private static Histogram time(Crowds crowds, Duration duration) throws IOException, InterruptedException {
        Histogram nanos = new Histogram(3);
        for (long start = System.nanoTime(); System.nanoTime() - start < duration.toNanos(); ) {
            try (Crowd crowd = crowds.make()) {
                for (int i = 0; i < PLAYERS; i++) {
                    long began = System.nanoTime();
                    crowd.enter();
                    nanos.recordValue(System.nanoTime() - began);
                }
            }
            // The server sees to those who have left.
            Thread.sleep(20);
        }
        return nanos;
    }
}
