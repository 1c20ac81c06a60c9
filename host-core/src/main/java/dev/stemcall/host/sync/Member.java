package dev.stemcall.host.sync;

import org.jspecify.annotations.Nullable;

/** A player in one scene. */
final class Member extends Presence {
    final PlayerReplica player;
    final boolean spectator;

    /** Null unless the player's client is connected to this node. */
    @Nullable
    AreaView view;

    Member(Scene scene, PlayerReplica player, boolean spectator, int index) {
        super(scene, player, index);
        this.player = player;
        this.spectator = spectator;
    }

    @Override
    boolean isPublic() {
        return scene.showsPlayers() && !spectator && (player.shown || player.viewer != null);
    }

    @Override
    boolean allows(PlayerReplica other) {
        return isPublic();
    }

    @Override
    boolean isViewpoint() {
        return cell != null;
    }
}
