package dev.stemcall.host.node;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.loading.LoadThreads;
import dev.stemcall.host.net.EventLoops;
import dev.stemcall.host.net.NodeEndpoint;
import dev.stemcall.wire.Code;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The nodes of one process, as seen from outside their threads. Its methods wait, so no node's thread may call them. */
public final class Nodes {
    private static final Logger LOG = LoggerFactory.getLogger(Nodes.class);
    private static final long GRACE_MILLIS = 2000;
    private static final long POLL_MILLIS = 100;

    private final List<EventLoop> loops;
    private final List<Node> all;
    private final Services services;
    private final Consumer<Node> onLost;

    /** {@code onLost} hears, on a node's thread, that the node has lost its lease and closed. */
    public Nodes(Services services, Consumer<Node> onLost) {
        this.services = services;
        this.onLost = onLost;
        this.loops = IntStream.rangeClosed(1, services.settings().cluster().nodes())
                .mapToObj(i -> EventLoops.single("node-" + i))
                .toList();
        this.all = loops.stream()
                .map(loop -> new Node(loop, services, onLost))
                .collect(Collectors.toCollection(CopyOnWriteArrayList::new));
    }

    /** Each leads to whichever node has its thread at the time. */
    public List<NodeEndpoint> gateways() {
        return IntStream.range(0, all.size())
                .mapToObj(i -> new NodeEndpoint(loops.get(i), link -> all.get(i).open(link)))
                .toList();
    }

    /** Takes the nodes' leases. Throws {@code CompletionException} if the database can't be reached. */
    public void join() {
        // One at a time, so that ids follow the order of the threads.
        all.forEach(node -> on(node, node::join).join());
        awaitEach(Node::meetOthers);
    }

    /** For when their first scripts are installed, and before clients come. */
    public void hearFromOthers() {
        awaitEach(Node::hearFromOthers);
    }

    /** Puts a new node on the thread of one that has closed. Throws as {@link #load} and {@link #join} do. */
    public void replace(Node closed, CompiledScripts compiled) {
        Node node = new Node(closed.thread().loop(), services, onLost);
        LoadedScripts loaded = LoadThreads.call("loader", () -> node.load(compiled));
        try {
            on(node, node::join).thenCompose(_ -> on(node, node::meetOthers)).join();
        } catch (CompletionException e) {
            loaded.version().close();
            var _ = on(node, () -> closing(node));
            throw e;
        }
        all.set(all.indexOf(closed), node);
        on(node, () -> node.stopScripts().thenCompose(_ -> node.startScripts(loaded)))
                .join();
    }

    public List<Node> all() {
        return all;
    }

    /** This one doesn't wait. */
    public List<Problem> unfinishedHooks() {
        return all.stream().flatMap(Node::unfinishedHooks).distinct().toList();
    }

    /** Runs the scripts' top-level code once for each node. Throws {@code LoadFailed}, and then nothing has changed. */
    public List<LoadedScripts> load(CompiledScripts compiled) {
        List<LoadedScripts> loaded = new ArrayList<>();
        try {
            all.forEach(node -> loaded.add(LoadThreads.call("loader", () -> node.load(compiled))));
            return loaded;
        } catch (RuntimeException e) {
            discard(loaded);
            throw e;
        }
    }

    public static void discard(List<LoadedScripts> loaded) {
        loaded.forEach(scripts -> scripts.version().close());
    }

    /**
     * Waits until every node's {@code start} hooks have finished. The nodes change over in step, so that what one's new scripts
     * send never meets another's old ones.
     */
    public void install(List<LoadedScripts> loaded) {
        awaitEach(Node::stopScripts);
        runOnEach(Node::pauseMessages);
        awaitEach(node -> node.startScripts(loaded.get(all.indexOf(node))));
    }

    /** Runs a step on each node's thread. */
    public <T> List<T> askEach(Function<Node, T> step) {
        return all.stream()
                .map(node -> on(node, () -> CompletableFuture.completedFuture(step.apply(node))))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    public void runOnEach(Consumer<Node> step) {
        askEach(node -> {
            step.accept(node);
            return node;
        });
    }

    /** Waits until no node has work and no message is on its way between them, for {@code timeouts.request_ms} at most. */
    public void awaitRest() {
        awaitRest(services.settings().timeouts().requestMs());
    }

    /** Rest must be seen twice running, because a node may hand work to one that has been asked already. */
    private void awaitRest(long millis) {
        long deadline = services.clock().nanos() + TimeUnit.MILLISECONDS.toNanos(millis);
        List<Node.Pulse> before = List.of();
        while (services.clock().nanos() - deadline < 0) {
            List<Node.Pulse> now = askEach(Node::pulse);
            boolean atRest = now.stream().noneMatch(Node.Pulse::busy)
                    && now.stream()
                                    .mapToLong(pulse -> pulse.sent() - pulse.received())
                                    .sum()
                            == 0;
            if (atRest && now.equals(before)) {
                return;
            }
            before = now;
            LockSupport.parkNanos(atRest ? 0 : 1_000_000);
        }
    }

    private void awaitEach(Function<Node, CompletableFuture<@Nullable Void>> step) {
        startEach(step).join();
    }

    private CompletableFuture<Void> startEach(Function<Node, CompletableFuture<@Nullable Void>> step) {
        return CompletableFuture.allOf(
                all.stream().map(node -> on(node, () -> step.apply(node))).toArray(CompletableFuture<?>[]::new));
    }

    /** Starts a step on the node's thread, between two of its tasks. */
    public static <T extends @Nullable Object> CompletableFuture<T> on(Node node, Supplier<CompletableFuture<T>> step) {
        return CompletableFuture.completedFuture(node)
                .thenComposeAsync(_ -> step.get(), node.thread().loop());
    }

    /** Makes everyone leave and runs {@code stop}. A node whose script can't be stopped is left behind. */
    public void shutDown() {
        long limitMillis = services.settings().timeouts().shutdownMs();
        long startNanos = services.clock().nanos();
        if (awaitWhileResponsive(Node::drain)) {
            awaitRest(GRACE_MILLIS / 4);
        }
        long leftMillis =
                limitMillis - TimeUnit.NANOSECONDS.toMillis(services.clock().nanos() - startNanos);
        awaitWhileResponsive(node -> node.stop(Math.max(limitMillis / 4, leftMillis)));
    }

    /** Each node bounds its own phase, so this gives up only on one whose thread is stuck in a script. */
    private boolean awaitWhileResponsive(Function<Node, CompletableFuture<@Nullable Void>> phase) {
        CompletableFuture<Void> done =
                startEach(node -> node.isClosed() ? CompletableFuture.completedFuture(null) : phase.apply(node));
        long patienceMillis = Math.max(services.settings().timeouts().shutdownMs(), GRACE_MILLIS);
        long heartbeats = -1;
        for (long stillMillis = 0; stillMillis < patienceMillis; stillMillis += POLL_MILLIS) {
            if (done.thenApply(_ -> true)
                    .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
                    .join()) {
                return true;
            }
            long now =
                    all.stream().mapToLong(node -> node.shutdown().heartbeat()).sum();
            stillMillis = now == heartbeats ? stillMillis : 0;
            heartbeats = now;
        }
        all.getFirst().shutdown().lose("a node is stuck in a script, so its disconnect and stop hooks did not finish");
        return false;
    }

    /** Ends the scripts and the sessions that are left; {@code closeLinks} runs while the nodes' threads still do. */
    public void close(Runnable closeLinks) {
        boolean responsive = await(startEach(Nodes::closing), GRACE_MILLIS);
        if (responsive) {
            closeLinks.run();
        }
        all.forEach(node -> {
            var _ = node.thread().loop().shutdownGracefully(0, GRACE_MILLIS, TimeUnit.MILLISECONDS);
        });
    }

    private static CompletableFuture<@Nullable Void> closing(Node node) {
        node.close(Code.SHUTDOWN, Shutdown.REASON);
        return CompletableFuture.completedFuture(null);
    }

    private static boolean await(CompletableFuture<?> step, long millis) {
        try {
            step.orTimeout(millis, TimeUnit.MILLISECONDS).join();
            return true;
        } catch (CompletionException e) {
            LOG.warn("A node did not stop cleanly: {}", String.valueOf(e.getCause()));
            return false;
        }
    }
}
