package dev.stemcall.scriptclient;

import dev.stemcall.client.Client;
import dev.stemcall.client.IncomingCall;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.BasePlayer;
import dev.stemcall.host.execution.ScriptThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One client's world as scripts see it: one {@link BaseObject} for each object in sight. Belongs to the script thread. */
public final class ClientWorld {
    private final Map<WorldObject, VisibleObject> objects = new HashMap<>();
    private final ScriptThread thread;
    private final TrafficListener meter;
    private @Nullable Client client;

    /** Set, from any thread, once the client is being closed on purpose. */
    volatile boolean leaving;

    public ClientWorld(ScriptThread thread, TrafficListener meter) {
        this.thread = thread;
        this.meter = meter;
    }

    /** Until this is called the world is empty. */
    public BasePlayer arrive(WorldObject player) {
        client = player.client();
        return (BasePlayer) of(player);
    }

    public BaseObject of(WorldObject seen) {
        VisibleObject object = objects.get(seen);
        if (object == null) {
            object = switch (seen.family()) {
                case PLAYER -> new VisibleObject.OfPlayer(this, seen);
                case AREA -> new VisibleObject.OfArea(this, seen);
                case ENTITY -> new VisibleObject.OfEntity(this, seen);
            };
            if (seen.alive()) {
                objects.put(seen, object);
            }
        }
        return object;
    }

    /** Releases an object that has vanished, and gives it for the last time. */
    public BaseObject forget(WorldObject seen) {
        BaseObject object = of(seen);
        objects.remove(seen);
        return object;
    }

    /** What a {@code client} handler is given for a call. */
    public @Nullable Object[] argumentsOf(IncomingCall incoming) {
        List<@Nullable Object> values = new ArrayList<>();
        if (incoming.call().relayable()) {
            values.add(incoming.sender());
        }
        if (incoming.target() != null) {
            values.add(of(incoming.target()));
        }
        values.addAll(incoming.arguments());
        return values.toArray();
    }

    public <T extends BaseObject> @Nullable T find(Class<T> type, long id) {
        thread.requireCurrent();
        WorldObject seen = client == null ? null : client.find(id);
        return seen != null && type.isInstance(of(seen)) ? type.cast(of(seen)) : null;
    }

    <T extends BaseObject> List<T> all(Class<T> type, Family family) {
        return all(type, client == null ? List.of() : client.objects(family));
    }

    <T extends BaseObject> List<T> all(Class<T> type, List<WorldObject> seen) {
        thread.requireCurrent();
        return seen.stream().map(this::of).map(type::cast).collect(Collectors.toCollection(ArrayList::new));
    }

    ScriptThread thread() {
        return thread;
    }

    TrafficListener meter() {
        return meter;
    }
}
