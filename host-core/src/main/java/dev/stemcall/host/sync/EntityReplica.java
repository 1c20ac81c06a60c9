package dev.stemcall.host.sync;

import dev.stemcall.host.state.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity, as the replicator knows it. */
public final class EntityReplica extends Replica {
    @Nullable
    Presence presence;

    @Nullable
    PlayerReplica owner;

    /** The ids of the players who alone may see it, besides its owner; null for everyone. */
    @Nullable
    Set<Long> visibleTo;

    public EntityReplica(long id, Properties properties) {
        super(id, properties);
    }

    @Override
    public @Nullable PlayerReplica owner() {
        return owner;
    }

    public @Nullable Scene scene() {
        return presence == null ? null : presence.scene;
    }

    public @Nullable Set<Long> visibleTo() {
        return visibleTo;
    }

    /**
     * Takes effect at once, so that an entity which a step spawns and then hides is never shown. Those who see it already learn
     * of it after {@link Replicator#changed}.
     */
    public void setVisibleTo(@Nullable Set<Long> players) {
        visibleTo = players;
    }
}
