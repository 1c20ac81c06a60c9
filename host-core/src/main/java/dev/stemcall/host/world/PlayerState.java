package dev.stemcall.host.world;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.session.Session;
import dev.stemcall.wire.Code;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A player, as a node holds it: with its session at its home, and as a handle on every other node. */
public final class PlayerState extends WorldObject implements Player {
    private enum State {
        PRESENT,
        DEPARTING,
        GONE
    }

    private final long home;
    private final String account;
    private final List<String> roles;
    private final @Nullable Session session;
    private final Caller clientCall = (call, arguments) -> world.sends().toClient(this, null, call, arguments);

    /** Short, so a list. */
    final List<AreaState> areas = new ArrayList<>(0);

    final Set<EntityState> owned = new LinkedHashSet<>(0);
    private State state;
    private boolean onlineAtHome = true;
    private boolean shown;

    /** The last send that reached this player, so that a union reaches it once. */
    long visit;

    PlayerState(
            World world,
            long id,
            long home,
            String account,
            List<String> roles,
            @Nullable Session session,
            boolean gone) {
        super(world, id, Kind.PLAYER);
        this.home = home;
        this.account = account;
        this.roles = List.copyOf(roles);
        this.session = session;
        this.shown = session != null;
        this.state = gone ? State.GONE : State.PRESENT;
    }

    /** Only at its home. */
    public Session session() {
        return Objects.requireNonNull(session);
    }

    /** Does nothing but at its home. */
    public void send(FrameBuffer frames) {
        if (session != null) {
            session.send(frames);
        }
    }

    /** Sends Welcome, with the player's own properties as {@code connect} left them. */
    public void welcome() {
        world.sight().welcome(this, appear -> session().welcome(new Session.Identity(id(), account, roles), appear));
    }

    /** Its link has gone down or come back. */
    public void linkChanged() {
        world.peers().updated(this);
    }

    /** Takes news from its home. */
    public void update(boolean online, boolean departing) {
        onlineAtHome = online;
        state = departing && state == State.PRESENT ? State.DEPARTING : state;
    }

    /** Another node's player is shown to clients only while its home keeps this node's copy of its properties current. */
    public void setShown(boolean now) {
        if (shown != now) {
            world.sight().flushChanges();
            shown = now;
            world.sight().shownChanged(this);
        }
    }

    boolean isShown() {
        return shown;
    }

    /** Leaves each area in turn, with its hooks; then its entities go, and then the player. */
    public void depart(Runnable done) {
        boolean first = state == State.PRESENT;
        update(false, true);
        if (first && isLocal()) {
            world.peers().updated(this);
        }
        if (areas.isEmpty()) {
            state = State.GONE;
            List.copyOf(owned).forEach(EntityState::loseOwner);
            world.forget(this);
            if (isLocal()) {
                world.peers().updated(this);
            }
            done.run();
            return;
        }
        AreaState area = areas.getFirst();
        CompletableFuture<?> left =
                isLocal() || area.isLocal() ? area.remove(this, true) : CompletableFuture.completedFuture(null);
        var _ = left.whenComplete((_, _) -> world.thread().defer(() -> {
            area.dismiss(this);
            depart(done);
        }));
    }

    /** Whether it may no longer enter areas. */
    public boolean isDeparting() {
        return state != State.PRESENT;
    }

    /** Those that this node knows of. Not a copy. */
    public List<AreaState> memberOf() {
        return areas;
    }

    /** Whether the two are together in a Visible area other than {@code apartFrom}. */
    boolean meets(PlayerState other, @Nullable AreaState apartFrom) {
        for (AreaState area : areas) {
            if (!area.equals(apartFrom) && area.isVisible() && area.members.contains(other)) {
                return true;
            }
        }
        return false;
    }

    public boolean sees(WorldObject object) {
        return switch (object) {
            case PlayerState other -> equals(other) || meets(other, null);
            case AreaState area -> area.members.contains(this);
            case EntityState entity ->
                entity.isListed() && entity.place().members.contains(this);
        };
    }

    @Override
    public long home() {
        return home;
    }

    @Override
    public boolean isLocal() {
        return session != null;
    }

    @Override
    public boolean exists() {
        return state != State.GONE;
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void whenReady(Runnable task) {
        task.run();
    }

    @Override
    public Recipients viewers() {
        return Recipients.nearby(this);
    }

    @Override
    PlayerState syncOwner() {
        return this;
    }

    @Override
    public String account() {
        return account;
    }

    @Override
    public List<String> roles() {
        return roles;
    }

    @Override
    public List<Area> areas() {
        requireHome("listing areas");
        return List.copyOf(areas);
    }

    @Override
    public boolean online() {
        return session != null ? session.online() : onlineAtHome && exists();
    }

    @Override
    public Caller clientCall() {
        return clientCall;
    }

    @Override
    public Audience except(Player player) {
        return Recipients.union(world, List.of(this)).except(player);
    }

    @Override
    public Caller allCall() {
        throw new IllegalStateException("a player has no AllCall; use Host, an area or an entity");
    }

    @Override
    public Audience nearby() {
        return viewers();
    }

    @Override
    public void kick(String reason) {
        world.thread().requireCurrent();
        if (session != null) {
            session.end(Code.REFUSED, reason);
        } else {
            world.peers().homes().kick(this, reason);
        }
    }
}
