package dev.stemcall.host.sync;

import dev.stemcall.host.state.Properties;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the replicator keeps for one object, at its home or as a copy. Belongs to the node's thread. */
public abstract sealed class Replica permits Scene, EntityReplica, PlayerReplica {
    static final int NO_HANDLE = -1;

    public final long id;
    public final Properties properties;

    /** Names the object in Change frames. It is reused once the object has gone. */
    int handle = NO_HANDLE;

    @Nullable
    KindTable table;

    /** The counts of its properties with Precision, as last published. */
    long[] counts = {};

    /** Whether it has committed changes that are not published yet. Its values must not be sent meanwhile. */
    boolean dirty;

    boolean teleported;

    /** When clients were last told to jump. */
    long jumpMillis = Long.MIN_VALUE;

    @Nullable
    History history;

    /** What anything that is sent about it has to wait for; see {@link OutputGate}. */
    long ticket;

    Replica(long id, Properties properties) {
        this.id = id;
        this.properties = properties;
    }

    public long ticket() {
        return ticket;
    }

    public boolean hasPendingChanges() {
        return dirty;
    }

    public boolean hasTeleportedSince(long millis) {
        return teleported || jumpMillis > millis;
    }

    /** Null unless it is tracked, and has a property with History. */
    public @Nullable History history() {
        return history;
    }

    KindTable table() {
        return Objects.requireNonNull(table);
    }

    /** The player who gets its {@code Sync Owner} properties. */
    public abstract @Nullable PlayerReplica owner();
}
