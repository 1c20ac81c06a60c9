package dev.stemcall.host.node;

import dev.stemcall.host.cluster.AccountLeases;
import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeLease;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.replication.Replication;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.state.PropertyCodec;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.World;
import java.util.function.Consumer;

/** What a node has beyond a messenger when it is one of several. Belongs to the node's thread. */
record ClusterNode(ClusterServices services, NodeLease lease, Replication replication, AccountLeases accounts) {
    static ClusterNode of(
            ClusterServices services,
            World world,
            Replicator replicator,
            Payloads payloads,
            ObjectLoader loader,
            NodeMessenger messenger,
            ScriptThread thread,
            Settings.Timeouts timeouts,
            Consumer<String> onLost) {
        NodeLease lease = new NodeLease(services, thread, messenger, onLost);
        Replication replication = new Replication(
                world,
                replicator,
                new PropertyCodec(payloads),
                loader,
                messenger,
                services.leases(),
                lease,
                thread,
                Message.forwardingMillis(timeouts));
        return new ClusterNode(services, lease, replication, new AccountLeases(services.leases(), messenger, thread));
    }
}
