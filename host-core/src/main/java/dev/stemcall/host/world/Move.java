package dev.stemcall.host.world;

import java.util.List;
import java.util.Set;

/**
 * A player's change of home, as one node sees it. Each node switches at a moment of its own: what it sent before reaches the
 * player at the old home, and what it sends afterwards waits at the new one. So nothing is lost, doubled or overtaken.
 *
 * @param areas the ids of the player's areas
 * @param nodes those that were alive when it began, and have to switch
 * @param switched those that have; known only at the two homes
 * @param waiting at the new home, what is to happen once the player is there
 */
public record Move(long from, long to, Set<Long> areas, List<Long> nodes, Set<Long> switched, List<Runnable> waiting) {
    /** Whether what this node sends now is for the new home. One that has joined since the move began knows no other. */
    public boolean hasSwitched(long node) {
        return switched.contains(node) || !nodes.contains(node);
    }
}
