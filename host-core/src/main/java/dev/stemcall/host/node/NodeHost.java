package dev.stemcall.host.node;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Host;
import dev.stemcall.host.api.NodeHandle;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.api.Storage;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.world.AreaState;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Text;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** {@code Host} for one version of a node's scripts. While they load it can name areas and texts, to take effect later. */
final class NodeHost implements Host {
    private final Node node;
    private final World world;
    private final ScriptVersion version;
    private final Contract contract;
    private final Storage storage;
    private final NodeHandle self;
    private final TreeMap<Long, NodeHandle> handles = new TreeMap<>();

    NodeHost(Node node, ScriptVersion version, Contract contract) {
        this.node = node;
        this.world = node.world;
        this.version = version;
        this.contract = contract;
        this.storage = new GuardedStorage(node.storage, node.thread);
        this.self = new Handle(node.messenger::self);
    }

    private final class Handle implements NodeHandle {
        private final LongSupplier id;

        Handle(LongSupplier id) {
            this.id = id;
        }

        @Override
        public long id() {
            node.thread.requireCurrent();
            return id.getAsLong();
        }

        @Override
        public boolean isLocal() {
            return equals(self);
        }

        @Override
        public Caller nodeCall() {
            return (call, arguments) -> node.router().toNode(id(), call, arguments);
        }
    }

    @Override
    public Side side() {
        return Side.SERVER;
    }

    @Override
    public Map<String, @Nullable Object> settings() {
        return node.services.settings().game();
    }

    @Override
    public List<Player> players() {
        node.thread.requireCurrent();
        return List.copyOf(world.players());
    }

    @Override
    public List<Area> areas() {
        node.thread.requireCurrent();
        return List.copyOf(world.areas());
    }

    @Override
    public @Nullable Player player(long id) {
        node.thread.requireCurrent();
        return world.find(id) instanceof Player player ? player : null;
    }

    @Override
    public @Nullable Player findPlayer(String account) {
        node.thread.requireCurrent();
        return world.findPlayer(account);
    }

    @Override
    public @Nullable Entity entity(long id) {
        node.thread.requireCurrent();
        return world.find(id) instanceof Entity entity ? entity : null;
    }

    @Override
    public @Nullable Area findArea(String kind, String name) {
        node.thread.requireCurrent();
        world.requireKind(kind, Family.AREA);
        return world.findArea(kind, name);
    }

    @Override
    public Area area(String kind, String name) {
        if (version.isLoading()) {
            World.requireKind(contract.kind(kind).orElse(null), kind, Family.AREA);
        } else {
            node.thread.requireCurrent();
            world.requireKind(kind, Family.AREA);
            requireRoomFor(kind, name);
        }
        AreaState area = world.nameArea(kind, name);
        onceLive(area::open);
        return area;
    }

    /** Areas often have names that clients chose, and only scripts destroy them. */
    private void requireRoomFor(String kind, String name) {
        int most = node.services.settings().limits().maxAreas();
        if (world.knownAreaCount() >= most && world.findArea(kind, name) == null) {
            throw new IllegalStateException(
                    "there are already limits.max_areas, " + most + ", areas; destroy those that are no longer used");
        }
    }

    @Override
    public void intern(String text) {
        String checked = Text.sendable(text);
        onceLive(() -> {
            node.payloads.hstrings().intern(checked);
            node.sessions.requestFlush();
        });
    }

    private void onceLive(Runnable effect) {
        if (version.isLoading()) {
            version.stage(effect);
        } else {
            node.thread.requireCurrent();
            effect.run();
        }
    }

    @Override
    public Caller clientCall() {
        return Recipients.everyone(world).clientCall();
    }

    @Override
    public Audience except(Player player) {
        return Recipients.everyone(world).except(player);
    }

    @Override
    public Audience to(List<? extends GameObject> areasAndPlayers) {
        List<WorldObject> objects = areasAndPlayers.stream().map(world::own).toList();
        if (objects.stream().anyMatch(Entity.class::isInstance)) {
            throw new IllegalArgumentException(
                    "Host.to takes areas and players; for an entity's viewers, pass its area");
        }
        return Recipients.union(world, objects);
    }

    @Override
    public Caller nodeCall() {
        return (call, arguments) -> {
            node.router().toNodes(call, arguments);
            return null;
        };
    }

    @Override
    public Caller allCall() {
        return (call, arguments) -> {
            node.router().toAll(Recipients.everyone(world), call, arguments);
            return null;
        };
    }

    @Override
    public NodeHandle node() {
        return self;
    }

    @Override
    public List<NodeHandle> nodes() {
        node.thread.requireCurrent();
        handles.keySet().retainAll(node.messenger.others());
        node.messenger.others().forEach(id -> handles.computeIfAbsent(id, _ -> new Handle(() -> id)));
        handles.put(node.messenger.self(), self);
        return List.copyOf(handles.values());
    }

    @Override
    public CompletableFuture<@Nullable Void> sleep(long millis) {
        return node.thread.sleep(millis);
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public CompletableFuture<FetchResponse> fetch(String url, Map<String, ?> options) {
        node.thread.requireCurrent();
        return node.thread.errand(
                node.thread.journal().start(node.services.fetcher().prepare(url, options)));
    }
}
