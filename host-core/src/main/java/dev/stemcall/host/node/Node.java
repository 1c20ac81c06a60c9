package dev.stemcall.host.node;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.cluster.ClusterServices;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.http.RouteCall;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.routing.Router;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.session.FlushListener;
import dev.stemcall.host.session.Sessions;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.FullHttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins the parts of one node. Its one thread reads the sockets, runs the scripts and writes the sockets, so a call meets
 * no queue and no lock on its way. Methods belong to that thread unless they say otherwise.
 */
public final class Node implements FlushListener {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final long STATS_MILLIS = 250;
    private static final long GREETING_MILLIS = 3000;

    final Services services;
    final ScriptThread thread;
    final Payloads payloads;
    final Routes routes;
    final World world;
    final Sessions sessions;
    final Logins arrivals;
    final DeclaredTimers timers;
    final StartStopHooks hooks = new StartStopHooks();
    final ScriptStorage storage;
    final NodeMessenger messenger;
    final @Nullable ClusterNode membership;
    private final EventLoop loop;
    private final NodeStats stats;
    private final List<ScriptVersion> versions = new ArrayList<>();
    private @Nullable LoadedScripts scripts;
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private volatile boolean closed;

    /** Any thread. Nothing runs until scripts are installed. {@code onLost} hears that it has lost its lease, and closed. */
    public Node(EventLoop loop, Services services, Consumer<Node> onLost) {
        Settings settings = services.settings();
        this.loop = loop;
        this.services = services;
        this.thread = new ScriptThread(loop, settings, services.mode());
        this.payloads = new Payloads(settings.limits());
        this.routes = new Routes(thread);
        this.arrivals = new Logins(this);
        this.timers = new DeclaredTimers(this);
        this.sessions = new Sessions(thread, settings, payloads.hstrings(), arrivals, this);
        this.messenger = new NodeMessenger(thread, payloads.hstrings(), sessions::requestFlush);
        this.world = new World(
                thread,
                payloads,
                made -> new Router(made, thread, payloads, routes, messenger, settings),
                new WorldHooks(this),
                sessions::requestFlush);
        this.storage = new ScriptStorage(services.store(), thread);
        this.stats = new NodeStats(sessions.traffic(), routes.callsByName(), thread.profile());
        ClusterServices network = services.network();
        this.membership = network == null
                ? null
                : ClusterNode.of(this, network, why -> {
                    LOG.error("Node {} has stopped, because {}; its players and areas are lost", messenger.self(), why);
                    close(Code.UNAVAILABLE, "this node has lost its place in the cluster");
                    onLost.accept(this);
                });
    }

    /** Takes a lease, and with it an id. */
    public CompletableFuture<@Nullable Void> join() {
        return membership == null
                ? CompletableFuture.completedFuture(null)
                : membership.lease().join().thenRun(this::fenceStorage);
    }

    private void fenceStorage() {
        if (membership != null && !membership.network().inProcess()) {
            storage.fence(services.settings().cluster().name(), messenger.self());
        }
    }

    /** Learns which other nodes there are. */
    public CompletableFuture<@Nullable Void> meetOthers() {
        return membership == null
                ? CompletableFuture.completedFuture(null)
                : membership.lease().renew();
    }

    /** Any thread. */
    public boolean isClosed() {
        return closed;
    }

    EventLoop loop() {
        return loop;
    }

    Link.Receiver open(Link link) {
        if (closed || scripts == null) {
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

    /** Runs the scripts' top-level code on the caller's thread, which is not the node's. Throws {@code LoadFailed}. */
    public LoadedScripts load(CompiledScripts compiled) {
        ScriptVersion version = new ScriptVersion(thread, world::dropWrappers);
        return new LoadedScripts(
                compiled.contract(), version, compiled.load(version, new NodeHost(this, version, compiled.contract())));
    }

    /** The live values that these declarations could not hold. */
    public List<Problem> losses(Contract next) {
        return world.losses(next);
    }

    /** Waits for the others' players and areas, so that this node's first clients are not strangers to them. */
    CompletableFuture<@Nullable Void> hearFromOthers() {
        return orEnded(messenger.pingOthers(GREETING_MILLIS));
    }

    /** Holds clients' calls until {@link #startScripts}, and runs {@code stop} of the scripts that are live, if any. */
    CompletableFuture<@Nullable Void> stopScripts() {
        routes.hold();
        return scripts == null ? CompletableFuture.completedFuture(null) : orEnded(hooks.stop(bindings()));
    }

    /** Makes these scripts the live ones, and runs their {@code start}. */
    CompletableFuture<@Nullable Void> startScripts(LoadedScripts next) {
        if (closed) {
            next.version().close();
            return ended;
        } else if (scripts == null) {
            sessions.start();
            thread.realTime().every(STATS_MILLIS, this::updateStats);
        }
        replaceScripts(next);
        CompletableFuture<@Nullable Void> started =
                orEnded(hooks.start(bindings())).thenRun(routes::release);
        messenger.open();
        return started;
    }

    /** What is waiting when the node closes never finishes. */
    private CompletableFuture<@Nullable Void> orEnded(CompletableFuture<@Nullable Void> step) {
        return step.acceptEither(ended, _ -> {});
    }

    /** The {@code start} and {@code stop} hooks that did not succeed when they last ran. Any thread. */
    public Stream<Problem> unfinishedHooks() {
        return hooks.unfinished();
    }

    /** Whether it can take players. Any thread. */
    public boolean isReady() {
        return !closed && hooks.allStarted();
    }

    private void replaceScripts(LoadedScripts next) {
        versions.removeIf(ScriptVersion::isClosed);
        versions.forEach(ScriptVersion::retire);
        versions.add(next.version());
        scripts = next;
        next.contract().hstrings().forEach(payloads.hstrings()::learn);
        routes.replace(next.contract(), next.bindings());
        Stream.of(Section.SERVER, Section.NODE, Section.RELAY, Section.HTTP, Section.TIMERS, Section.ON)
                .flatMap(section -> next.bindings().in(section).stream())
                .forEach(binding -> thread.profile().add(binding, 0));
        world.adopt(next.contract());
        timers.adopt(next.contract());
        next.version().activate();
        if (membership != null) {
            membership.replication().reloaded();
        }
    }

    /** Frees what earlier scripts hold, without waiting for their timers and handlers. */
    public void closeEarlierScripts() {
        versions.subList(0, versions.size() - 1).forEach(ScriptVersion::close);
    }

    public CompletableFuture<String> admin(String name, List<String> arguments) {
        return AdminCalls.run(this, name, arguments);
    }

    public void http(String route, HttpRequest request, CompletableFuture<FullHttpResponse> response) {
        routes.whenOpen(() -> RouteCall.start(thread, bindings().find(Section.HTTP, route), request, response));
    }

    /** Ends whatever is left, and runs no more script code. */
    void close(Code code, String reason) {
        if (!closed) {
            closed = true;
            thread.close();
            sessions.endAll(code, reason);
            versions.forEach(ScriptVersion::close);
            if (membership != null) {
                membership.tunnels().close();
                var _ = membership.lease().leave();
            }
            ended.complete(null);
        }
    }

    /** Whether a node has work, and how many messages it has exchanged with nodes that are all in this process. */
    record Pulse(boolean busy, long sent, long received) {}

    /** Also brings the figures up to date, so that they are true of a node that was seen at rest. */
    Pulse pulse() {
        updateStats();
        return membership != null && membership.network().inProcess()
                ? new Pulse(
                        !thread.isAtRest() || !membership.replication().isSettled(),
                        messenger.sent(),
                        messenger.received())
                : new Pulse(!thread.isAtRest(), 0, 0);
    }

    Bindings bindings() {
        return Objects.requireNonNull(scripts).bindings();
    }

    Router router() {
        return (Router) world.sends();
    }

    @Override
    public void beforeFlush() {
        world.sight().flushChanges();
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
        stats.players = world.players().size();
        stats.areas = world.areas().size();
        stats.queuedCalls =
                arrivals.visits().mapToInt(PlayerLifecycle::queuedCalls).sum();
        stats.waitingHandlers = thread.waiting();
    }
}
