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
    private final List<NodeEndpoint> gateways;
    private final RejectionLog refusals = new RejectionLog();
    private final Set<PendingSocket> open = new HashSet<>();

    /** For each gateway, its sockets that are links or may become links. */
    private final List<Set<PendingSocket>> dealt = new ArrayList<>();

    private final Map<PendingSocket, String> pending = new HashMap<>();
    private final Map<String, Integer> pendingByNetwork = new HashMap<>();
    private final long maxSockets = Math.max(RESERVED_FILES, maxFiles() - RESERVED_FILES);
    private final long maxPending = Runtime.getRuntime().maxMemory() / HEAP_PER_PENDING_BYTES;
    private int lastDealt = -1;

    ConnectionLimiter(Settings.Limits limits, List<NodeEndpoint> gateways) {
        this.limits = limits;
        this.gateways = List.copyOf(gateways);
        gateways.forEach(_ -> dealt.add(new HashSet<>()));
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
        int gateway = leastBusy();
        PendingSocket visitor = new PendingSocket(this, refusals, socket, gateways.get(gateway));
        // Bots and load tests on this machine open thousands at once.
        boolean local = peer.equals(socket.localAddress().getAddress());
        if (!proxied && !local && !countPending(visitor, peer)) {
            return null;
        }
        lastDealt = gateway;
        open.add(visitor);
        dealt.get(gateway).add(visitor);
        return visitor;
    }

    /** False if the address already has its fill of sockets that have not logged in. */
    synchronized boolean countPending(PendingSocket visitor, InetAddress client) {
        String network = Requests.subscriber(client);
        if (pendingByNetwork.getOrDefault(network, 0) >= limits.maxPendingPerAddress()) {
            refusals.log(client, "limits.max_pending_per_address is reached");
            return false;
        } else if (pending.size() >= maxPending) {
            refusals.log(client, "the heap has no room for more sockets that have not logged in");
            return false;
        }
        pending.put(visitor, network);
        pendingByNetwork.merge(network, 1, Integer::sum);
        return true;
    }

    synchronized void forgetPending(PendingSocket visitor) {
        String network = pending.remove(visitor);
        if (network != null) {
            pendingByNetwork.computeIfPresent(network, (_, count) -> count == 1 ? null : count - 1);
        }
    }

    /** Keeps page loads from skewing the deal, as they would if a client fetched one file before each connect. */
    synchronized void wantsNoNode(PendingSocket visitor) {
        dealt.get(gateways.indexOf(visitor.gateway())).remove(visitor);
    }

    synchronized void left(PendingSocket visitor) {
        forgetPending(visitor);
        wantsNoNode(visitor);
        open.remove(visitor);
    }

    synchronized int connections() {
        return open.size();
    }

    synchronized List<PendingSocket> visitors() {
        return List.copyOf(open);
    }

    /** Equally busy gateways take turns. */
    private int leastBusy() {
        int best = (lastDealt + 1) % dealt.size();
        for (int step = 2; step <= dealt.size(); step++) {
            int next = (lastDealt + step) % dealt.size();
            if (dealt.get(next).size() < dealt.get(best).size()) {
                best = next;
            }
        }
        return best;
    }
}
