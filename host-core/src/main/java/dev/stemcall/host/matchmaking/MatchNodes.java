package dev.stemcall.host.matchmaking;

import dev.stemcall.host.cluster.ClusterMembers;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Chooses the nodes that matchmaking uses. Belongs to the node's thread. */
record MatchNodes(ClusterMembers roster) {
    /** The oldest node that isn't shutting down. Ids count up, so a new node never takes the role from a running one. */
    long coordinator() {
        long oldest = roster.isDraining() ? Long.MAX_VALUE : roster.self();
        for (long node : roster.others()) {
            if (!roster.isDraining(node)) {
                return Math.min(oldest, node);
            }
        }
        return roster.self();
    }

    /** The home for a new match: the node of its first player if that is among the least busy, which saves a move. */
    long place(long playersNode, int players) {
        List<Long> nodes = roster.leastBusy(Set.of());
        long node = nodes.contains(playersNode)
                ? playersNode
                : nodes.stream().min(Comparator.comparingInt(roster::load)).orElse(roster.self());
        roster.setLoad(node, roster.load(node) + 1 + players);
        return node;
    }

    /** Whether a node is alive, and not shutting down. */
    boolean isRunning(long node) {
        return roster.isAlive(node) && !roster.isDraining(node);
    }
}
