package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.rig.Contender;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** What it costs to sync a world in which every entity moves 20 times a second. */
final class Worlds {
    /** With {@code near}, each viewer sees only the walkers within 100 units of its own. */
    private record World(String name, int walkers, int viewers, int side, boolean near) {}

    /** The first two are for each tick. */
    private record Cost(double cpuNanos, double bytes, double ticksASecond, double warmUpNanos, long residentBytes) {}

    private Worlds() {}

    static List<Table> besideColyseus(Rig rig) throws IOException, InterruptedException {
        List<Contender> servers =
                rig.contenders(Contender.COLYSEUS, Contender.COLYSEUS_BUN, Contender.JS, Contender.GROOVY);
        return List.of(
                compare(rig, new World("Crowd", 200, 100, 1000, false), servers), compare(rig, field(), servers));
    }

    private static World field() {
        return new World("Field", 5000, 200, 1000, true);
    }

    private static Table compare(Rig rig, World world, List<Contender> servers)
            throws IOException, InterruptedException {
        Table table = new Table(
                "%s: %,d walkers and %,d viewers.".formatted(world.name, world.walkers, world.viewers),
                "",
                "CPU a tick",
                "speed",
                "bytes a viewer and tick",
                "ticks a second",
                "CPU in the first 20 s",
                "resident");
        double baseline = 0;
        for (Contender server : servers) {
            Cost cost = measure(rig, world, server);
            baseline = baseline == 0 ? cost.cpuNanos : baseline;
            table.row(
                    server.title(),
                    Figures.millis(cost.cpuNanos),
                    Figures.ratio(baseline, cost.cpuNanos),
                    Figures.whole(cost.bytes / world.viewers),
                    Figures.format("%.1f", cost.ticksASecond),
                    Figures.seconds(cost.warmUpNanos),
                    Figures.megabytes(cost.residentBytes));
        }
        return table;
    }

    /** The continent has ten times the field's walkers, at the same density, and five times its viewers. */
    static List<Table> growing(Rig rig) throws IOException, InterruptedException {
        World continent = new World("Continent", rig.count(50_000, 6000), rig.count(1000, 250), 3162, true);
        Table table = new Table(
                "%,d walkers and %,d viewers, against the field.".formatted(continent.walkers, continent.viewers),
                "",
                "CPU a tick",
                "ticks a second",
                "times the field's CPU",
                "times its bytes");
        for (Contender backend : rig.backends()) {
            Cost small = measure(rig, field(), backend);
            Cost large = measure(rig, continent, backend);
            table.row(
                    backend.title(),
                    Figures.millis(large.cpuNanos),
                    Figures.format("%.1f", large.ticksASecond),
                    Figures.ratio(large.cpuNanos, small.cpuNanos),
                    Figures.ratio(large.bytes, small.bytes));
        }
        return List.of(table);
    }

    private static Cost measure(Rig rig, World world, Contender server) throws IOException, InterruptedException {
        try (Running host = start(rig, world, server)) {
            Crowd crowd = host.crowd().growTo(world.viewers);
            crowd.joinAreas(0, 1);
            long cold = host.cpuNanos();
            crowd.readFor(rig.seconds(20));
            long warmUp = host.cpuNanos() - cold;
            host.pin();
            int firstTick = crowd.ask("Count", 0);
            long start = System.nanoTime();
            long cpu = host.cpuNanos();
            long bytes = crowd.bytesRead();
            crowd.readFor(rig.seconds(8));
            double ticks = crowd.ask("Count", 0) - firstTick;
            return new Cost(
                    (host.cpuNanos() - cpu) / ticks,
                    (crowd.bytesRead() - bytes) / ticks,
                    ticks * 1e9 / (System.nanoTime() - start),
                    warmUp,
                    host.residentBytes());
        }
    }

    private static Running start(Rig rig, World world, Contender server) throws IOException, InterruptedException {
        return server.isStemcall()
                ? rig.launch(
                        "run",
                        rig.project("bench/scripts/world/" + server),
                        "game.walkers=" + world.walkers,
                        "game.side=" + world.side,
                        "game.near=" + world.near)
                : rig.startPeer(
                        server,
                        "colyseus-world",
                        Stream.of(world.walkers, world.side, world.near)
                                .map(String::valueOf)
                                .toList());
    }
}
