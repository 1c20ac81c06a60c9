package dev.stemcall.host;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.admin.AdminPort;
import dev.stemcall.host.admin.AdminTarget;
import dev.stemcall.host.admin.RunningHost;
import dev.stemcall.host.admin.ServerStats;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.console.ConsoleHost;
import dev.stemcall.host.console.ConsoleSite;
import dev.stemcall.host.console.NodeConsole;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.RecentErrors;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.fetch.Fetcher;
import dev.stemcall.host.http.HttpRoutes;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.net.Lag;
import dev.stemcall.host.net.Listener;
import dev.stemcall.host.net.Port;
import dev.stemcall.host.net.Resource;
import dev.stemcall.host.net.Site;
import dev.stemcall.host.node.Node;
import dev.stemcall.host.node.Nodes;
import dev.stemcall.host.node.Services;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SetupError;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import io.netty.handler.codec.http.FullHttpResponse;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process's nodes with their ports. */
final class RunningServer implements Server, AdminTarget, ConsoleHost {
    private final Services services;
    private final Nodes nodes;
    private final Reloader reloader;
    private final Map<String, ResourceMaker> makers;
    private final Map<String, Resource> resources = new ConcurrentHashMap<>();
    private final Map<String, BooleanSupplier> probes =
            Map.of("/health", () -> faults().isEmpty(), "/ready", this::ready);
    private final SharedModules shared;
    private final HttpRoutes routes;
    private final ConsoleSite console;
    private final AtomicBoolean closing = new AtomicBoolean();
    private final CompletableFuture<String> fatalFault = new CompletableFuture<>();
    private volatile @Nullable Listener listener;
    private volatile @Nullable AdminPort adminPort;

    private RunningServer(
            ProjectFolders project, List<Backend> added, Services services, Map<String, ResourceMaker> makers) {
        this.services = services;
        this.makers = makers;
        this.nodes = new Nodes(services, this::replace);
        this.shared = new SharedModules(project);
        this.reloader = new Reloader(
                () -> CompiledScripts.of(project, services.mode().inspect(), added), services, nodes, () -> {
                    resources.clear();
                    shared.clear();
                });
        this.routes = new HttpRoutes(
                services.settings(),
                Clock.SYSTEM,
                () -> contract().routes(),
                path -> makers.containsKey(path) || probes.containsKey(path) || path.startsWith(SharedModules.PREFIX),
                this::runRoute);
        this.console = new ConsoleSite(
                this, services.store(), services.settings().timeouts(), services.clock(), services.random());
    }

    static Server start(
            Path folder,
            List<Backend> added,
            Settings settings,
            RunMode mode,
            @Nullable TestDoubles doubles,
            Lag lag,
            Clock clock,
            Map<String, ResourceMaker> makers) {
        Services services;
        try {
            Authenticator login = Authenticator.of(settings);
            Services unconnected = doubles == null
                    ? Services.of(settings, mode, login)
                    : Services.of(
                            settings,
                            mode,
                            doubles.logins().before(login),
                            Fetcher.mockable(settings, doubles.fetches()));
            services = unconnected.withClock(clock).connected();
        } catch (IllegalArgumentException | IllegalStateException unusable) {
            throw new SetupError(String.valueOf(unusable.getMessage()));
        }
        RunningServer server =
                new RunningServer(ProjectFolders.of(folder, settings.directory()), added, services, makers);
        if (doubles != null) {
            server.nodes
                    .all()
                    .forEach(node -> node.thread()
                            .startDateAhead(doubles.advancedMillis().get()));
        }
        try {
            server.reloader.loadFirst(() -> server.bind(folder, lag));
            server.monitorNodes();
            Objects.requireNonNull(server.listener).accept();
            Objects.requireNonNull(server.adminPort).accept();
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    private void bind(Path folder, Lag lag) {
        Site site = new Site(
                folder.resolve("public"),
                this::resource,
                probes,
                routes,
                lag,
                services.mode().development());
        lockStorage();
        listener = Listener.bind(services.settings(), nodes.gateways(), site);
        adminPort = AdminPort.bind(services.settings(), address(), this, console);
    }

    /** A request runs on the node that has its socket, and one without a socket on the first. */
    private void runRoute(String route, HttpRequest request, CompletableFuture<FullHttpResponse> response) {
        List<Node> all = nodes.all();
        Node node = all.stream()
                .filter(each -> each.thread().loop().inEventLoop())
                .findFirst()
                .orElse(all.getFirst());
        node.thread().submit(() -> node.http(route, request, response));
    }

    /** It comes after the scripts have loaded and before the ports, so a new process is ready when the old one ends. */
    private void lockStorage() {
        Settings settings = services.settings();
        try {
            services.store()
                    .lock(
                            settings.cluster().bus().isEmpty()
                                    ? null
                                    : settings.cluster().name(),
                            Duration.ofMillis(settings.storage().lockWaitMs()),
                            fatalFault::complete);
        } catch (Failure inUse) {
            throw new SetupError(
                    inUse.reason() + ". Stop that host, or raise storage.lock_wait_ms to wait longer for it."
                            + " To run more nodes, use --nodes or cluster.bus.");
        }
    }

    private void monitorNodes() {
        for (int i = 0; i < nodes.all().size(); i++) {
            int index = i;
            NodeMonitor.start(() -> nodes.all().get(index).thread(), closing::get, fatalFault::complete);
        }
    }

    private void replace(Node lost) {
        reloader.replace(lost);
    }

    private @Nullable Resource resource(String path) {
        if (path.startsWith(SharedModules.PREFIX)
                && services.settings().listen().serveShared()) {
            return shared.find(path);
        }
        ResourceMaker maker = makers.get(path);
        if (maker == null) {
            return null;
        }
        return maker.cached()
                ? resources.computeIfAbsent(path, _ -> maker.make().apply(this))
                : maker.make().apply(this);
    }

    @Override
    public InetSocketAddress address() {
        return Objects.requireNonNull(listener).address();
    }

    @Override
    public InetSocketAddress adminAddress() {
        return Objects.requireNonNull(adminPort).address();
    }

    @Override
    public String consoleLink(String operator) {
        return "http://" + Port.spell(RunningHost.reachable(adminAddress())) + console.newLink(operator);
    }

    @Override
    public NodeConsole gateway() {
        return nodes.all().stream()
                .filter(node -> !node.isClosed() && node.thread().watchdog().fault() == null)
                .findFirst()
                .orElseThrow(() -> new Failure(Code.UNAVAILABLE, "no node of this process is running"))
                .console();
    }

    @Override
    public Contract contract() {
        return reloader.contract();
    }

    @Override
    public List<String> reload(boolean discardProperties) {
        return reloader.reload(discardProperties);
    }

    @Override
    public List<Problem> loadProblems() {
        return reloader.problems();
    }

    @Override
    public List<Problem> unfinishedHooks() {
        return nodes.unfinishedHooks();
    }

    @Override
    public List<RecentErrors.Entry> recentErrors() {
        return RecentErrors.merged(
                nodes.all().stream().flatMap(node -> node.thread().errors().recent().entries().stream()));
    }

    @Override
    public ServerStats stats() {
        Listener open = listener;
        return new ServerStats(
                nodes.all().stream().map(Node::stats).toList(),
                open == null ? 0 : open.connections(),
                reloader.succeeded(),
                reloader.failed(),
                nodes.all().stream()
                        .map(node -> node.thread().oldVersions().report())
                        .toList());
    }

    @Override
    public CompletableFuture<String> admin(String name, List<String> arguments) {
        Node first = nodes.all().getFirst();
        return Nodes.on(first, () -> first.admin(name, arguments));
    }

    @Override
    public CompletableFuture<FetchResponse> http(String method, String path, Map<String, String> headers, byte[] body) {
        return routes.call(method, path, headers, body);
    }

    @Override
    public List<String> faults() {
        return Stream.concat(
                        fatalFault.isDone() ? Stream.of(fatalFault.join()) : Stream.empty(),
                        nodes.all().stream()
                                .map(node -> node.thread().watchdog().fault()))
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public CompletableFuture<String> fatalFault() {
        return fatalFault.copy();
    }

    @Override
    public @Nullable String storageProblem() {
        return services.store().problem();
    }

    @Override
    public boolean ready() {
        return !closing.get()
                && faults().isEmpty()
                && storageProblem() == null
                && nodes.all().stream().allMatch(Node::isReady);
    }

    @Override
    public void advanceClock(long millis, Runnable settle) {
        settle.run();
        for (long left = millis; left > 0; ) {
            // Several nodes move together, from one timer to the next.
            long most = nodes.all().size() == 1
                    ? left
                    : Math.min(
                            left,
                            Collections.min(nodes.askEach(
                                    node -> node.thread().gameTime().millisToNext())));
            left -= nodes.askEach(node -> node.thread().advanceUntilBusy(most)).getFirst();
            settle.run();
        }
        nodes.runOnEach(Node::dateChanged);
        settle.run();
    }

    @Override
    public void awaitRest() {
        nodes.awaitRest();
    }

    @Override
    public void close() {
        end(true);
    }

    @Override
    public void crash() {
        end(false);
    }

    private void end(boolean inGoodOrder) {
        if (!closing.compareAndSet(false, true)) {
            return;
        }
        Optional<Listener> open = Optional.ofNullable(listener);
        open.ifPresent(Listener::stopAccepting);
        if (reloader.close() && inGoodOrder) {
            nodes.shutDown();
        }
        nodes.close(() -> open.ifPresent(Listener::close));
        services.close();
        Optional.ofNullable(adminPort).ifPresent(AdminPort::close);
    }
}
