package dev.stemcall.host.sync;

import dev.stemcall.host.spatial.Cell;
import dev.stemcall.host.spatial.Point;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An entity or a player in one scene: where it is there, and who may see it. */
sealed class Presence extends Point permits Member {
    final Scene scene;
    final Replica replica;

    /** Its bit in each {@link AreaView}. */
    final int index;

    /** Null unless distance limits who sees it. */
    @Nullable
    Cell<Presence, AreaView> cell;

    /** Whether it has moved since its viewers were last worked out. */
    boolean moved;

    /** Whether every member sees it, so that its changes can go into frames that they share. */
    boolean seenByAll;

    long enteredMillis;

    /** The number of its change in {@link NearbyChanges}; the version before that; and the index of a member who has it already. */
    long change = NearbyChanges.NONE;

    long changeSince;
    int changeSentTo;

    Presence(Scene scene, Replica replica, int index) {
        this.scene = scene;
        this.replica = replica;
        this.index = index;
    }

    /** Whether only distance can hide it from a member. */
    boolean isPublic() {
        return ((EntityReplica) replica).visibleTo == null;
    }

    /** Whether it is shown to this member, who is not its owner, when in range. */
    boolean allows(PlayerReplica player) {
        Set<Long> visibleTo = ((EntityReplica) replica).visibleTo;
        return visibleTo == null || visibleTo.contains(player.id);
    }

    /** Whether its owner looks from here. */
    boolean isViewpoint() {
        return cell != null && replica.table().viewpoint;
    }

    final void forEachViewer(Consumer<Viewer> action) {
        AreaView own = scene.viewOf(replica.owner());
        if (own != null && own.sees(this)) {
            action.accept(own.viewer);
        }
        for (AreaView view : cell == null ? scene.views : cell.watchers) {
            if (view.sees(this) && !view.equals(own)) {
                action.accept(view.viewer);
            }
        }
    }
}
