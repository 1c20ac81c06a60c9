package dev.stemcall.scriptclient;

import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.BaseArea;
import dev.stemcall.host.api.BaseEntity;
import dev.stemcall.host.api.BasePlayer;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.ClientObject;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.api.Wrappers;
import dev.stemcall.host.api.view.ListView;
import dev.stemcall.host.api.view.MapView;
import dev.stemcall.host.api.view.Mapping;
import dev.stemcall.wire.Scalar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The script API's view of an object that a client sees. Belongs to the script thread. */
abstract sealed class VisibleObject implements ClientObject {
    final ClientWorld world;
    final WorldObject seen;
    private final Wrappers wrappers = new Wrappers();

    VisibleObject(ClientWorld world, WorldObject seen) {
        this.world = world;
        this.seen = seen;
    }

    @Override
    public long id() {
        return seen.id();
    }

    @Override
    public Family family() {
        return seen.family();
    }

    @Override
    public String kind() {
        return seen.kind();
    }

    /** An object's home is always a node. */
    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public @Nullable Object get(Property property) {
        Object value = seen.get(property.name());
        Runnable refuse = () -> {
            throw Side.SERVER.only("changing " + property);
        };
        return property.type() == Scalar.ANY
                ? value
                : switch (value) {
                    case byte[] bytes ->
                        new ListView(
                                IntStream.range(0, bytes.length)
                                        .mapToObj(i -> bytes[i] & 0xff)
                                        .toList(),
                                Mapping.NONE,
                                refuse);
                    case List<?> elements -> new ListView(elements, Mapping.NONE, refuse);
                    case Map<?, ?> pairs -> new MapView(pairs, Mapping.NONE, Mapping.NONE, refuse);
                    case null, default -> value;
                };
    }

    @Override
    public Caller serverCall() {
        return Callers.toServer(world, seen);
    }

    @Override
    public Caller relay(String audience, long receiver) {
        return Callers.relay(world, seen, audience, receiver);
    }

    @Override
    public Wrappers wrappers() {
        return wrappers;
    }

    @Override
    public String toString() {
        return seen.toString();
    }

    static final class OfPlayer extends VisibleObject implements BasePlayer {
        OfPlayer(ClientWorld world, WorldObject seen) {
            super(world, seen);
        }

        private boolean isOwn() {
            return seen.equals(seen.client().player());
        }

        @Override
        public String account() {
            return isOwn() ? seen.client().account() : "";
        }

        @Override
        public List<String> roles() {
            return isOwn() ? seen.client().roles() : List.of();
        }

        @Override
        public List<BaseArea> areas() {
            return world.all(BaseArea.class, seen.areas());
        }

        @Override
        public boolean online() {
            return seen.alive() && seen.client().online();
        }

        @Override
        public double ping() {
            return isOwn() ? seen.client().smoothedPing().toNanos() / 1e6 : 0;
        }
    }

    static final class OfArea extends VisibleObject implements BaseArea {
        OfArea(ClientWorld world, WorldObject seen) {
            super(world, seen);
        }

        @Override
        public String name() {
            return seen.name();
        }

        @Override
        public List<BasePlayer> players() {
            return world.all(BasePlayer.class, seen.players());
        }

        @Override
        public List<BaseEntity> entities() {
            return world.all(BaseEntity.class, seen.entities());
        }
    }

    static final class OfEntity extends VisibleObject implements BaseEntity {
        OfEntity(ClientWorld world, WorldObject seen) {
            super(world, seen);
        }

        @Override
        public BaseArea area() {
            return (BaseArea) world.of(Objects.requireNonNull(seen.area()));
        }

        /** Null too if the client doesn't see the owner. */
        @Override
        public @Nullable BasePlayer owner() {
            return world.find(BasePlayer.class, seen.ownerId());
        }

        @Override
        public boolean alive() {
            return seen.alive();
        }
    }
}
