package dev.stemcall.integration.simulation;

import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.node.LoadedScripts;
import dev.stemcall.host.node.Node;
import dev.stemcall.host.node.Nodes;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.sql.Connection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** One life of a process with one real node. It takes the node through the same steps as {@code Nodes} does, without blocking. */
final class SimulatedHost {
    enum State {
        STARTING,
        SERVING,
        STOPPING,
        ENDED
    }

    final SimulatedLoop loop;
    final SimulatedBroker.Connection bus;
    final DatabaseConnection database;
    final Node node;
    private final String name;
    private final Simulation simulation;
    private final Runnable onEnded;
    private final Set<SimulatedLink> links = new LinkedHashSet<>();
    private State state = State.STARTING;
    private CompiledScripts scripts;
    private boolean reloading;

    /** {@code onEnded} runs once nothing that the process did can still reach the database. */
    SimulatedHost(String name, Cluster cluster, Runnable onEnded) {
        this.name = name;
        this.simulation = cluster.simulation;
        this.onEnded = onEnded;
        this.scripts = cluster.scripts;
        this.loop = new SimulatedLoop(simulation);
        this.bus = cluster.broker.new Connection();
        this.database = cluster.connectToDatabase();
        this.node = new Node(loop, cluster.services(bus, database), _ -> end("has lost its lease", false));
        LoadedScripts loaded = node.load(scripts);
        var _ = on(node::join)
                .thenCompose(_ -> on(node::meetOthers))
                .thenCompose(_ -> install(loaded))
                .thenCompose(_ -> on(node::hearFromOthers))
                .whenComplete((_, error) -> {
                    if (error != null) {
                        close("can't join: " + error);
                    } else if (state == State.STARTING) {
                        trace("is serving");
                        state = State.SERVING;
                    }
                });
    }

    State state() {
        return state;
    }

    boolean runs(CompiledScripts wanted) {
        return state == State.SERVING && !reloading && scripts.contract().equals(wanted.contract());
    }

    /** Runs an admin handler, which is the way to take a step on this node. */
    CompletableFuture<String> admin(String handler) {
        return on(() -> node.admin(handler, List.of()));
    }

    void reload(CompiledScripts next) {
        if (state == State.SERVING && !reloading) {
            trace("reloads");
            reloading = true;
            scripts = next;
            var _ = install(node.load(next)).thenRun(() -> reloading = false);
        }
    }

    private CompletableFuture<?> install(LoadedScripts loaded) {
        return on(node::stopScripts).thenCompose(_ -> on(() -> node.startScripts(loaded)));
    }

    /** As at SIGTERM. */
    void stop() {
        if (state == State.SERVING && !reloading) {
            trace("is told to stop");
            state = State.STOPPING;
            var _ = on(node::drain)
                    .thenCompose(
                            _ -> on(() -> node.stop(Cluster.SETTINGS.timeouts().shutdownMs() / 2)))
                    .thenRun(() ->
                            close("has stopped; lost: " + node.unfinishedHooks().toList()));
        }
    }

    private void close(String how) {
        loop.execute(() -> {
            node.close(Code.SHUTDOWN, "the host is shutting down");
            loop.execute(() -> end(how, false));
        });
    }

    /** As at kill -9. */
    void crash() {
        end("crashes", true);
    }

    private void end(String how, boolean crash) {
        if (state != State.ENDED) {
            trace(how);
            state = State.ENDED;
            loop.kill();
            if (crash) {
                bus.crash();
            }
            links.forEach(link -> link.hostEnded(crash));
            database.close(crash, onEnded);
        }
    }

    SimulatedLink accept(SimulatedLink.Peer client) {
        SimulatedLink link = new SimulatedLink(simulation, loop, node::open, client);
        links.add(link);
        return link;
    }

    private <T> CompletableFuture<T> on(Supplier<CompletableFuture<T>> step) {
        return Nodes.on(node, step).whenComplete((_, error) -> {
            if (error != null && !(error.getCause() instanceof Failure)) {
                var _ = simulation.fail(name + " threw " + ThrowableProxyUtil.asString(new ThrowableProxy(error)));
            }
        });
    }

    void trace(String event) {
        simulation.trace(() -> name + " " + event);
    }

    @Override
    public String toString() {
        return name;
    }
}
