package dev.stemcall.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.kit.Launched;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.integration.services.LocalServer;
import dev.stemcall.integration.services.PulsarServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Three processes move entities between them while faults strike, in an order and at victims that the seed picks. The system
 * properties stemcall.seed, stemcall.rounds and stemcall.broker=pulsar vary it.
 */
class FaultTest extends OnRealServers {
    private static final int ROOMS = 9;

    /** A busy machine may cost a node so short a lease, which is then one more fault. */
    private static final String SHORT_LEASE = "cluster.lease_ms=5000";

    private enum Fault {
        KILL,
        FREEZE,
        BROKER
    }

    private final long seed = Long.getLong("stemcall.seed", 6);
    private final Random dice = new Random(seed);
    private final List<Launched> everyHost = new ArrayList<>();
    private final List<Launched> hosts = new ArrayList<>();
    private LocalServer broker;

    @Test
    void noAreaHasTwoHomesAndNoEntityIsDoubled() throws Exception {
        broker = "pulsar".equals(System.getProperty("stemcall.broker")) ? kept(PulsarServer.launch()) : nats;
        List<Fault> faults = new ArrayList<>();
        IntStream.range(0, Integer.getInteger("stemcall.rounds", 1))
                .forEach(_ -> faults.addAll(List.of(Fault.values())));
        Collections.shuffle(faults, dice);
        IntStream.range(0, 3).forEach(_ -> launch());

        Census before = census();
        for (Fault fault : faults) {
            awaitHops(100 + dice.nextInt(100));
            strike(fault, hosts.get(dice.nextInt(hosts.size())));
            Census after = census();
            if (after.nodes.equals(before.nodes)) {
                assertThat(after.rocks)
                        .as("the rocks after %s, seed %d", fault, seed)
                        .isEqualTo(before.rocks);
            }
            before = after;
        }
        awaitHops(100);

        Testimony testimony = testimony();
        List<String> hops = testimony.hops();
        assertThat(hops).as("seed %d", seed).doesNotHaveDuplicates();
        int changesOfHome = 0;
        for (var room : testimony.tenures().entrySet()) {
            List<LongSummaryStatistics> homes = room.getValue();
            for (int i = 1; i < homes.size(); i++, changesOfHome++) {
                assertThat(homes.get(i).getMin())
                        .as("%s, seed %d", room, seed)
                        .isGreaterThan(homes.get(i - 1).getMax());
            }
        }
        assertThat(changesOfHome).isPositive();
        assertThat(testimony.outputs()).noneMatch(output -> output.contains("Internal error"));
        System.out.printf(
                "Seed %d, %s: %d hops, %d changes of home, %d rocks at the end; no double home, no doubled entity%n",
                seed, faults, hops.size(), changesOfHome, before.rocks.size());
    }

    private void launch() {
        hosts.add(remoteMember()
                .write("Swarm.groovy", Remote.resource("Swarm.groovy"))
                .set(
                        SHORT_LEASE,
                        "cluster.bus=" + broker.url(),
                        "game.rooms=" + ROOMS,
                        "game.seed=" + dice.nextInt(1000))
                .launch(JAVA_OPTIONS, "run"));
        everyHost.add(hosts.getLast());
    }

    private void strike(Fault fault, Launched victim) throws IOException, InterruptedException {
        switch (fault) {
            case KILL -> {
                victim.close();
                hosts.remove(victim);
                launch();
            }
            case FREEZE -> {
                String node = awaitServing(victim).run("node");
                signal(victim, "STOP");
                try {
                    hosts.stream()
                            .filter(host -> !host.equals(victim))
                            .forEach(host -> host.awaitOutput("has lost node " + node + "\n"));
                    awaitHops(50);
                } finally {
                    signal(victim, "CONT");
                }
                victim.awaitOutput("Node " + node + " has stopped");
            }
            case BROKER -> {
                broker.crash();
                broker.start();
            }
        }
    }

    private record Census(String nodes, Set<Long> rocks) {}

    /** Stills the rocks, and counts them once a viewer of all rooms at each host sees the truth. */
    private Census census() {
        List<Remote> viewers = hosts.stream().map(this::awaitServing).toList();
        String nodes =
                viewers.stream().map(Remote::node).sorted().map(String::valueOf).collect(Collectors.joining(","));
        for (Remote viewer : viewers) {
            viewer.await(nodes, "nodes");
        }
        for (Remote viewer : viewers) {
            viewer.player().request("SetMoving", false);
            IntStream.range(0, ROOMS).forEach(room -> viewer.add("Room:r" + room, viewer));
        }
        // An offer, its answer and the commit may each be on their way.
        IntStream.range(0, 3).forEach(_ -> viewers.forEach(Remote::sync));
        Truth truth = Truth.awaitSeenBy(viewers, "seed " + seed);
        assertThat(truth.areas).hasSize(ROOMS);
        viewers.forEach(viewer -> viewer.player().request("SetMoving", true));
        return new Census(nodes, truth.entities.stream().map(Truth.Thing::id).collect(Collectors.toSet()));
    }

    /** A host turns clients away while it rejoins. */
    private Remote awaitServing(Launched host) {
        AtomicReference<Remote> visitor = new AtomicReference<>();
        Wait.eventually(() -> visitor.set(new Remote(kept(host.connect("")))));
        return visitor.get();
    }

    private Testimony testimony() {
        return new Testimony(everyHost.stream().map(Launched::output).toList());
    }

    private void awaitHops(int more) {
        int wanted = testimony().hops().size() + more;
        Wait.until(
                () -> {
                    LockSupport.parkNanos(100_000_000);
                    return testimony().hops().size() >= wanted;
                },
                () -> "the rocks have stopped, seed " + seed);
    }
}
