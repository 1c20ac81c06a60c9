package dev.stemcall.host.cluster;

import dev.stemcall.host.bus.Bus;
import dev.stemcall.host.bus.Buses;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.MemoryLeases;
import dev.stemcall.host.storage.Store;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of a cluster share.
 *
 * @param inProcess whether they are all in this process, where they can't lose each other and stop together
 */
public record ClusterServices(Bus bus, Leases leases, Duration leaseTime, boolean inProcess, LocalLinks links)
        implements AutoCloseable {
    public ClusterServices(Bus bus, Leases leases, Duration leaseTime, boolean inProcess) {
        this(bus, leases, leaseTime, inProcess, new LocalLinks());
    }

    private static final Duration FOR_EVER = Duration.ofDays(365L * 50);

    /** Null for a node that is alone. Throws IllegalArgumentException or IllegalStateException with a message for the operator. */
    public static @Nullable ClusterServices open(Settings settings, Store store) {
        Settings.Cluster cluster = settings.cluster();
        if (cluster.bus().isEmpty()) {
            return cluster.nodes() == 1
                    ? null
                    : new ClusterServices(Buses.open(settings), new MemoryLeases(), FOR_EVER, true);
        } else if (!store.shared()) {
            throw new IllegalArgumentException(
                    "cluster.bus needs storage that all nodes share, for their leases; set storage.url to a PostgreSQL database");
        }
        return new ClusterServices(
                Buses.open(settings), store.leases(cluster.name()), Duration.ofMillis(cluster.leaseMs()), false);
    }

    @Override
    public void close() {
        bus.close();
    }
}
