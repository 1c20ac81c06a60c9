package dev.stemcall.host.node;

import dev.stemcall.host.cluster.AccountLeases;
import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.cluster.NodeLease;
import dev.stemcall.host.cluster.Tunnels;
import dev.stemcall.host.replication.Replication;
import dev.stemcall.host.settings.Settings;
import java.util.function.Consumer;

/** What a node has beyond a messenger when it is one of several. Belongs to the node's thread. */
record ClusterNode(
        ClusterServices network, NodeLease lease, Replication replication, AccountLeases accounts, Tunnels tunnels) {
    static ClusterNode of(Node node, ClusterServices network, Consumer<String> onLost) {
        Settings.Timeouts timeouts = node.services.settings().timeouts();
        NodeLease lease = new NodeLease(network, node.thread, node.messenger, onLost);
        Replication replication = new Replication(
                node.world,
                node.messenger,
                network.leases(),
                lease,
                node.thread,
                timeouts.asyncMs() + timeouts.requestMs());
        node.world.join(replication);
        return new ClusterNode(
                network,
                lease,
                replication,
                new AccountLeases(network.leases(), node.messenger, node.thread, node.arrivals::evict),
                new Tunnels(node.messenger, node.thread, node.sessions));
    }
}
