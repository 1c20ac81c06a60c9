package dev.stemcall.host.sync;

import dev.stemcall.host.state.Properties;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A player, as the replicator knows it. */
public final class PlayerReplica extends Replica {
    /** Short, so a list. */
    final List<Member> memberships = new ArrayList<>(0);

    /** Null unless its client is connected to this node. */
    @Nullable
    Viewer viewer;

    /** Another node's player is shown to clients only while its home keeps this node's copy of its properties current. */
    boolean shown;

    public PlayerReplica(long id, Properties properties) {
        super(id, properties);
    }

    @Override
    public PlayerReplica owner() {
        return this;
    }

    public @Nullable Viewer viewer() {
        return viewer;
    }

    public boolean isShown() {
        return shown;
    }

    /** Only the node with the player's client knows about distance. Another goes by membership and {@code visibleTo}. */
    public boolean sees(Replica object) {
        if (object instanceof EntityReplica entity) {
            Presence presence = entity.presence;
            if (presence == null
                    || !presence.scene.members.containsKey(this)
                    || !(equals(entity.owner) || presence.allows(this))) {
                return false;
            }
        }
        return viewer != null
                ? viewer.sees(object)
                : !(object instanceof Scene scene) || scene.members.containsKey(this);
    }

    /** Whether its client may send a call to the area or entity, as far as sight goes. A spectator may not. */
    public boolean mayAddress(Replica object) {
        Scene scene =
                object instanceof EntityReplica entity ? entity.scene() : object instanceof Scene own ? own : null;
        return scene != null && sees(object) && !scene.isSpectator(this);
    }

    /** Visits the clients of this node that see it, some of them more than once. */
    public void forEachViewer(Consumer<Viewer> action) {
        if (viewer != null) {
            action.accept(viewer);
        }
        for (Member member : memberships) {
            if (member.scene.showsPlayers()) {
                member.forEachViewer(action);
            }
        }
    }
}
