package dev.stemcall.host.cluster;

import dev.stemcall.host.execution.ScriptThread;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's right to act. The database's list of live leases is the only membership there is. A node stops acting a fifth of
 * the lease time before others may count it dead, measured from before it asked, so two nodes never both act as a home.
 * Belongs to the node's thread.
 */
public final class NodeLease {
    private static final Logger LOG = LoggerFactory.getLogger(NodeLease.class);
    private static final int RENEWALS_PER_LEASE = 8;

    private final ClusterServices network;
    private final ScriptThread thread;
    private final NodeMessenger messenger;
    private final Consumer<String> onLost;
    private long validUntilNanos;
    private boolean renewing;
    private boolean ended;

    /** {@code onLost} hears why, once, and never inside script code. */
    public NodeLease(ClusterServices network, ScriptThread thread, NodeMessenger messenger, Consumer<String> onLost) {
        this.network = network;
        this.thread = thread;
        this.messenger = messenger;
        this.onLost = onLost;
    }

    /** Becomes a node of the cluster, with an id that no node has had. */
    public CompletableFuture<@Nullable Void> join() {
        long askedNanos = thread.clock().nanos();
        return network.leases()
                .join(network.leaseTime())
                .thenAcceptAsync(
                        node -> {
                            extendFrom(askedNanos);
                            messenger.connect(node, network.bus(), this::isValid, this::lose);
                            if (!network.inProcess()) {
                                LOG.info("Joined the cluster as node {}", node);
                                thread.runOnlyWhile(this::isValid);
                                thread.realTime()
                                        .every(network.leaseTime().toMillis() / RENEWALS_PER_LEASE, this::renewIfIdle);
                            }
                        },
                        thread::submit);
    }

    /** Renews the lease, and learns who else is alive. */
    public CompletableFuture<@Nullable Void> renew() {
        long askedNanos = thread.clock().nanos();
        // A node that is met after this may have joined after the database answered.
        List<Long> known = List.copyOf(messenger.others());
        return network.leases()
                .renew(messenger.self(), network.leaseTime())
                .thenAcceptAsync(
                        live -> {
                            if (!live.contains(messenger.self())) {
                                lose("its lease has run out");
                            } else if (isValid()) {
                                extendFrom(askedNanos);
                                live.forEach(messenger.roster()::meet);
                                known.stream()
                                        .filter(node -> !live.contains(node))
                                        .forEach(messenger.roster()::lose);
                            }
                        },
                        thread::submit);
    }

    public void renewIfIdle() {
        if (isValid() && !renewing) {
            renewing = true;
            var _ = renew().whenCompleteAsync(
                            (_, error) -> {
                                renewing = false;
                                if (error != null) {
                                    LOG.warn(
                                            "Node {} could not renew its lease: {}",
                                            messenger.self(),
                                            error.getMessage());
                                }
                            },
                            thread::submit);
        }
    }

    public boolean isValid() {
        if (!ended && thread.clock().nanos() - validUntilNanos > 0) {
            lose("it could not renew its lease within cluster.lease_ms");
        }
        return !ended;
    }

    /** Whether everything that this node has sent has arrived. */
    public boolean isFlushed() {
        return messenger.mostUnackedBytes() == 0;
    }

    /** Stops acting, and then tells the others, so that they needn't wait for the lease to run out. */
    public CompletableFuture<@Nullable Void> leave() {
        ended = true;
        if (!messenger.roster().hasJoined()) {
            return CompletableFuture.completedFuture(null);
        }
        messenger.tell(messenger.others(), new Message.Bye());
        messenger.close();
        return network.leases().leave(messenger.self());
    }

    private void extendFrom(long askedNanos) {
        validUntilNanos = askedNanos + network.leaseTime().toNanos() / 5 * 4;
    }

    private void lose(String why) {
        if (!ended) {
            ended = true;
            thread.defer(() -> onLost.accept(why));
        }
    }
}
