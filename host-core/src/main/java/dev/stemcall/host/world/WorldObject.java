package dev.stemcall.host.world;

import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Wrappers;
import org.jspecify.annotations.Nullable;

/** What players, areas and entities share. After it is gone its values can still be read, and sends to it do nothing. */
public abstract sealed class WorldObject implements GameObject permits PlayerState, AreaState, EntityState {
    final World world;
    private final long id;
    private final String kind;
    private final Wrappers wrappers = new Wrappers();
    private @Nullable Properties properties;

    WorldObject(World world, long id, String kind) {
        this.world = world;
        this.id = id;
        this.kind = kind;
    }

    /** False once it has left or been destroyed. */
    public abstract boolean exists();

    /** The node that is its home, or 0 while that is being found. */
    public abstract long home();

    /** Whether {@link #whenReady} would run a task at once. */
    public abstract boolean isReady();

    /** Runs a task once what the object's calls and timers wait for is over: at once, or after {@code areaCreated}. */
    public abstract void whenReady(Runnable task);

    /** The clients that see it. */
    public abstract Recipients viewers();

    /** Who gets its {@code Sync Owner} properties. */
    abstract @Nullable PlayerState syncOwner();

    @Override
    public long id() {
        return id;
    }

    @Override
    public String kind() {
        return kind;
    }

    @Override
    public boolean isLocal() {
        return home() == world.peers().self();
    }

    @Override
    public Wrappers wrappers() {
        return wrappers;
    }

    @Override
    public @Nullable Object get(Property property) {
        requireHome("reading a property");
        return properties().get(property);
    }

    @Override
    public void set(Property property, @Nullable Object value) {
        requireHome("assigning a property");
        properties().set(property, value);
    }

    @Override
    public Caller clientCall() {
        return (call, arguments) -> viewers().send(call, arguments);
    }

    @Override
    public Audience except(Player player) {
        return viewers().except(player);
    }

    @Override
    public Caller nodeCall() {
        return (call, arguments) -> world.sends().toHome(this, call, arguments);
    }

    @Override
    public Caller allCall() {
        return (call, arguments) -> {
            world.sends().toAll(viewers(), call, arguments);
            return null;
        };
    }

    public Properties properties() {
        if (properties == null) {
            properties = new Properties(this, world, world.layoutOrBlank(kind, family()));
        }
        return properties;
    }

    void requireHome(String what) {
        world.thread().requireCurrent();
        if (!isLocal()) {
            throw new IllegalStateException(what + " works only on the home node of " + this
                    + (home() == world.peers().self()
                            ? ", which it has left; send a NodeCall after it"
                            : "; send a NodeCall there"));
        }
    }

    @Override
    public String toString() {
        return kind + " " + id;
    }
}
