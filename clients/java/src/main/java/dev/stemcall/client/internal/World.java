package dev.stemcall.client.internal;

import dev.stemcall.client.ClientListener;
import dev.stemcall.client.WorldObject;
import dev.stemcall.client.internal.sync.Appearance;
import dev.stemcall.client.internal.sync.Assignment;
import dev.stemcall.client.internal.sync.WorldDecoder;
import dev.stemcall.contract.model.Family;
import dev.stemcall.wire.WireReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a client sees. Frames are checked on the reading thread, and applied by the callbacks that this returns, so a
 * handler finds the world as it was when its call was sent. Any thread may look.
 */
final class World {
    private final Map<Long, SyncedObject> objects = Collections.synchronizedMap(new LinkedHashMap<>());
    private final LiveClient client;
    private final CallbackQueue inbox;
    private final ClientListener listener;
    private final CompletableFuture<WorldObject> arrival = new CompletableFuture<>();
    private WorldDecoder decoder;
    private volatile @Nullable SyncedObject player;

    World(LiveClient client, CallbackQueue inbox, ClientListener listener) {
        this.client = client;
        this.inbox = inbox;
        this.listener = listener;
        this.decoder = newDecoder();
    }

    SyncedObject player() {
        return Objects.requireNonNull(player);
    }

    /** Makes everything but the player vanish, before a new login. */
    Runnable clear() {
        decoder = newDecoder();
        return () -> {
            List<SyncedObject> newestFirst = new ArrayList<>(objects.values());
            Collections.reverse(newestFirst);
            newestFirst.remove(player);
            newestFirst.forEach(this::remove);
        };
    }

    /** Completes with the player of the first login. */
    CompletableFuture<WorldObject> arrival() {
        return arrival;
    }

    @Nullable
    SyncedObject find(long id) {
        return id == 0 ? null : objects.get(id);
    }

    List<WorldObject> all(Family family) {
        return List.<WorldObject>copyOf(objects.values()).stream()
                .filter(object -> object.family() == family)
                .toList();
    }

    void kind(WireReader in) {
        decoder.kind(in);
    }

    void jump(WireReader in) {
        decoder.jump(in.int64());
        in.requireEnd();
    }

    Runnable appear(WireReader in, long ownId) {
        Appearance appearance = decoder.appear(in);
        long id = appearance.id();
        if (appearance.refresh()) {
            return with(id, object -> refresh(object, appearance));
        }
        SyncedObject object = new SyncedObject(client, id, appearance.family(), appearance.kind(), appearance.name());
        object.ownerId = appearance.owner();
        appearance.values().forEach(object::set);
        if (id == ownId && !arrival.isDone()) {
            // No callback can come before this one, and connect() must not wait for an executor that may be its own
            // thread.
            objects.put(id, object);
            player = object;
            arrival.complete(object);
            return () -> listener.ready(object);
        } else if (id == ownId) {
            return () -> {
                objects.remove(player().id());
                player().vanish();
                objects.put(id, object);
                player = object;
                listener.ready(object);
            };
        }
        return () -> {
            objects.put(id, object);
            move(object, find(appearance.area()));
            listener.appear(object);
        };
    }

    Runnable vanish(WireReader in) {
        long id = in.int64();
        decoder.vanish(id);
        return with(id, this::remove);
    }

    Runnable change(WireReader in) {
        List<Assignment> values = decoder.change(in);
        return () -> {
            values.forEach(this::assign);
            announce(values);
        };
    }

    Runnable place(WireReader in, long ownId) {
        long id = in.int64();
        long area = in.int64();
        long owner = in.int64();
        List<Assignment> lost = decoder.place(id, owner, ownId);
        return with(id, entity -> {
            List<Assignment> changed = lost.stream().filter(this::assign).toList();
            relocate(entity, area, owner);
            announce(changed);
        });
    }

    Runnable member(WireReader in) {
        long areaId = in.int64();
        long playerId = in.int64();
        boolean present = in.uint8() != 0;
        return with(areaId, area -> {
            SyncedObject member = find(playerId);
            if (member == null) {
                return;
            } else if (present) {
                area.memberships.add(member);
                member.memberships.add(area);
            } else {
                area.memberships.remove(member);
                member.memberships.remove(area);
            }
            listener.member(area, member, present);
        });
    }

    private WorldDecoder newDecoder() {
        return new WorldDecoder(
                client.contract(),
                client.codec(),
                (property, why) -> inbox.add(() -> listener.failed(property.kind(), why)));
    }

    private void remove(SyncedObject object) {
        objects.remove(object.id());
        object.vanish();
        inbox.guard(() -> listener.vanish(object));
    }

    private Runnable with(long id, Consumer<SyncedObject> change) {
        return () -> {
            SyncedObject object = find(id);
            if (object != null) {
                change.accept(object);
            }
        };
    }

    private static void move(SyncedObject entity, @Nullable SyncedObject to) {
        SyncedObject from = entity.area;
        if (to != null && !to.equals(from)) {
            if (from != null) {
                from.contents.remove(entity);
            }
            to.contents.add(entity);
            entity.area = to;
        }
    }

    private void refresh(SyncedObject object, Appearance appearance) {
        List<Assignment> changed =
                appearance.values().stream().filter(this::assign).toList();
        if (object.ownerId != appearance.owner() || !Objects.equals(object.area, find(appearance.area()))) {
            relocate(object, appearance.area(), appearance.owner());
        }
        announce(changed);
    }

    private void relocate(SyncedObject entity, long area, long owner) {
        entity.ownerId = owner;
        move(entity, find(area));
        inbox.guard(() -> listener.place(entity));
    }

    /** Returns whether the value differs from the old one. */
    private boolean assign(Assignment value) {
        SyncedObject object = find(value.id());
        return object != null && object.set(value);
    }

    private void announce(List<Assignment> changed) {
        for (Assignment value : changed) {
            SyncedObject object = find(value.id());
            if (object != null) {
                inbox.guard(() -> listener.change(object, value.property().name()));
            }
        }
    }
}
