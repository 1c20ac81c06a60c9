package dev.stemcall.host.world;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.sync.PlayerReplica;
import dev.stemcall.host.transaction.JournaledSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A player, as a node holds it: with its session at its home, and as a handle on every other node. */
public final class PlayerState extends WorldObject implements Player {
    enum State {
        PRESENT,
        DEPARTING,
        GONE
    }

    final JournaledSet<AreaHandle> areas;

    /** Those of its areas that it only watches. */
    final JournaledSet<AreaHandle> watched;

    /** Those whose home is this node. */
    final JournaledSet<EntityState> owned;

    State state = State.PRESENT;
    long home;

    /** Null unless this is its home. */
    @Nullable
    Session session;

    /** Loaded for calls to its account. It is in no area, and no other node knows it. */
    boolean offline;

    boolean kicked;

    /** At its home: its last calls or {@code disconnect} are running, or have run. */
    boolean leaving;

    List<String> roles;

    /** How often it has changed home. */
    long moves;

    @Nullable
    Move move;

    /** Hears that it has been kicked or has left an area, which may end its wait for a new login. */
    Runnable onLoosened = () -> {};

    boolean onlineAtHome = true;
    private final String account;

    private final PlayerReplica replica;
    private final Caller clientCall = (call, arguments) -> world.sends().toClient(this, null, call, arguments);

    PlayerState(Operations world, long id, long home, String account, List<String> roles) {
        super(world, id, Kind.PLAYER);
        this.home = home;
        this.account = account;
        this.roles = List.copyOf(roles);
        this.areas = new JournaledSet<>(world.journal());
        this.watched = new JournaledSet<>(world.journal());
        this.owned = new JournaledSet<>(world.journal());
        this.replica = new PlayerReplica(id, properties());
    }

    /** Only at its home. */
    public Session session() {
        return Objects.requireNonNull(session);
    }

    public boolean wasKicked() {
        return kicked;
    }

    public boolean isLeaving() {
        return leaving;
    }

    public boolean isOffline() {
        return offline;
    }

    public long moves() {
        return moves;
    }

    /** Null unless it is changing home. Its {@link #home} is then the new one, while it may still be local at the old. */
    public @Nullable Move move() {
        return move;
    }

    public void onLoosened(Runnable listener) {
        onLoosened = listener;
    }

    /** Whether it is a member, and not a spectator. */
    public boolean isSeatedIn(AreaHandle area) {
        return areas.contains(area) && !watched.contains(area);
    }

    /** Takes news from its home. */
    public void update(boolean online, boolean departing) {
        onlineAtHome = online;
        state = departing && state == State.PRESENT ? State.DEPARTING : state;
    }

    /** Whether it may no longer enter areas. */
    public boolean isDeparting() {
        return state != State.PRESENT;
    }

    /** Those that this node knows of. */
    public List<AreaHandle> memberOf() {
        return areas.toList();
    }

    @Override
    public PlayerReplica replica() {
        return replica;
    }

    @Override
    public long home() {
        return home;
    }

    @Override
    public boolean isLocal() {
        return session != null || offline;
    }

    @Override
    public boolean exists() {
        return state != State.GONE;
    }

    @Override
    public boolean isReady() {
        return move == null || move.to() != world.self();
    }

    @Override
    public void whenReady(Runnable task) {
        if (move != null && !isReady()) {
            move.waiting().add(world.journal().carryingHold(task));
        } else {
            task.run();
        }
    }

    @Override
    public Recipients viewers() {
        return Recipients.nearby(this);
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
        return watched.size() == 0
                ? areas.toListOf()
                : areas.toList().stream()
                        .filter(this::isSeatedIn)
                        .<Area>map(area -> area)
                        .toList();
    }

    @Override
    public boolean online() {
        return session != null ? session.online() && !kicked : onlineAtHome && exists();
    }

    @Override
    public Caller clientCall() {
        return clientCall;
    }

    @Override
    public Audience except(Player player) {
        return Recipients.union(world.sends(), List.of(this)).except(player);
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
        world.requireScriptThread();
        world.kick(this, reason);
    }

    @Override
    public CompletableFuture<@Nullable Void> link(String token) {
        world.requireScriptThread();
        return world.link(account, token);
    }

    @Override
    public void teleport(Map<String, ?> values) {
        requireHome("teleport");
        world.teleport(this, values);
    }

    @Override
    public double ping() {
        requireHome("reading ping");
        return session == null ? 0 : session.pingMillis();
    }
}
