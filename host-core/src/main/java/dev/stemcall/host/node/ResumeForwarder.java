package dev.stemcall.host.node;

import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.Tunnels;
import dev.stemcall.host.session.ClientLink;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;

/** Leads a client that resumes here to the node that has its player now. */
record ResumeForwarder(Directory directory, NodeMessenger messenger, Tunnels tunnels) implements Sessions.Forwarder {
    @Override
    public long node() {
        return messenger.self();
    }

    @Override
    public boolean forward(long node, long player, ClientLink link) {
        return !isMoving(player)
                && tunnels.dial(
                        directory
                                .find(player, PlayerState.class)
                                .map(PlayerState::home)
                                .orElse(node),
                        link);
    }

    /** A node that is stopping can't carry a link either, so there too the client has to try again. */
    @Override
    public boolean isMoving(long player) {
        return directory
                .find(player, PlayerState.class)
                .filter(known -> known.move() != null
                        || (!known.isLocal() && messenger.roster().isDraining()))
                .isPresent();
    }
}
