package dev.stemcall.client.internal;

import dev.stemcall.client.Client;
import dev.stemcall.client.InputControl;
import dev.stemcall.client.WorldObject;
import dev.stemcall.client.internal.realtime.Motion;
import dev.stemcall.client.internal.sync.Assignment;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.wire.ZeroValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One object of a {@link World}, which alone changes it. */
final class SyncedObject extends NamedSender implements WorldObject {
    private final LiveClient client;
    private final long id;
    private final Family family;
    private final String kind;
    private final String name;
    private final Map<String, @Nullable Object> values = Collections.synchronizedMap(new HashMap<>());
    /** An area's players, or a player's areas. */
    final Set<WorldObject> memberships = Collections.synchronizedSet(new LinkedHashSet<>());
    /** An area's entities. */
    final Set<WorldObject> contents = Collections.synchronizedSet(new LinkedHashSet<>());

    final List<Property> properties;
    volatile @Nullable SyncedObject area;
    volatile long ownerId;
    private volatile boolean alive = true;
    private volatile @Nullable Motion motion;

    SyncedObject(LiveClient client, long id, Family family, String kind, String name) {
        this.client = client;
        this.id = id;
        this.family = family;
        this.kind = kind;
        this.name = name;
        this.properties = client.contract().kind(kind).map(Kind::properties).orElse(List.of()).stream()
                .filter(property -> property.sync() != Sync.NONE)
                .toList();
        properties.forEach(property -> values.put(property.name(), ZeroValue.of(property.type())));
    }

    /** Returns whether the value differs from the old one. */
    boolean set(Assignment change) {
        Object old = values.put(change.property().name(), change.value());
        Motion moving = motion;
        if (moving != null) {
            moving.changed(change);
        }
        return !Objects.deepEquals(old, change.value());
    }

    void vanish() {
        alive = false;
        SyncedObject container = area;
        if (container != null) {
            container.contents.remove(this);
        }
        List.copyOf(memberships).forEach(other -> ((SyncedObject) other).memberships.remove(this));
        memberships.clear();
        Motion moving = motion;
        if (moving != null) {
            moving.end();
        }
    }

    @Override
    LiveClient through() {
        return client;
    }

    @Override
    @Nullable
    WorldObject addressee() {
        return family == Family.PLAYER ? null : this;
    }

    @Override
    public Client client() {
        return client;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Family family() {
        return family;
    }

    @Override
    public String kind() {
        return kind;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean alive() {
        return alive;
    }

    @Override
    public @Nullable Object get(String property) {
        Object value = values.get(property);
        if (value == null) {
            declared(property);
        }
        return value;
    }

    @Override
    public Object smooth(String property) {
        return motion().smooth(declared(property));
    }

    @Override
    public @Nullable Object predicted(String property) {
        return motion().predicted(declared(property));
    }

    @Override
    public InputControl control(String callName, InputControl.Sampler sampler, InputControl.Simulation simulation) {
        Call call = client.codec().serverCall(callName);
        if (call.options().inputRate() == 0) {
            throw new IllegalArgumentException(callName + " is not declared with Input");
        }
        target(call);
        return motion().control(call, sampler, simulation);
    }

    private synchronized Motion motion() {
        if (motion == null) {
            motion = new Motion(this, properties, client.realtime());
        }
        return motion;
    }

    private Property declared(String wanted) {
        for (Property property : properties) {
            if (property.name().equals(wanted)) {
                return property;
            }
        }
        List<String> names = properties.stream().map(Property::name).toList();
        throw new IllegalArgumentException(kind + " has no Sync property " + wanted + "; it has " + names);
    }

    @Override
    public @Nullable WorldObject area() {
        return area;
    }

    @Override
    public @Nullable WorldObject owner() {
        return client.find(ownerId);
    }

    @Override
    public long ownerId() {
        return ownerId;
    }

    @Override
    public List<WorldObject> players() {
        return family == Family.AREA ? List.copyOf(memberships) : List.of();
    }

    @Override
    public List<WorldObject> entities() {
        return List.copyOf(contents);
    }

    @Override
    public List<WorldObject> areas() {
        return family == Family.PLAYER ? List.copyOf(memberships) : List.of();
    }

    @Override
    public String toString() {
        return kind + " " + (family == Family.AREA ? name : id);
    }
}
