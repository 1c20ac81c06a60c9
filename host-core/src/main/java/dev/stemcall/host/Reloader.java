package dev.stemcall.host;

import dev.stemcall.contract.diff.Change;
import dev.stemcall.contract.diff.ContractDiff;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.login.GuestPolicy;
import dev.stemcall.host.node.LoadedScripts;
import dev.stemcall.host.node.Node;
import dev.stemcall.host.node.Nodes;
import dev.stemcall.host.node.Services;
import dev.stemcall.host.settings.SetupError;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the scripts folder on every node, one load at a time. Compiling and top-level code run off the nodes'
 * threads, and nothing changes until all of that has worked. Any thread but a node's.
 */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final Supplier<CompiledScripts> compiler;
    private final Services services;
    private final Nodes nodes;
    private final Runnable afterEachLoad;
    private final ReentrantLock oneAtATime = new ReentrantLock();
    private final AtomicLong succeeded = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private volatile @Nullable CompiledScripts live;
    private volatile List<Problem> problems = List.of();
    private volatile boolean closed;

    Reloader(Supplier<CompiledScripts> compiler, Services services, Nodes nodes, Runnable afterEachLoad) {
        this.compiler = compiler;
        this.services = services;
        this.nodes = nodes;
        this.afterEachLoad = afterEachLoad;
    }

    /** {@code bindPorts} runs before any hook, so that a host which can't listen changes nothing. */
    void loadFirst(Runnable bindPorts) {
        oneAtATime.lock();
        try {
            joinAndStart(bindPorts);
        } finally {
            oneAtATime.unlock();
        }
    }

    private void joinAndStart(Runnable bindPorts) {
        CompiledScripts compiled = compiler.get();
        List<LoadedScripts> loaded = nodes.load(compiled);
        try {
            objection(loaded).ifPresent(why -> {
                throw new SetupError(why);
            });
            bindPorts.run();
            join();
        } catch (RuntimeException e) {
            Nodes.discard(loaded);
            throw e;
        }
        live = compiled;
        nodes.install(loaded);
        nodes.hearFromOthers();
        HeapMonitor.start(
                nodes.all().getFirst().thread().loop(),
                services.settings().limits().heapPercent(),
                this::loadAfresh);
    }

    private void join() {
        try {
            nodes.join();
        } catch (CompletionException e) {
            throw new SetupError("the cluster can't be joined: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    /** Starts a new node with the live scripts in place of one that has lost its lease, as soon as the database allows. */
    void replace(Node lost) {
        Thread.ofPlatform().daemon().name("rejoiner").start(() -> {
            while (!tryToReplace(lost)) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        });
    }

    /** The lock also makes it wait for the start of a node that was lost while starting. */
    private boolean tryToReplace(Node lost) {
        oneAtATime.lock();
        try {
            if (!closed && live != null && nodes.all().contains(lost)) {
                nodes.replace(lost, live);
                LOG.info("A new node has joined the cluster in its place");
            }
            return true;
        } catch (CompletionException | LoadFailed e) {
            LOG.warn("A new node can't join yet: {}", e.getMessage());
            return false;
        } finally {
            oneAtATime.unlock();
        }
    }

    List<String> reload(boolean discardProperties) {
        oneAtATime.lock();
        try {
            long startNanos = System.nanoTime();
            Contract before = contract();
            CompiledScripts compiled = compiler.get();
            install(compiled, discardProperties);
            problems = List.of();
            (nodes.unfinishedHooks().isEmpty() ? succeeded : failed).incrementAndGet();
            List<String> changes = ContractDiff.between(before, compiled.contract()).stream()
                    .map(Change::toString)
                    .toList();
            LOG.info("Reloaded the scripts in {} ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
            changes.forEach(change -> LOG.info("  {}", change));
            return changes;
        } catch (LoadFailed e) {
            problems = e.problems();
            failed.incrementAndGet();
            LOG.error("The reload failed, so the previous scripts keep running:\n{}", e.getMessage());
            throw e;
        } finally {
            afterEachLoad.run();
            oneAtATime.unlock();
        }
    }

    private void install(CompiledScripts compiled, boolean discardProperties) {
        List<LoadedScripts> loaded = nodes.load(compiled);
        Problems found = new Problems();
        ContractDiff.renumbered(contract(), compiled.contract())
                .forEach(change -> found.add(
                        Origin.NONE,
                        change.text()
                                + ", which connected clients would misread; give it its number back, or restart"));
        objection(loaded).ifPresent(why -> found.add(Origin.NONE, why));
        if (closed || nodes.all().stream().anyMatch(Node::isClosed)) {
            found.add(Origin.NONE, "the host is shutting down, or rejoining its cluster");

        } else if (!discardProperties) {
            nodes.askEach(node -> node.losses(loaded.get(nodes.all().indexOf(node)))).stream()
                    .flatMap(List::stream)
                    .forEach(loss -> found.add(loss.origin(), loss.message()));
        }
        if (!found.isEmpty()) {
            Nodes.discard(loaded);
            found.throwIfAny();
        }
        live = compiled;
        nodes.install(loaded);
    }

    private Optional<String> objection(List<LoadedScripts> loaded) {
        return GuestPolicy.objection(
                services.settings(),
                services.authenticator(),
                !loaded.getFirst().bindings().of(Hook.LOGIN).isEmpty());
    }

    private void loadAfresh() {
        LOG.error(
                "The heap stays over limits.heap_percent, so the scripts are being reloaded. Their variables are lost, but properties are kept");
        oneAtATime.lock();
        try {
            install(Objects.requireNonNull(live), false);
            nodes.runOnEach(Node::closeEarlierScripts);
        } catch (LoadFailed e) {
            LOG.error("The reload to free the heap failed:\n{}", e.getMessage());
        } finally {
            oneAtATime.unlock();
        }
    }

    Contract contract() {
        return Objects.requireNonNull(live).contract();
    }

    List<Problem> problems() {
        return problems;
    }

    long succeeded() {
        return succeeded.get();
    }

    long failed() {
        return failed.get();
    }

    /** Refuses further reloads, and returns whether any scripts are live. */
    boolean close() {
        closed = true;
        return live != null;
    }
}
