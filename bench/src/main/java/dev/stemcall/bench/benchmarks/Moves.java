package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.ClosedLoop;
import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.load.Workload;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import dev.stemcall.integration.services.LocalServer;
import dev.stemcall.integration.services.NatsServer;
import dev.stemcall.integration.services.PostgresServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** What a call costs once its player has moved to another node. Nothing is pinned. */
final class Moves {
    private static final int ROUNDS = 5;

    /** What a broker has received so far. */
    private interface Meter {
        long bytes() throws IOException;
    }

    private Moves() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        Table table = new Table(
                "Ping-pong from 100 players in a Primary area: the hosts' CPU for a call and its answer, median of five rounds.",
                "",
                "stayed",
                "moved",
                "ratio",
                "bus bytes, stayed",
                "bus bytes, moved");
        try (Running host = node(rig, "cluster.nodes=2")) {
            table.row(measure(rig, "One process, two nodes", List.of(host), () -> 0));
        }
        int monitor = LocalServer.freePort();
        try (LocalServer broker = NatsServer.launch("--http_port", "" + monitor);
                PostgresServer database = PostgresServer.launch();
                Running other = node(rig, "cluster.bus=" + broker.url(), "storage.url=" + database.url());
                Running host = node(rig, "cluster.bus=" + broker.url(), "storage.url=" + database.url())) {
            table.row(measure(rig, "Two processes, NATS", List.of(host, other), () -> receivedBytes(monitor)));
        }
        return List.of(table.row("Target in one process", "", "", "at most 1.2x"));
    }

    private static Running node(Rig rig, String... settings) throws IOException, InterruptedException {
        return rig.launch("run", rig.project("bench/scripts/js", "bench/scripts/zones"), settings);
    }

    private static long receivedBytes(int port) throws IOException {
        try (InputStream in = URI.create("http://127.0.0.1:" + port + "/varz")
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return JsonMapper.shared().readTree(in).required("in_bytes").asLong();
        }
    }

    private static List<String> measure(Rig rig, String title, List<Running> hosts, Meter bus) throws IOException {
        try (Crowd stayed = hosts.getFirst().newCrowd();
                Crowd moved = hosts.getFirst().newCrowd()) {
            // New areas go to the less busy node, so each node gets its zone before the crowds come.
            stayed.growTo(1).ask("OpenZones", 0);
            stayed.growTo(Workload.CLIENTS).askAll("Settle", 0);
            moved.growTo(Workload.CLIENTS).askAll("Settle", 1);
            System.err.println(title + ": the players are in their zones");
            List<Cost> costs = List.of(new Cost(stayed), new Cost(moved));
            for (int round = -ROUNDS; round < ROUNDS; round++) {
                for (Cost cost : costs) {
                    cost.sample(rig.seconds(round < 0 ? 3 : 1), hosts, bus, round >= 0);
                }
            }
            double before = Figures.median(costs.getFirst().nanos);
            double after = Figures.median(costs.getLast().nanos);
            return List.of(
                    title,
                    Figures.format("%.1f µs", before / 1000),
                    Figures.format("%.1f µs", after / 1000),
                    Figures.ratio(after, before),
                    Figures.whole(Figures.median(costs.getFirst().bytes)),
                    Figures.whole(Figures.median(costs.getLast().bytes)));
        }
    }

    /** One crowd's figures for each call. */
    private static final class Cost {
        final List<Double> nanos = new ArrayList<>();
        final List<Double> bytes = new ArrayList<>();
        private final ClosedLoop load;

        Cost(Crowd crowd) {
            this.load = Workload.PING_PONG.on(crowd);
        }

        void sample(Duration duration, List<Running> hosts, Meter bus, boolean keep) throws IOException {
            long busBefore = bus.bytes();
            long cpuBefore = hosts.stream().mapToLong(Running::cpuNanos).sum();
            load.run(duration);
            if (keep) {
                nanos.add((double) (hosts.stream().mapToLong(Running::cpuNanos).sum() - cpuBefore) / load.replies());
                bytes.add((double) (bus.bytes() - busBefore) / load.replies());
            }
        }
    }
}
