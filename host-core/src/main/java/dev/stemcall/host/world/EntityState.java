package dev.stemcall.host.world;

import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An entity, as a node holds it: the entity itself at its area's home, a copy where the area has members, or a handle. */
public final class EntityState extends WorldObject implements Entity {
    /** How long calls that were on their way can still find where an entity went. */
    private static final long FORWARDING_MILLIS = 60_000;

    private enum State {
        /** In its area's list, whether that is the area itself or a copy. */
        HERE,
        /** Offered to another node, and frozen until that answers. */
        OFFERED,
        /** Alive as far as this node knows, in an area whose entities it doesn't hold. */
        AWAY,
        /** Not yet spawned, or destroyed. */
        ABSENT
    }

    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>(0);
    private AreaState area;
    private @Nullable PlayerState owner;
    private State state = State.ABSENT;
    private long moves;
    private Cancellable forgetting = () -> {};

    /** It is in no area until it {@linkplain #enter enters} one. */
    public EntityState(World world, long id, String kind, AreaState area) {
        super(world, id, kind);
        this.area = area;
    }

    /** Puts it in an area, out of any other. An owner that has left meanwhile takes it along, as it would have later. */
    public void enter(AreaState to, @Nullable PlayerState firstOwner, long moveCount) {
        world.sight().flushChanges();
        forgetting.cancel();
        AreaState from = isListed() ? area : null;
        boolean orphan = firstOwner != null && !firstOwner.exists();
        area.entities.remove(this);
        area = to;
        moves = moveCount;
        if (from == null && orphan && to.isLocal() && !outlivesOwner()) {
            state = State.ABSENT;
            world.forget(this);
            return;
        }
        state = State.HERE;
        to.entities.add(this);
        world.register(this);
        if (from == null) {
            assign(orphan ? null : firstOwner);
            world.sight().spawned(this);
        } else {
            world.sight().moved(this, from);
        }
        if (isLocal()) {
            world.peers().moved(this, from, to);
            to.whenReady(this::startTimers);
        }
        if (from != null && orphan) {
            loseOwner();
        } else if (from != null) {
            changeOwner(firstOwner);
        }
    }

    private void startTimers() {
        if (exists() && isLocal()) {
            world.events().started(this);
        }
    }

    /** Takes it out of sight, and keeps the way to the area where it is now; null if it has been destroyed. */
    public void leaveFor(@Nullable AreaState destination) {
        if (isListed()) {
            world.sight().vanishing(this);
        }
        area.entities.remove(this);
        if (owner != null) {
            owner.owned.remove(this);
        }
        forgetting.cancel();
        if (destination == null) {
            state = State.ABSENT;
            world.forget(this);
        } else {
            area = destination;
            state = State.AWAY;
            world.register(this);
            forgetting = world.thread().realTime().after(FORWARDING_MILLIS, () -> world.forget(this));
        }
    }

    /** Keeps it as it is while another node considers it. */
    public void freeze() {
        world.sight().flushChanges();
        state = State.OFFERED;
        world.events().stopped(this);
    }

    /** Ends the freeze. If it hasn't left, it catches up with what happened to its area and owner meanwhile. */
    public void thaw() {
        if (state == State.OFFERED) {
            state = State.HERE;
            startTimers();
            if (!area.exists()) {
                leaveFor(null);
            } else if (owner != null && !owner.exists()) {
                loseOwner();
            }
        }
        while (!waiting.isEmpty() && state != State.OFFERED) {
            whenReady(waiting.remove());
        }
    }

    public AreaState place() {
        return area;
    }

    public long moves() {
        return moves;
    }

    /** Whether its area's members see it. */
    public boolean isListed() {
        return state == State.HERE || state == State.OFFERED;
    }

    void loseOwner() {
        if (isLocal() && outlivesOwner()) {
            changeOwner(null);
        } else if (isLocal()) {
            destroy();
        }
    }

    private boolean outlivesOwner() {
        return properties().layout().kind().outlivesOwner();
    }

    public void changeOwner(@Nullable PlayerState next) {
        if (isListed() && !Objects.equals(next, owner)) {
            world.sight().flushChanges();
            assign(next);
            world.sight().ownerChanged(this);
            if (isLocal()) {
                world.peers().ownerChanged(this);
            }
        }
    }

    private void assign(@Nullable PlayerState next) {
        if (owner != null) {
            owner.owned.remove(this);
        }
        owner = next;
        if (next != null) {
            next.owned.add(this);
        }
    }

    @Override
    public long home() {
        return area.home();
    }

    @Override
    public boolean isLocal() {
        return (state == State.HERE || state == State.ABSENT) && area.isLocal();
    }

    @Override
    public boolean exists() {
        return state == State.AWAY ? area.exists() && !area.isLocal() : state != State.ABSENT;
    }

    @Override
    public boolean isReady() {
        return state != State.OFFERED && area.isReady();
    }

    @Override
    public void whenReady(Runnable task) {
        if (state == State.OFFERED) {
            waiting.add(task);
        } else if (area.isWaiting()) {
            // By then it may have been offered, or have moved to another area that waits.
            area.whenReady(() -> whenReady(task));
        } else {
            task.run();
        }
    }

    @Override
    public Recipients viewers() {
        return Recipients.around(this);
    }

    @Override
    public @Nullable PlayerState syncOwner() {
        return owner;
    }

    @Override
    public Area area() {
        return area;
    }

    @Override
    public @Nullable Player owner() {
        return owner;
    }

    @Override
    public boolean alive() {
        return exists();
    }

    @Override
    public void setOwner(@Nullable Player player) {
        requireHome("assigning owner");
        PlayerState next = player == null ? null : world.own(player);
        if (next != null && !next.exists()) {
            loseOwner();
        } else {
            changeOwner(next);
        }
    }

    @Override
    public Caller playerClientCall() {
        return (call, arguments) -> world.sends().toClient(exists() ? owner : null, this, call, arguments);
    }

    @Override
    public CompletableFuture<@Nullable Void> moveTo(Area destination) {
        requireHome("moveTo");
        AreaState to = (AreaState) world.own(destination);
        return to.once(done -> {
            if (exists() && !to.exists()) {
                done.completeExceptionally(to.destroyed());
            } else if (exists() && !isLocal()) {
                done.completeExceptionally(
                        new Failure(Code.UNAVAILABLE, this + " has moved to another node meanwhile"));
            } else if (exists() && !to.isLocal()) {
                world.peers().homes().handOver(this, to, done);
            } else {
                if (exists() && !to.equals(area)) {
                    enter(to, owner, moves + 1);
                }
                done.complete(null);
            }
        });
    }

    @Override
    public void destroy() {
        requireHome("destroy");
        if (exists()) {
            leaveFor(null);
            world.peers().moved(this, area, null);
        }
    }
}
