package dev.stemcall.host.net;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.stemcall.host.settings.Settings;
import io.netty.channel.socket.SocketChannel;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the open sockets against their caps, and picks each one's node. Any thread may call it: it is its own lock. */
final class ConnectionLimiter {
    /** File descriptors that clients must leave for storage, scripts and the admin port. */
    private static final int RESERVED_FILES = 256;

    /** Four times what unfinished HTTP headers can hold. */
    private static final int HEAP_PER_PENDING_BYTES = 4 * HttpHandler.MAX_HEADER_BYTES;

    private final Settings.Limits limits;
    private final List<NodeEndpoint> nodes;
    private final RejectionLog refusals = new RejectionLog();
    private final Set<PendingSocket> open = new HashSet<>();

    /** For each node, its sockets that are links or may become links. */
    private final List<Set<PendingSocket>> assigned = new ArrayList<>();

    private final Map<PendingSocket, String> pending = new HashMap<>();
    private final Map<String, Integer> pendingByNetwork = new HashMap<>();
    private final long maxSockets = Math.max(RESERVED_FILES, maxFiles() - RESERVED_FILES);
    private final long maxPending = Runtime.getRuntime().maxMemory() / HEAP_PER_PENDING_BYTES;
    private int lastAssigned = -1;

    ConnectionLimiter(Settings.Limits limits, List<NodeEndpoint> nodes) {
        this.limits = limits;
        this.nodes = List.copyOf(nodes);
        nodes.forEach(_ -> assigned.add(new HashSet<>()));
    }

    private static long maxFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        && unix.getMaxFileDescriptorCount() > 0
                ? unix.getMaxFileDescriptorCount()
                : Long.MAX_VALUE;
    }

    /** Gives null if a cap is reached. A proxy's socket is counted by address once it has named its client. */
    synchronized @Nullable PendingSocket admit(SocketChannel socket, boolean proxied) {
        InetAddress peer = socket.remoteAddress().getAddress();
        if (open.size() >= limits.maxConnections()) {
            refusals.log(peer, "limits.max_connections is reached");
            return null;
        } else if (open.size() >= maxSockets) {
            refusals.log(peer, "the limit on open files is reached; raise it with ulimit -n or LimitNOFILE");
            return null;
        }
        int node = leastBusy();
        PendingSocket pendingSocket = new PendingSocket(this, refusals, socket, nodes.get(node));
        // Bots and load tests on this machine open thousands at once.
        boolean local = peer.equals(socket.localAddress().getAddress());
        if (!proxied && !local && !countPending(pendingSocket, peer)) {
            return null;
        }
        lastAssigned = node;
        open.add(pendingSocket);
        assigned.get(node).add(pendingSocket);
        return pendingSocket;
    }

    /** False if the address already has too many sockets that have not logged in. */
    synchronized boolean countPending(PendingSocket pendingSocket, InetAddress client) {
        String network = Requests.subscriber(client);
        if (pendingByNetwork.getOrDefault(network, 0) >= limits.maxPendingPerAddress()) {
            refusals.log(client, "limits.max_pending_per_address is reached");
            return false;
        } else if (pending.size() >= maxPending) {
            refusals.log(client, "the heap has no room for more sockets that have not logged in");
            return false;
        }
        pending.put(pendingSocket, network);
        pendingByNetwork.merge(network, 1, Integer::sum);
        return true;
    }

    synchronized void forgetPending(PendingSocket pendingSocket) {
        String network = pending.remove(pendingSocket);
        if (network != null) {
            pendingByNetwork.computeIfPresent(network, (_, count) -> count == 1 ? null : count - 1);
        }
    }

    /** Keeps page loads from skewing the balance, as they would if a client fetched one file before each connect. */
    synchronized void wantsNoNode(PendingSocket pendingSocket) {
        assigned.get(nodes.indexOf(pendingSocket.node())).remove(pendingSocket);
    }

    synchronized void left(PendingSocket pendingSocket) {
        forgetPending(pendingSocket);
        wantsNoNode(pendingSocket);
        open.remove(pendingSocket);
    }

    synchronized int connections() {
        return open.size();
    }

    synchronized List<PendingSocket> sockets() {
        return List.copyOf(open);
    }

    /** Equally busy nodes take turns. */
    private int leastBusy() {
        int best = (lastAssigned + 1) % assigned.size();
        for (int step = 2; step <= assigned.size(); step++) {
            int next = (lastAssigned + step) % assigned.size();
            if (assigned.get(next).size() < assigned.get(best).size()) {
                best = next;
            }
        }
        return best;
    }
}
