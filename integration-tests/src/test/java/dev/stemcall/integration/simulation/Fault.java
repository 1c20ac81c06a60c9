package dev.stemcall.integration.simulation;

import java.util.List;
import java.util.Set;

/** Something that goes wrong. Each ends by itself within {@link #LONGEST_MILLIS}. */
enum Fault {
    CUT,
    STALL,
    LEAVE,
    CRASH,
    STOP,
    PAUSE,
    BUS_CUT,
    BUS_LOSS,
    DATABASE_SLOW,
    DATABASE_FAILING,
    LEASES_SLOW;

    /** Longer than a lease. */
    static final long LONGEST_MILLIS = 3000;

    /**
     * Runs for a time with faults, and then until they have ended. Each run has its own selection of them, which finds more than
     * all of them at once would.
     */
    static void runWith(Set<Fault> possible, long millis, Cluster cluster, List<? extends SimulatedClient> clients) {
        Simulation simulation = cluster.simulation;
        for (Fault fault : values()) {
            if (possible.contains(fault) && simulation.chance(45)) {
                long gapMillis = fault.compareTo(LEAVE) <= 0 ? millis / 8 : millis / 2;
                simulation.repeat(gapMillis, millis, () -> fault.inject(cluster, simulation.pick(clients)));
            }
        }
        simulation.run(millis);
        cluster.living().forEach(host -> host.loop.afterTurns(0, () -> {}));
        cluster.broker.lossPercent = 0;
        simulation.run(LONGEST_MILLIS);
        cluster.awaitServing();
    }

    private void inject(Cluster cluster, SimulatedClient client) {
        Simulation simulation = cluster.simulation;
        long millis = simulation.random.nextLong(simulation.chance(25) ? LONGEST_MILLIS : 400);
        if (compareTo(LEAVE) <= 0) {
            simulation.trace(() -> "FAULT " + this + " for " + client.account + ", " + millis + " ms");
        }
        switch (this) {
            case CUT -> client.link().ifPresent(SimulatedLink::cut);
            case STALL -> client.link().ifPresent(link -> link.stall(Math.min(4 * millis, LONGEST_MILLIS)));
            case LEAVE -> client.leave(simulation.chance(70));
            default ->
                simulation.withAny(
                        cluster.living(),
                        host -> host.loop.afterTurns(1 + simulation.random.nextInt(8), () -> {
                            host.trace("FAULT " + this + ", " + millis + " ms");
                            inject(cluster, host, millis);
                        }));
        }
    }

    private void inject(Cluster cluster, SimulatedHost host, long millis) {
        switch (this) {
            case CRASH -> host.crash();
            case STOP -> host.stop();
            case PAUSE -> host.loop.pause(millis);
            case BUS_CUT -> host.bus.cut(millis);
            case BUS_LOSS -> cluster.broker.lossPercent = cluster.simulation.pick(List.of(0, 5, 30));
            case DATABASE_SLOW -> host.database.stallData(millis);
            case DATABASE_FAILING -> host.database.fail(cluster.simulation.pick(List.of(30, 100)), millis);
            case LEASES_SLOW -> host.database.stallLeases(millis);
            default -> throw new IllegalArgumentException(this + " is a fault of clients");
        }
    }
}
