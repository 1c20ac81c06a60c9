package dev.stemcall.host.world;

import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.sync.EntityReplica;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An entity, as a node holds it: the entity itself at its area's home, a copy where the area has members, or a handle. */
public final class EntityState extends WorldObject implements Entity {
    enum State {
        /** In its area, whether that is the area itself or a copy. */
        HERE,
        /** Offered to another node, and frozen until that answers. */
        OFFERED,
        /** Alive as far as this node knows, in an area whose entities it doesn't hold. */
        AWAY,
        /** Not yet spawned, or destroyed. */
        ABSENT
    }

    State state = State.ABSENT;
    AreaHandle area;

    @Nullable
    PlayerState owner;

    /** How often it has changed area, so that the latest news of it can be told. */
    long moves;

    @Nullable
    List<PlayerState> visibleTo;

    /** What waits for the end of an offer. */
    @Nullable
    List<Runnable> waiting;

    @Nullable
    Cancellable forgetting;

    private @Nullable EntityReplica replica;

    EntityState(Operations world, long id, String kind, AreaHandle area) {
        super(world, id, kind);
        this.area = area;
    }

    public long moves() {
        return moves;
    }

    /** {@link #visibleTo()}, for the host. */
    public @Nullable List<PlayerState> limitedTo() {
        return visibleTo;
    }

    public boolean isDestroyed() {
        return state == State.ABSENT;
    }

    /** Whether it is in its area on this node. */
    public boolean isListed() {
        return state == State.HERE || state == State.OFFERED;
    }

    @Override
    public EntityReplica replica() {
        if (replica == null) {
            replica = new EntityReplica(id(), properties());
        }
        return replica;
    }

    @Override
    public long home() {
        return area.home;
    }

    @Override
    public int prefetch() {
        return replica == null || replica.scene() == null ? 0 : 1;
    }

    @Override
    public boolean isLocal() {
        return (state == State.HERE || state == State.ABSENT) && area.home == world.self();
    }

    @Override
    public boolean exists() {
        return state == State.AWAY ? area.exists() && !area.isLocal() : state != State.ABSENT;
    }

    @Override
    public boolean isReady() {
        return state != State.OFFERED && !area.isWaiting() && area.waiting.isEmpty();
    }

    @Override
    public void whenReady(Runnable task) {
        if (state == State.OFFERED) {
            Objects.requireNonNull(waiting).add(world.journal().carryingHold(task));
            return;
        }
        // By then it may have been offered, or have moved to another area that waits.
        area.whenSettled(() -> {
            if (state == State.OFFERED || area.isWaiting()) {
                whenReady(task);
            } else {
                task.run();
            }
        });
    }

    @Override
    public Recipients viewers() {
        return Recipients.around(this);
    }

    @Override
    public AreaHandle area() {
        return area;
    }

    @Override
    public @Nullable PlayerState owner() {
        return owner;
    }

    @Override
    public boolean alive() {
        return exists();
    }

    @Override
    public void setOwner(@Nullable Player player) {
        requireHome("assigning owner");
        world.setOwner(this, player == null ? null : checked(player));
    }

    @Override
    public @Nullable List<Player> visibleTo() {
        requireHome("reading visibleTo");
        return visibleTo == null ? null : List.copyOf(visibleTo);
    }

    @Override
    public void setVisibleTo(@Nullable List<Player> players) {
        requireHome("assigning visibleTo");
        world.setVisibleTo(
                this,
                players == null
                        ? null
                        : players.stream().map(this::checked).distinct().toList());
    }

    @Override
    public Caller playerClientCall() {
        return (call, arguments) -> world.sends().toClient(exists() ? owner : null, this, call, arguments);
    }

    @Override
    public CompletableFuture<@Nullable Void> moveTo(Area destination) {
        requireHome("moveTo");
        return world.moveTo(this, checked(world.sends(), AreaHandle.class, destination));
    }

    @Override
    public void destroy() {
        requireHome("destroy");
        world.destroy(this);
    }

    @Override
    public void teleport(Map<String, ?> values) {
        requireHome("teleport");
        world.teleport(this, values);
    }
}
