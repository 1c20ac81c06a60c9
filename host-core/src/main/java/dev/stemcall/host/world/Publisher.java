package dev.stemcall.host.world;

import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.transaction.Journal;
import java.util.Objects;

/**
 * Where the world's committed changes go: to this node's clients, to other nodes, to the disk, and to hooks and timers. Belongs to the
 * node's thread.
 */
final class Publisher {
    final Journal journal;
    final Replicator replicator;
    final WorldEvents events;
    Peers peers = Peers.alone();

    final Saver saver;

    Publisher(Journal journal, Replicator replicator, WorldEvents events, Saver saver) {
        this.saver = saver;
        this.journal = journal;
        this.replicator = replicator;
        this.events = events;
    }

    /** For an object whose home is another node, so there is one. */
    Peers.Homes homes() {
        return Objects.requireNonNull(peers.homes());
    }
}
