package dev.stemcall.host.world;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.Player;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An area, as a node holds it: the area itself at its home, a copy where it has members, and elsewhere only a handle. */
public final class AreaState extends WorldObject implements Area {
    private enum State {
        /** Named by top-level code of scripts that have not gone live. */
        DORMANT,
        /** Its home is being found, or is changing. */
        LOCATING,
        CREATING,
        SETTLED,
        DESTROYED
    }

    private final String name;
    final Set<PlayerState> members = new LinkedHashSet<>();
    final Set<EntityState> entities = new LinkedHashSet<>();
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>(0);
    private List<Long> nodes = List.of();
    private State state = State.DORMANT;
    private long home;

    AreaState(World world, long id, String kind, String name) {
        super(world, id, kind);
        this.name = name;
    }

    /** The same on every node. The top bit keeps it apart from players' and entities' ids, which are counted up. */
    static long idOf(String kind, String name) {
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest((kind + ":" + name).getBytes(StandardCharsets.UTF_8));
            return ByteBuffer.wrap(digest).getLong() >>> 12 | 1L << 52;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Finds or makes the area, unless that has been done. */
    public void open() {
        if (state == State.DORMANT) {
            unsettle();
            world.peers().locate(this);
        }
    }

    /** Makes this node the home of a new area. */
    public void createHere() {
        beginHere();
        world.events().created(this, () -> settleAt(state == State.CREATING ? home : 0));
    }

    /** Makes this node its home. What is asked of it still waits, until it is settled. */
    public void beginHere() {
        home = world.peers().self();
        state = State.CREATING;
    }

    /** Lets everything go on that has waited for the area. With a home of 0 the area stays as it is. */
    public void settleAt(long node) {
        if (node != 0) {
            world.register(this);
            home = node;
            state = State.SETTLED;
        }
        if (node != 0 && isLocal()) {
            world.events().started(this);
            entities.forEach(world.events()::started);
        }
        while (!waiting.isEmpty() && !isWaiting()) {
            waiting.remove().run();
        }
    }

    /** The area has no known home for now. What is asked of it waits, and its timers stop. */
    public void unsettle() {
        state = State.LOCATING;
        home = 0;
        world.register(this);
        world.events().stopped(this);
        entities.forEach(world.events()::stopped);
    }

    public boolean isLocating() {
        return state == State.LOCATING;
    }

    boolean isWaiting() {
        return state == State.LOCATING || state == State.CREATING;
    }

    /** The nodes that have members in it. Empty on a node that is alone. */
    public List<Long> nodes() {
        return nodes;
    }

    public void setNodes(List<Long> withMembers) {
        nodes = withMembers;
    }

    /** Those that this node knows of. Not a copy. */
    public Collection<PlayerState> members() {
        return members;
    }

    /** Those that this node knows of. Not a copy. */
    public Collection<EntityState> contents() {
        return entities;
    }

    public boolean isVisible() {
        return properties().layout().kind().visible();
    }

    @Override
    public long home() {
        return home;
    }

    @Override
    public boolean exists() {
        return state != State.DORMANT && state != State.DESTROYED;
    }

    @Override
    public boolean isReady() {
        return !isWaiting() && waiting.isEmpty();
    }

    @Override
    public void whenReady(Runnable task) {
        if (isWaiting()) {
            waiting.add(task);
        } else {
            task.run();
        }
    }

    @Override
    public Recipients viewers() {
        return Recipients.around(this);
    }

    @Override
    @Nullable
    PlayerState syncOwner() {
        return null;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Player> players() {
        requireHome("listing players");
        return List.copyOf(members);
    }

    @Override
    public List<Entity> entities() {
        requireHome("listing entities");
        return entities.stream()
                .filter(EntityState::isLocal)
                .<Entity>map(entity -> entity)
                .toList();
    }

    @Override
    public CompletableFuture<@Nullable Void> add(Player player) {
        PlayerState entering = world.own(player);
        return once(done -> {
            if (!exists()) {
                done.completeExceptionally(destroyed());
            } else if (!isLocal()) {
                world.peers().homes().add(this, entering, done);
            } else {
                if (!entering.isDeparting() && admit(entering)) {
                    world.events().entered(this, entering);
                }
                world.peers().afterToldOf(entering, () -> done.complete(null));
            }
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> remove(Player player) {
        return remove(world.own(player), false);
    }

    public CompletableFuture<@Nullable Void> remove(PlayerState player, boolean afterHooks) {
        return once(done -> {
            Runnable finish = () -> world.peers().afterToldOf(player, () -> done.complete(null));
            if (exists() && !isLocal()) {
                world.peers().homes().remove(this, player, afterHooks, done);
            } else if (!dismiss(player)) {
                done.complete(null);
            } else if (afterHooks) {
                world.events().left(this, player, finish);
            } else {
                world.events().left(this, player, () -> {});
                finish.run();
            }
        });
    }

    /** Takes a step once the area is ready; the step completes the future. */
    CompletableFuture<@Nullable Void> once(Consumer<CompletableFuture<@Nullable Void>> step) {
        CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
        whenReady(() -> step.accept(done));
        return done;
    }

    /** Makes the player a member, with no hooks, and returns whether it wasn't one. */
    public boolean admit(PlayerState player) {
        if (members.contains(player) || !player.exists()) {
            return false;
        }
        world.sight().flushChanges();
        members.add(player);
        player.areas.add(this);
        world.sight().entered(this, player);
        world.peers().joined(this, player);
        return true;
    }

    /** Lets a member go, with no hooks, and returns whether it was one. */
    public boolean dismiss(PlayerState player) {
        if (!members.contains(player)) {
            return false;
        }
        world.sight().leaving(this, player);
        members.remove(player);
        player.areas.remove(this);
        world.peers().left(this, player);
        return true;
    }

    /** Drops what this node holds of an area whose home is not here. Its entities' handles still lead to the home. */
    public void dropCopy() {
        List.copyOf(members).forEach(this::dismiss);
        List.copyOf(entities).forEach(entity -> entity.leaveFor(this));
        properties().replace(new byte[0]);
    }

    @Override
    public Entity spawn(String kind, Map<String, ?> properties, @Nullable Player owner) {
        requireHome("spawn");
        if (!exists()) {
            throw new IllegalStateException(destroyed().reason());
        }
        PlayerState owning = owner == null ? null : world.own(owner);
        Kind declared = world.layout(kind, Family.ENTITY).kind();
        EntityState entity = new EntityState(world, world.peers().nextId(), kind, this);
        properties.forEach((name, value) -> entity.properties()
                .set(
                        declared.property(name)
                                .orElseThrow(() -> new IllegalArgumentException(kind + " has no property " + name
                                        + "; declare it with ///@ Property " + kind + " TYPE " + name)),
                        value));
        entity.enter(this, owning, 0);
        return entity;
    }

    @Override
    public void destroy() {
        requireHome("destroy");
        if (exists()) {
            for (PlayerState member : List.copyOf(members)) {
                dismiss(member);
                world.events().left(this, member, () -> {});
            }
            entities().forEach(Entity::destroy);
            vanish();
            world.peers().destroyed(this);
        }
    }

    /** The area is no more, here or at its home. */
    public void vanish() {
        state = State.DESTROYED;
        world.forget(this);
    }

    Failure destroyed() {
        return new Failure(Code.NOT_FOUND, this + " has been destroyed");
    }

    @Override
    public String toString() {
        return kind() + " \"" + name + "\"";
    }
}
