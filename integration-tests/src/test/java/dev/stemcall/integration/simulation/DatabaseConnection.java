package dev.stemcall.integration.simulation;

import dev.stemcall.host.storage.Leases;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.memory.MemoryDatabase;
import dev.stemcall.host.storage.memory.MemoryStore;
import dev.stemcall.host.storage.memory.MemoryStore.Fault;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One host's way to the database, which can be slow or fail. As in PostgreSQL's store, leases have a connection of their own. */
final class DatabaseConnection implements Leases {
    private final MemoryStore store;
    private final Runnable afterCommit;
    private final Simulation simulation;
    private final Leases leases;
    private final Lane dataLane;
    private final Lane leaseLane;
    private final Lane leaseAnswers;
    private long node;
    private long failingUntilNanos;
    private int failurePercent;

    DatabaseConnection(Simulation simulation, MemoryDatabase database, String cluster, Runnable afterCommit) {
        this.afterCommit = afterCommit;
        this.simulation = simulation;
        this.dataLane = new Lane(simulation, 6);
        this.leaseLane = new Lane(simulation, 3);
        this.leaseAnswers = new Lane(simulation, 2);
        this.store = database.open(dataLane);
        this.leases = store.leases(cluster);
        store.injectFaults(this::nextFault);
    }

    Store store() {
        return watched(Store.class, store);
    }

    /** Forwards every call, and tells of each commit before the host hears of it. */
    private <T> T watched(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> switch (method.invoke(
                        target, arguments)) {
                    case Store fenced -> watched(Store.class, fenced);
                    case SavedState saved -> watched(SavedState.class, saved);
                    case CompletableFuture<?> commit
                    when method.getName().equals("commit") -> commit.whenComplete((_, _) -> afterCommit.run());
                    case null -> null;
                    case Object result -> result;
                }));
    }

    /** The id that the host has been given, or 0. */
    long node() {
        return node;
    }

    /** For a time, this share of the operations fails: before it takes effect, or after. */
    void fail(int percent, long millis) {
        failurePercent = percent;
        failingUntilNanos = simulation.nanos() + millis * Simulation.MILLI;
    }

    void stallData(long millis) {
        dataLane.stall(millis);
    }

    void stallLeases(long millis) {
        simulation.pick(List.of(leaseLane, leaseAnswers)).stall(millis);
    }

    /** What the process had sent may still take effect. {@code then} runs once nothing more can. */
    void close(boolean crash, Runnable then) {
        if (crash && simulation.chance(50)) {
            store.crash();
            leaseLane.clear();
        }
        dataLane.execute(() -> {
            store.close();
            then.run();
        });
    }

    private Fault nextFault() {
        return simulation.nanos() < failingUntilNanos && simulation.chance(failurePercent)
                ? simulation.pick(List.of(Fault.UNREACHABLE, Fault.REQUEST_LOST, Fault.ANSWER_LOST))
                : Fault.NONE;
    }

    private <T> T traced(String operation, String name, T result) {
        simulation.trace(() -> "node %d: %s of %s leaves it with node %d"
                .formatted(node, operation, name, leases.holder(name).join().holder()));
        return result;
    }

    private <T> CompletableFuture<T> send(Lane lane, Supplier<CompletableFuture<T>> operation) {
        CompletableFuture<T> result = new CompletableFuture<>();
        lane.execute(() -> {
            Fault fault = nextFault();
            T value = fault == Fault.NONE || fault == Fault.ANSWER_LOST
                    ? operation.get().join()
                    : null;
            leaseAnswers.execute(() -> {
                if (fault == Fault.NONE) {
                    result.complete(value);
                } else {
                    result.completeExceptionally(new Failure(Code.TIMEOUT, "the database did not answer"));
                }
            });
        });
        return result;
    }

    @Override
    public CompletableFuture<Long> join(Duration ttl) {
        return send(leaseLane, () -> leases.join(ttl).thenApply(id -> node = id));
    }

    @Override
    public CompletableFuture<List<Long>> renew(long node, Duration ttl) {
        return send(leaseLane, () -> leases.renew(node, ttl));
    }

    @Override
    public CompletableFuture<@Nullable Void> leave(long node) {
        return send(dataLane, () -> leases.leave(node));
    }

    @Override
    public CompletableFuture<Claim> claim(String name, long node) {
        return send(leaseLane, () -> traced("claim", name, leases.claim(name, node)));
    }

    @Override
    public CompletableFuture<Claim> holder(String name) {
        return send(leaseLane, () -> leases.holder(name));
    }

    @Override
    public CompletableFuture<@Nullable Void> release(String name, long holder) {
        return send(leaseLane, () -> traced("release", name, leases.release(name, holder)));
    }

    @Override
    public CompletableFuture<Claim> transfer(String name, long from, long to) {
        return send(leaseLane, () -> traced("transfer", name, leases.transfer(name, from, to)));
    }
}
