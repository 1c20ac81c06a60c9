package dev.stemcall.host.node;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.accounts.AccountCalls;
import dev.stemcall.host.accounts.Bans;
import dev.stemcall.host.accounts.DurableCalls;
import dev.stemcall.host.accounts.IdentityLinks;
import dev.stemcall.host.accounts.LoginLookup;
import dev.stemcall.host.accounts.TokenCheck;
import dev.stemcall.host.api.Host;
import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.Tunnels;
import dev.stemcall.host.console.Changes;
import dev.stemcall.host.console.NodeAccounts;
import dev.stemcall.host.console.NodeConsole;
import dev.stemcall.host.console.NodeHistory;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.http.RouteCall;
import dev.stemcall.host.leaderboards.NodeLeaderboards;
import dev.stemcall.host.leaderboards.PeriodEnds;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.matchmaking.Matchmaking;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.persistence.DryRun;
import dev.stemcall.host.persistence.MigrateHook;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.persistence.ReloadMigration;
import dev.stemcall.host.persistence.SaveTracker;
import dev.stemcall.host.realtime.Confirmations;
import dev.stemcall.host.realtime.InputClock;
import dev.stemcall.host.realtime.PastView;
import dev.stemcall.host.replication.Replication;
import dev.stemcall.host.routing.AnswerSender;
import dev.stemcall.host.routing.CallMemory;
import dev.stemcall.host.routing.CallQueue;
import dev.stemcall.host.routing.ClientSender;
import dev.stemcall.host.routing.Dispatcher;
import dev.stemcall.host.routing.NodeCalls;
import dev.stemcall.host.routing.Relays;
import dev.stemcall.host.routing.Router;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.session.FlushListener;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.UnmigratedValues;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.util.concurrent.EventExecutor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds the parts of one node, and starts, reloads and stops them. None of the parts knows this class. Its one thread reads
 * the sockets, runs the scripts and writes the sockets, so a call meets no queue and no lock on its way. Methods belong to that
 * thread unless they say otherwise.
 */
public final class Node implements FlushListener {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    /** Working out the figures visits every player and area. */
    private static final long STATS_MILLIS = 1000;

    private static final long LOAD_MILLIS = 250;
    private static final long GREETING_MILLIS = 3000;

    private final Services services;
    private final ScriptThread thread;
    private final Payloads payloads;
    private final Routes routes;
    private final NodeMessenger messenger;
    private final Replicator replicator;
    private final Confirmations confirmations;
    private final Router router;
    private final World world;
    private final DeclaredTimers timers;
    private final Departures departures;
    private final CallMemory callMemory;
    private final Seats seats;
    private final Relocator relocator;
    private final Matchmaking matchmaking;
    private final Logins logins;
    private final Sessions sessions;
    private final ScriptStorage storage;
    private final CommitQueue commits;
    private final SaveTracker saves;
    private final ObjectLoader loader;
    private final DurableCalls durableCalls;
    private final AccountCalls accountCalls;
    private final Bans bans;
    private final NodeLeaderboards scores;
    private final PeriodEnds periodEnds;
    private final Shutdown shutdown;
    private final NodeStats stats;
    private final NodeConsole console;
    private final @Nullable ClusterNode cluster;
    private final @Nullable Tunnels tunnels;
    private final LiveScripts scripts = new LiveScripts();
    private final StartStopHooks hooks = new StartStopHooks();
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private volatile boolean closed;

    /** Any thread. Nothing runs until scripts are installed. {@code onLost} hears that it has lost its lease, and closed. */
    public Node(EventExecutor loop, Services services, Consumer<Node> onLost) {
        Settings settings = services.settings();
        Settings.Timeouts timeouts = settings.timeouts();
        this.services = services;
        this.thread = new ScriptThread(loop, settings, services.mode(), services.clock());
        this.payloads = new Payloads(settings.limits());
        this.routes = new Routes(thread);
        this.storage = new ScriptStorage(services.store(), thread);
        this.messenger = new NodeMessenger(thread, payloads.hstrings(), this::requestFlush);
        this.replicator =
                new Replicator(payloads, thread.journal(), thread.clock(), thread.gameTime(), this::requestFlush);
        this.confirmations = new Confirmations(replicator, thread.journal(), this::requestFlush);
        this.timers = new DeclaredTimers(thread, scripts, routes);

        Consumer<String> lose = why -> {
            LOG.error("Node {} has stopped, because {}; its players and areas are lost", messenger.self(), why);
            close(Code.UNAVAILABLE, "this node is no longer a member of the cluster");
            onLost.accept(this);
        };
        this.commits = new CommitQueue(
                services.store().saved(),
                thread,
                services.random(),
                settings.storage().maxStallMs(),
                lose);
        this.saves = new SaveTracker(commits, thread);

        Directory directory = new Directory(thread.journal());
        NodeCalls nodeCalls =
                new NodeCalls(this::findAddressed, routes, thread, payloads, messenger, replicator, timeouts);
        this.router = new Router(
                thread,
                payloads,
                messenger,
                new ClientSender(directory, replicator, payloads, messenger, settings.limits()),
                nodeCalls,
                timeouts);

        WorldHooks worldHooks = new WorldHooks(scripts, timers, this::loader, this::summon, this::matchmaking);
        this.world = new World(
                directory,
                thread,
                payloads,
                replicator,
                router,
                worldHooks,
                saves,
                new SpawnGuard(settings.limits().heapPercent(), directory::size)::heapIsShort,
                (area, player) -> PastView.of(thread, directory, area, player));
        saves.serve(world);
        this.loader = new ObjectLoader(world, saves, thread);
        ClusterServices network = services.network();
        this.cluster = network == null
                ? null
                : ClusterNode.of(network, world, replicator, payloads, loader, messenger, thread, timeouts, lose);

        this.matchmaking = new Matchmaking(
                world,
                thread,
                messenger,
                cluster == null
                        ? ref -> directory.find(ref.id(), PlayerState.class).orElse(null)
                        : cluster.replication()::resolve,
                worldHooks,
                settings,
                services.random());
        AnswerSender answers = new AnswerSender(payloads, thread.journal(), replicator);
        Dispatcher dispatcher = new Dispatcher(
                directory,
                routes,
                thread,
                payloads,
                messenger,
                new Relays(router, directory, payloads),
                answers,
                confirmations,
                timeouts);
        this.callMemory = new CallMemory(
                settings.limits().totalArgumentBytes() / settings.cluster().nodes());
        CallQueue.Shared calls = new CallQueue.Shared(
                routes,
                payloads,
                thread,
                dispatcher,
                answers,
                callMemory,
                new InputClock(thread.gameTime()),
                confirmations,
                settings.limits());
        this.departures = new Departures(thread);
        this.relocator = new Relocator(world, thread, messenger);
        PlayerLifecycle.Shared shared =
                new PlayerLifecycle.Shared(world, thread, scripts, timers, departures, loader, calls, relocator);
        this.seats = new Seats(shared, saves, commits, routes, cluster == null ? null : cluster.accounts());
        this.durableCalls = new DurableCalls(seats::runTask, commits, thread, messenger, routes);
        this.accountCalls = new AccountCalls(
                seats::runTask, durableCalls, nodeCalls, commits, thread, payloads, messenger, timeouts);
        seats.onArrival(durableCalls::wake);
        messenger.roster().onLoss(_ -> {
            if (loader.savesPlayers()) {
                durableCalls.sweep();
            }
        });
        boolean alsoGuests = settings.auth().alsoGuests();
        TokenCheck tokens = new TokenCheck(services.authenticator(), thread, routes, scripts::bindings);
        LoginLookup admission = new LoginLookup(
                commits,
                thread,
                services.store(),
                network != null && !network.inProcess(),
                () -> alsoGuests || loader.savesPlayers());
        world.linkWith(
                new IdentityLinks(tokens, admission, durableCalls, commits, directory, thread, alsoGuests)::link);
        this.bans = new Bans(commits, thread, messenger, directory, admission, seats::refuse);
        this.scores = new NodeLeaderboards(commits, thread);
        this.periodEnds = new PeriodEnds(
                scores,
                commits,
                thread,
                routes,
                scripts::bindings,
                messenger,
                network == null ? null : network.leases());
        this.logins = new Logins(settings, services.authenticator(), tokens, admission, seats);
        this.sessions = new Sessions(thread, settings, payloads.hstrings(), logins, this, services.random());
        this.tunnels = cluster == null
                ? null
                : new Tunnels(messenger, thread, sessions, cluster.services().links());
        if (cluster != null && tunnels != null) {
            Migrations migrations = new Migrations(
                    shared,
                    seats,
                    sessions,
                    tunnels,
                    cluster,
                    messenger,
                    saves,
                    matchmaking,
                    Message.forwardingMillis(timeouts));
            relocator.serve(seats::lifecycleOf, migrations::send);
            seats.forwardLoginsWith(migrations::sendLogin);
            sessions.forwardWith(new ResumeForwarder(directory, messenger, tunnels));
        } else {
            relocator.serve(seats::lifecycleOf, (_, _) -> {});
        }
        this.shutdown = new Shutdown(thread, seats, departures, storage::failedWrites, timeouts.shutdownMs());
        this.stats = new NodeStats(sessions.traffic(), routes.callsByName(), thread.profile());
        Changes changes = new Changes(thread.journal(), saves, commits);
        this.console = new NodeConsole(
                thread,
                messenger,
                directory,
                scripts::bindings,
                new NodeHistory(stats, commits, replicator::traffic, thread.clock()),
                new NodeAccounts(thread, directory, seats::runTask, changes, bans),
                changes,
                matchmaking::queueStats);
    }

    private void summon(AreaHandle area, PlayerState player) {
        relocator.summon(area, player);
    }

    public Matchmaking matchmaking() {
        return matchmaking;
    }

    private ObjectLoader loader() {
        return loader;
    }

    private void requestFlush() {
        sessions.requestFlush();
    }

    private @Nullable WorldObject findAddressed(long id) {
        WorldObject object = world.directory().find(id);
        return object != null ? object : world.areas().find(id);
    }

    /** Takes a lease, and with it an id. */
    public CompletableFuture<@Nullable Void> join() {
        ClusterNode member = cluster;
        return member == null
                ? CompletableFuture.completedFuture(null)
                : member.lease().join().thenRun(() -> {
                    world.join(messenger.self(), member.replication());
                    member.services().links().join(messenger.self());
                    if (!member.services().inProcess()) {
                        String name = services.settings().cluster().name();
                        storage.fence(name, messenger.self());
                        commits.use(
                                services.store().fenced(name, messenger.self()).saved());
                    }
                });
    }

    /** Learns which other nodes there are. */
    public CompletableFuture<@Nullable Void> meetOthers() {
        return cluster == null
                ? CompletableFuture.completedFuture(null)
                : cluster.lease().renew();
    }

    /** Any thread. */
    public boolean isClosed() {
        return closed;
    }

    /** Takes a client's new link. */
    public Link.Receiver open(Link link) {
        if (closed || scripts.isEmpty()) {
            link.abort();
        }
        return sessions.open(link);
    }

    /** Any thread. */
    public ScriptThread thread() {
        return thread;
    }

    /** Any thread. */
    public NodeStats stats() {
        return stats;
    }

    /** Any thread. */
    public NodeConsole console() {
        return console;
    }

    /** Runs the scripts' top-level code on the caller's thread, which is not the node's. Throws {@code LoadFailed}. */
    public LoadedScripts load(CompiledScripts compiled) {
        ScriptVersion version = new ScriptVersion(thread, world::dropWrappers);
        Host host = new NodeHost(
                services,
                thread,
                world,
                router,
                messenger,
                payloads.hstrings(),
                storage,
                accountCalls,
                bans,
                scores,
                loader,
                matchmaking,
                version,
                compiled.contract());
        return new LoadedScripts(compiled.contract(), version, compiled.load(version, host));
    }

    /** The live values that these declarations could not hold. */
    public List<Problem> losses(LoadedScripts next) {
        return world.losses(next.contract(), new MigrateHook(thread, next.bindings())::rehearse);
    }

    /** Waits for the others' players and areas, so that this node's first clients are not strangers to them. */
    public CompletableFuture<@Nullable Void> hearFromOthers() {
        return orEnded(messenger.pingOthers(GREETING_MILLIS));
    }

    /** Holds clients' calls until {@link #startScripts}, and runs {@code stop} of the scripts that are live, if any. */
    public CompletableFuture<@Nullable Void> stopScripts() {
        routes.hold();
        return scripts.isEmpty() ? CompletableFuture.completedFuture(null) : orEnded(hooks.stop(scripts.bindings()));
    }

    /** What other nodes send waits until {@link #startScripts}. */
    void pauseMessages() {
        messenger.pause();
    }

    /** Makes these scripts the live ones, and runs their {@code start}. */
    public CompletableFuture<@Nullable Void> startScripts(LoadedScripts next) {
        if (closed) {
            next.version().close();
            return ended;
        } else if (scripts.isEmpty()) {
            sessions.start();
            bans.start();
            thread.realTime().everyAligned(STATS_MILLIS, this::updateStats);
            if (cluster != null) {
                thread.realTime().everyAligned(LOAD_MILLIS, this::reportLoad);
            }
            console.start();
        }
        CompletableFuture<@Nullable Void> started = orEnded(
                        replaceScripts(next).thenCompose(_ -> hooks.start(next.bindings())))
                .thenRun(routes::release);
        messenger.open();
        return started;
    }

    /** Completes once the objects that are saved from now on have been loaded. */
    private CompletableFuture<?> replaceScripts(LoadedScripts next) {
        scripts.replace(next);
        next.contract().hstrings().forEach(payloads.hstrings()::learn);
        routes.replace(next.contract(), next.bindings());
        Stream.of(Section.SERVER, Section.NODE, Section.RELAY, Section.HTTP, Section.TIMERS, Section.ON)
                .flatMap(section -> next.bindings().in(section).stream())
                .forEach(binding -> thread.profile().add(binding, 0));
        saves.flush();
        loader.adopt(next.contract(), next.bindings());
        if (services.mode().development()) {
            saves.watchFrequentHandlers(next.contract());
        }
        List<UnmigratedValues> leftovers = world.adopt(next.contract());
        timers.adopt(next.contract());
        matchmaking.adopt(next.contract());
        periodEnds.adopt(next.contract());
        thread.errors().recent().scriptsReplaced();
        next.version().activate();
        CompletableFuture<?> loaded = new ReloadMigration(loader).run(leftovers).thenRun(() -> {
            if (loader.savesPlayers()) {
                durableCalls.reloaded();
            }
        });
        if (cluster != null) {
            cluster.replication().reloaded();
        }
        return loaded;
    }

    /** What is waiting when the node closes never finishes. */
    private CompletableFuture<@Nullable Void> orEnded(CompletableFuture<@Nullable Void> step) {
        return step.acceptEither(ended, _ -> {});
    }

    /** The {@code start} and {@code stop} hooks that did not succeed when they last ran, and what a shutdown lost. Any thread. */
    public Stream<Problem> unfinishedHooks() {
        return Stream.concat(hooks.unfinished(), shutdown.losses().stream());
    }

    /** Whether it can take players. Any thread. */
    public boolean isReady() {
        return !closed && hooks.allStarted();
    }

    /** A test has moved the scripts' date. */
    public void dateChanged() {
        periodEnds.dateChanged();
    }

    /** For a node that has no clients. */
    public DryRun dryRun() {
        return new DryRun(world, loader);
    }

    public Bans bans() {
        return bans;
    }

    public NodeLeaderboards scores() {
        return scores;
    }

    /** Frees what earlier scripts hold, without waiting for their timers and handlers. */
    public void closeEarlierScripts() {
        scripts.closeEarlier();
    }

    public CompletableFuture<String> admin(String name, List<String> arguments) {
        CompletableFuture<String> result = new CompletableFuture<>();
        routes.whenOpen(() -> AdminCalls.run(thread, scripts.bindings(), name, arguments, result));
        return result;
    }

    public void http(String route, HttpRequest request, CompletableFuture<FullHttpResponse> response) {
        routes.whenOpen(() -> RouteCall.start(thread, scripts.bindings().find(Section.HTTP, route), request, response));
    }

    /** The first half of a shutdown: everyone leaves, and the areas go to other processes. */
    public CompletableFuture<@Nullable Void> drain() {
        timers.halt();
        periodEnds.halt();
        logins.close();
        seats.close();
        messenger.drain();
        matchmaking.drain();
        sessions.turnAwayNewcomers(Code.SHUTDOWN, Shutdown.REASON);
        // What a test has left waiting waits for a clock that will never move.
        boolean inVain = services.mode().underTest() && thread.isAtRest();
        Replication replication = cluster == null || cluster.services().inProcess() ? null : cluster.replication();
        Shutdown.Work handover = new Shutdown.Work(
                () -> replication == null || replication.handOverAreas(_ -> true, relocator::evacuate),
                () -> replication == null ? 0 : replication.handedOver());
        Runnable dismiss = () -> {
            for (PlayerLifecycle player : seats.players()) {
                if (replication == null || !player.isInMatch() || !replication.hasTaker(player.match())) {
                    player.shutDown();
                }
            }
            if (replication != null) {
                replication.handOverAreas(area -> area.declaration().primary(), relocator::evacuate);
            }
        };
        return orEnded(
                shutdown.empty(inVain ? 0 : services.settings().timeouts().shutdownMs() / 2, dismiss, handover));
    }

    /** The second half: {@code stop} runs, and what was written and sent arrives. */
    public CompletableFuture<@Nullable Void> stop(long stallMillis) {
        if (tunnels != null && cluster != null && !cluster.services().inProcess()) {
            tunnels.close();
        }
        Shutdown.Work writes = new Shutdown.Work(
                () -> {
                    saves.flush();
                    return commits.isIdle()
                            && storage.idle().isDone()
                            && (cluster == null || cluster.lease().isFlushed());
                },
                () -> storage.finished() + commits.commits());
        return orEnded(shutdown.stop(hooks.stop(scripts.bindings()), writes, stallMillis));
    }

    Shutdown shutdown() {
        return shutdown;
    }

    /** Ends whatever is left, and runs no more script code. */
    public void close(Code code, String reason) {
        if (!closed) {
            closed = true;
            thread.close();
            commits.close();
            sessions.endAll(code, reason);
            scripts.closeAll();
            if (cluster != null && tunnels != null) {
                tunnels.close();
                var _ = cluster.lease().leave();
            }
            ended.complete(null);
        }
    }

    /** Whether a node has work, and how many messages it has exchanged with nodes that are all in this process. */
    record Pulse(boolean busy, long sent, long received) {}

    /** Also brings the figures up to date, so that they are true of a node that was seen at rest. */
    Pulse pulse() {
        updateStats();
        boolean busy = !thread.isAtRest() || !matchmaking.isSettled() || !departures.isIdle() || !commits.isIdle();
        return cluster != null && cluster.services().inProcess()
                ? new Pulse(busy || !cluster.replication().isSettled(), messenger.sent(), messenger.received())
                : new Pulse(busy, 0, 0);
    }

    @Override
    public void beforeFlush() {
        replicator.endTurn();
        confirmations.endTurn();
    }

    @Override
    public void afterFlush() {
        messenger.flush();
        stats.countMessages(messenger.sent());
    }

    @Override
    public boolean isCongested() {
        return messenger.isCongested();
    }

    private void updateStats() {
        stats.players = world.directory().players().size();
        stats.areas = world.directory().localAreaCount();
        stats.queuedCalls = callMemory.waitingCalls();
        stats.waitingHandlers = thread.waiting();
        reportLoad();
    }

    private void reportLoad() {
        messenger.reportLoad(
                world.directory().players().size() + world.directory().localAreaCount());
    }
}
