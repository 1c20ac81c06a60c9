package dev.stemcall.host.node;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.host.accounts.AccountCalls;
import dev.stemcall.host.accounts.Bans;
import dev.stemcall.host.api.Account;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.AreaListing;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Host;
import dev.stemcall.host.api.Leaderboard;
import dev.stemcall.host.api.MatchQueue;
import dev.stemcall.host.api.NodeHandle;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.api.Storage;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.leaderboards.NodeLeaderboards;
import dev.stemcall.host.matchmaking.Matchmaking;
import dev.stemcall.host.payload.HStringTable;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.routing.Router;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.Kinds;
import dev.stemcall.host.world.Recipients;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** {@code Host} for one version of a node's scripts. While they load it can name areas and texts, to take effect later. */
final class NodeHost implements Host {
    private final Services services;
    private final ScriptThread thread;
    private final Router router;
    private final NodeMessenger messenger;
    private final HStringTable hstrings;
    private final AccountCalls accounts;
    private final Bans bans;
    private final NodeLeaderboards scores;
    private final ObjectLoader loader;
    private final Matchmaking matchmaking;
    private final World world;
    private final ScriptVersion version;
    private final Contract contract;
    private final Storage storage;
    private final NodeHandle self;
    private final TreeMap<Long, NodeHandle> handles = new TreeMap<>();

    NodeHost(
            Services services,
            ScriptThread thread,
            World world,
            Router router,
            NodeMessenger messenger,
            HStringTable hstrings,
            ScriptStorage storage,
            AccountCalls accounts,
            Bans bans,
            NodeLeaderboards scores,
            ObjectLoader loader,
            Matchmaking matchmaking,
            ScriptVersion version,
            Contract contract) {
        this.services = services;
        this.thread = thread;
        this.world = world;
        this.router = router;
        this.messenger = messenger;
        this.hstrings = hstrings;
        this.accounts = accounts;
        this.bans = bans;
        this.scores = scores;
        this.loader = loader;
        this.matchmaking = matchmaking;
        this.version = version;
        this.contract = contract;
        this.storage = new GuardedStorage(storage, thread);
        this.self = new Handle(messenger::self);
    }

    private final class Handle implements NodeHandle {
        private final LongSupplier id;

        Handle(LongSupplier id) {
            this.id = id;
        }

        @Override
        public long id() {
            thread.requireCurrent();
            return id.getAsLong();
        }

        @Override
        public boolean isLocal() {
            return equals(self);
        }

        @Override
        public Caller nodeCall() {
            return (call, arguments) -> router.toNode(id(), call, arguments);
        }
    }

    @Override
    public Side side() {
        return Side.SERVER;
    }

    @Override
    public Map<String, @Nullable Object> settings() {
        return services.settings().game();
    }

    @Override
    public List<Player> players() {
        thread.requireCurrent();
        return world.directory().players().toListOf();
    }

    @Override
    public List<Area> areas() {
        thread.requireCurrent();
        return List.copyOf(world.directory().areas());
    }

    @Override
    public @Nullable Player player(long id) {
        thread.requireCurrent();
        return world.directory().find(id) instanceof Player player ? player : null;
    }

    @Override
    public @Nullable Player findPlayer(String account) {
        thread.requireCurrent();
        return world.directory().findPlayer(account);
    }

    @Override
    public Account account(String name) {
        thread.requireCurrent();
        if (!loader.savesPlayers()) {
            throw new IllegalStateException("Host.account needs saved players; declare a Player property with Persist");
        }
        return accounts.account(name);
    }

    @Override
    public CompletableFuture<@Nullable Void> ban(String account, String reason, @Nullable Instant until) {
        thread.requireCurrent();
        return bans.ban(account, reason, until);
    }

    @Override
    public CompletableFuture<@Nullable Void> unban(String account) {
        thread.requireCurrent();
        return bans.unban(account);
    }

    @Override
    public Leaderboard leaderboard(String name, String division) {
        return scores.board(contract, name, division);
    }

    @Override
    public @Nullable Entity entity(long id) {
        thread.requireCurrent();
        return world.directory().find(id) instanceof EntityState entity && !entity.isDestroyed() ? entity : null;
    }

    @Override
    public @Nullable Area findArea(String kind, String name) {
        thread.requireCurrent();
        world.kinds().require(kind, Family.AREA);
        return world.areas().findOpen(kind, name);
    }

    @Override
    public Area area(String kind, String name) {
        if (version.isLoading()) {
            Kinds.require(contract.kind(kind).orElse(null), kind, Family.AREA);
        } else {
            thread.requireCurrent();
            world.kinds().require(kind, Family.AREA);
            requireRoomFor(kind, name);
        }
        AreaHandle area = world.areas().handle(kind, name);
        onceLive(() -> world.areas().open(area));
        return area;
    }

    /** Areas often have names that clients chose, and only scripts destroy them. */
    private void requireRoomFor(String kind, String name) {
        int most = services.settings().limits().maxAreas();
        if (world.directory().areaCount() >= most && world.directory().findArea(kind, name) == null) {
            throw new IllegalStateException(
                    "there are already " + most
                            + " areas (limits.max_areas); destroy those that are no longer used, or give their kind CloseWhenEmpty");
        }
    }

    @Override
    public CompletableFuture<Area> join(String kind, List<Player> players, Map<String, String> labels) {
        thread.requireCurrent();
        return matchmaking.join(kind, players, labels);
    }

    @Override
    public CompletableFuture<List<AreaListing>> listAreas(String kind, Map<String, String> labels) {
        thread.requireCurrent();
        return matchmaking.listAreas(kind, labels);
    }

    @Override
    public MatchQueue queue(String name) {
        return matchmaking.queue(name, contract);
    }

    @Override
    public void intern(String text) {
        String checked = Text.sendable(text);
        onceLive(() -> {
            hstrings.intern(checked);
            messenger.flushSoon();
        });
    }

    private void onceLive(Runnable effect) {
        if (version.isLoading()) {
            version.stage(effect);
        } else {
            thread.requireCurrent();
            effect.run();
        }
    }

    @Override
    public Caller clientCall() {
        return Recipients.everyone(router).clientCall();
    }

    @Override
    public Audience except(Player player) {
        return Recipients.everyone(router).except(player);
    }

    @Override
    public Audience to(List<? extends GameObject> areasAndPlayers) {
        return Recipients.union(router, areasAndPlayers);
    }

    @Override
    public Caller nodeCall() {
        return (call, arguments) -> {
            router.toNodes(call, arguments);
            return null;
        };
    }

    @Override
    public Caller allCall() {
        return (call, arguments) -> {
            router.toAll(Recipients.everyone(router), call, arguments);
            return null;
        };
    }

    @Override
    public NodeHandle node() {
        return self;
    }

    @Override
    public boolean stopping() {
        thread.requireCurrent();
        return messenger.roster().isDraining();
    }

    @Override
    public List<NodeHandle> nodes() {
        thread.requireCurrent();
        handles.keySet().retainAll(messenger.others());
        messenger.others().forEach(id -> handles.computeIfAbsent(id, _ -> new Handle(() -> id)));
        handles.put(messenger.self(), self);
        return List.copyOf(handles.values());
    }

    @Override
    public CompletableFuture<@Nullable Void> sleep(long millis) {
        return thread.sleep(millis);
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public CompletableFuture<FetchResponse> fetch(String url, Map<String, ?> options) {
        thread.requireCurrent();
        return thread.trackWork(thread.journal().start(services.fetcher().prepare(url, options)));
    }
}
