package dev.stemcall.integration.simulation;

import dev.stemcall.host.bus.Bus;
import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.fetch.Fetcher;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.node.Services;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.host.storage.memory.MemoryDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Hosts with their broker and database. As under a supervisor, a host that ends is replaced after a moment. */
final class Cluster {
    static final Settings SETTINGS = SettingsLoader.load(
            Path.of("target"),
            Map.of(),
            List.of("cluster.lease_ms=2000", "timeouts.resume_ms=10000", "limits.heap_percent=100"));
    private static final Fetcher FETCHER = new Fetcher(SETTINGS);

    final Simulation simulation;
    final SimulatedBroker broker;
    final MemoryDatabase database;

    /** What a host that starts now runs. */
    CompiledScripts scripts;

    /** Runs after each commit of a host, whether or not that took effect. */
    Runnable afterCommit = () -> {};

    private final List<SimulatedHost> hosts = new ArrayList<>();
    private final int size;
    private int started;

    /** A size of 1 gives a lone host, which has no bus and no leases. Returns once all are serving. */
    Cluster(Simulation simulation, int size, CompiledScripts scripts) {
        this.simulation = simulation;
        this.size = size;
        this.scripts = scripts;
        this.broker = new SimulatedBroker(simulation);
        this.database = new MemoryDatabase(simulation::epochMillis);
        for (int i = 0; i < size; i++) {
            startHost();
        }
        awaitServing();
    }

    int size() {
        return size;
    }

    long holderOf(String account) {
        return database.open()
                .leases(SETTINGS.cluster().name())
                .holder("account:" + account)
                .join()
                .holder();
    }

    /** Whether this node's last messages may never arrive. */
    boolean hasEnded(long node) {
        return living().stream().noneMatch(host -> host.database.node() == node);
    }

    /** Whether any host has stopped serving so far. */
    boolean hasLostHosts() {
        return started > size || serving().size() < size;
    }

    List<SimulatedHost> living() {
        return hosts.stream()
                .filter(host -> host.state() != SimulatedHost.State.ENDED)
                .toList();
    }

    /** Those that a load balancer would send clients to. */
    List<SimulatedHost> serving() {
        return hosts.stream()
                .filter(host -> host.state() == SimulatedHost.State.SERVING)
                .toList();
    }

    /** Runs until all hosts are there, and have the latest scripts. */
    void awaitServing() {
        simulation.runUntilSolved(() -> {
            serving().stream().filter(host -> !host.runs(scripts)).forEach(host -> host.reload(scripts));
            return hosts.stream().filter(host -> host.runs(scripts)).count() == size
                    ? null
                    : "the hosts are "
                            + hosts.stream()
                                    .map(host -> host + " " + host.state())
                                    .toList();
        });
    }

    private void startHost() {
        hosts.removeIf(host -> host.state() == SimulatedHost.State.ENDED);
        hosts.add(new SimulatedHost("host" + ++started, this, () -> simulation.within(500, this::startHost)));
    }

    DatabaseConnection connectToDatabase() {
        return new DatabaseConnection(simulation, database, SETTINGS.cluster().name(), () -> afterCommit.run());
    }

    /** An error in a handler fails the run, so a handler catches what may go wrong, or throws a Refusal. */
    Services services(Bus bus, DatabaseConnection connection) {
        Duration leaseTime = Duration.ofMillis(SETTINGS.cluster().leaseMs());
        return new Services(
                SETTINGS,
                new RunMode(false, false, false, problem -> {
                    var _ = simulation.fail("a script failed: " + problem);
                }),
                Authenticator.guests(),
                connection.store(),
                FETCHER,
                size == 1 ? null : new ClusterServices(bus, connection, leaseTime, false),
                simulation,
                simulation.random.split());
    }
}
