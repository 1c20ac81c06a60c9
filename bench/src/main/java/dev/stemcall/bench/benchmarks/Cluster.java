package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.ClosedLoop;
import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.load.Workload;
import dev.stemcall.bench.rig.Contender;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import dev.stemcall.integration.services.LocalServer;
import dev.stemcall.integration.services.NatsServer;
import dev.stemcall.integration.services.PostgresServer;
import dev.stemcall.integration.services.PulsarServer;
import java.io.IOException;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Calls between two nodes on each bus, and what a second node adds. Nothing is pinned. */
final class Cluster {
    private static final int BATCH = 500;
    private static final int BATCHES_IN_FLIGHT = 4;

    private Cluster() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        return List.of(buses(rig), scaling(rig));
    }

    private static Table buses(Rig rig) throws IOException, InterruptedException {
        Table table = new Table(
                "Between two JavaScript nodes. A request is timed at a client, whose own round trip is given beside it.",
                "",
                "request p50",
                "request p99",
                "client alone p50",
                "one-way calls a second");
        try (Running host = node(rig, "cluster.nodes=2")) {
            table.row(measure(rig, "In memory", host));
        }
        try (LocalServer broker = NatsServer.launch()) {
            table.row(across(rig, "NATS", broker));
        }
        try (LocalServer broker = PulsarServer.launch()) {
            table.row(across(rig, "Pulsar", broker));
        }
        return table;
    }

    /** Each bus gets a database of its own, where no earlier node's lease lingers. */
    private static List<String> across(Rig rig, String title, LocalServer broker)
            throws IOException, InterruptedException {
        try (PostgresServer database = PostgresServer.launch();
                Running _ = node(rig, "cluster.bus=" + broker.url(), "storage.url=" + database.url());
                Running host = node(rig, "cluster.bus=" + broker.url(), "storage.url=" + database.url())) {
            return measure(rig, title, host);
        }
    }

    private static Running node(Rig rig, String... settings) throws IOException, InterruptedException {
        return rig.launch("run", rig.project("bench/scripts/js", "bench/scripts/cluster"), settings);
    }

    private static List<String> measure(Rig rig, String title, Running host) throws IOException, InterruptedException {
        Crowd client = host.crowd().growTo(1);
        for (int tries = 0; client.ask("CountNodes", 0) < 2; tries++) {
            if (tries == 300) {
                throw new IllegalStateException("the nodes did not find each other over " + title);
            }
            Thread.sleep(100);
        }
        ClosedLoop stream = new ClosedLoop(client, "Stream", BATCH, BATCHES_IN_FLIGHT, 1);
        stream.run(rig.seconds(6));
        client.roundTrips("Ask", rig.seconds(4));
        Histogram requests = client.roundTrips("Ask", rig.seconds(2));
        return List.of(
                title,
                Figures.percentile(requests, 50),
                Figures.percentile(requests, 99),
                Figures.percentile(client.roundTrips("Move", rig.seconds(0.5)), 50),
                Figures.whole(BATCH * stream.run(rig.seconds(2))));
    }

    private static Table scaling(Rig rig) throws IOException, InterruptedException {
        Table table =
                new Table("Calls a second to a handler that searches 50 mazes.", "", "one node", "two nodes", "ratio");
        for (Contender backend : rig.backends()) {
            double one = ponderRate(rig, backend, 1);
            double two = ponderRate(rig, backend, 2);
            table.row(backend.title(), Figures.whole(one), Figures.whole(two), Figures.ratio(two, one));
        }
        return table.row("Target", "", "", "1.6x");
    }

    private static double ponderRate(Rig rig, Contender backend, int nodes) throws IOException, InterruptedException {
        try (Running host = rig.start(backend, "cluster.nodes=" + nodes)) {
            // Few clients, so that the queue at the end of a run is short.
            ClosedLoop load = new ClosedLoop(host.crowd().growTo(8), "Ponder", Workload.NUMBER, 2, 1);
            load.run(rig.seconds(backend == Contender.JS ? 30 : 3));
            return load.run(rig.seconds(2));
        }
    }
}
