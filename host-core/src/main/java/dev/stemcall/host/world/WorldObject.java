package dev.stemcall.host.world;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Wrappers;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.sync.Replica;
import org.jspecify.annotations.Nullable;

/** What players, areas and entities share. After it is gone its values can still be read, and sends to it do nothing. */
public abstract sealed class WorldObject implements GameObject, Properties.Owner
        permits PlayerState, AreaHandle, EntityState {
    final Operations world;
    private final long id;
    private final String kind;
    private final Wrappers wrappers = new Wrappers();

    /** Made on first use, because loading scripts may name an area before its kind is live. */
    @Nullable
    Properties properties;

    private Saver.@Nullable Attachment saved;

    WorldObject(Operations world, long id, String kind) {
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

    /** Runs a task once what the object's calls wait for is over, such as {@code areaCreated}. Not during a step. */
    public abstract void whenReady(Runnable task);

    /** The clients that see it. */
    public abstract Recipients viewers();

    public abstract Replica replica();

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
        return home() == world.self();
    }

    @Override
    public Wrappers wrappers() {
        return wrappers;
    }

    public Properties properties() {
        if (properties == null) {
            properties = world.newProperties(this);
        }
        return properties;
    }

    /** Null unless it has been loaded, and is saved. */
    public Saver.@Nullable Attachment saved() {
        return saved;
    }

    public void setSaved(Saver.@Nullable Attachment record) {
        saved = record;
    }

    public Kind declaration() {
        return properties().layout().kind();
    }

    @Override
    public @Nullable Object get(Property property) {
        requireUsable("reading a property");
        Properties values = properties();
        return values.get(values.layout().require(property));
    }

    @Override
    public void set(Property property, @Nullable Object value) {
        requireUsable("assigning a property");
        Properties values = properties();
        values.set(values.layout().require(property), value);
    }

    @Override
    public void changing(Slot slot) {
        if (world.journal().isOpen()) {
            if (!isLocal()) {
                throw notAtHome("changing " + slot);
            }
            world.changing(this, slot);
        }
    }

    @Override
    public void readingSaved() {
        world.readingSaved(this);
    }

    @Override
    public void changed(Slot slot) {
        world.changed(this, slot);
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

    /** Throws unless its properties can be used here and now. */
    void requireUsable(String what) {
        requireHome(what);
    }

    final void requireHome(String what) {
        world.requireScriptThread();
        if (!isLocal()) {
            throw notAtHome(what);
        }
    }

    private IllegalStateException notAtHome(String what) {
        return new IllegalStateException(what + " works only on the home node of " + this
                + (home() == world.self()
                        ? ", which has moved to another node; send it a NodeCall"
                        : "; send a NodeCall there"));
    }

    /** Checks what a script passed as a handle. */
    static <T extends WorldObject> T checked(CallSender sends, Class<T> type, GameObject object) {
        if (type.isInstance(object) && type.cast(object).world.sends().equals(sends)) {
            type.cast(object).world.requireScriptThread();
            return type.cast(object);
        }
        throw new IllegalArgumentException("expected a player, an area or an entity of this node, got " + object);
    }

    final PlayerState checked(Player player) {
        return checked(world.sends(), PlayerState.class, player);
    }

    @Override
    public String toString() {
        return kind + " " + id;
    }
}
