package dev.stemcall.host.node;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Section;
import dev.stemcall.wire.Code;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops a node in good order. Running handlers get the first half of {@code timeouts.shutdown_ms}, so that {@code
 * disconnect} and {@code stop}, where games save, always get their turn. Belongs to the node's thread.
 */
final class Shutdown {
    static final String REASON = "the host is shutting down";

    private static final long POLL_MILLIS = 5;

    private final Node node;
    private final long limitMillis;

    Shutdown(Node node) {
        this.node = node;
        this.limitMillis = node.services.settings().timeouts().shutdownMs();
    }

    /** Makes everyone leave, lets handlers finish, and gives the areas to other processes. */
    CompletableFuture<@Nullable Void> empty() {
        node.timers.halt();
        node.arrivals.close();
        node.messenger.drain();
        node.sessions.turnAwayNewcomers(Code.SHUTDOWN, REASON);
        node.arrivals.visits().toList().forEach(PlayerLifecycle::shutDown);
        // What a test has left waiting waits for a clock that will never move.
        boolean inVain = node.services.mode().underTest() && node.thread.isAtRest();
        node.thread.realTime().after(inVain ? 0 : limitMillis / 2, this::hurry);
        ClusterNode cluster = node.membership;
        return until(
                () -> node.arrivals.visits().findAny().isEmpty()
                        && node.thread.waiting() == 0
                        && (cluster == null
                                || cluster.network().inProcess()
                                || cluster.replication().handOverAreas()),
                limitMillis * 3 / 4);
    }

    /** Runs {@code stop}, and waits at most so long for it and until what it wrote and sent has arrived. */
    CompletableFuture<@Nullable Void> stop(long millis) {
        CompletableFuture<@Nullable Void> stored =
                node.hooks.stop(node.bindings()).thenCompose(_ -> node.storage.idle());
        ClusterNode cluster = node.membership;
        return until(
                        () -> stored.isDone()
                                && (cluster == null || cluster.lease().isFlushed()),
                        millis)
                .thenRun(() -> node.thread.giveUp(
                        binding -> binding.signature().section() == Section.ON,
                        "timeouts.shutdown_ms, " + limitMillis + " ms, has run out"));
    }

    private CompletableFuture<@Nullable Void> until(BooleanSupplier condition, long atMostMillis) {
        CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
        Cancellable poll = node.thread.realTime().every(POLL_MILLIS, () -> {
            if (condition.getAsBoolean()) {
                done.complete(null);
            }
        });
        node.thread.realTime().after(atMostMillis, () -> done.complete(null));
        return done.thenRun(poll::cancel);
    }

    private void hurry() {
        node.arrivals.visits().forEach(visit -> visit.dropWaitingCalls(REASON));
        node.thread.giveUp(
                binding -> binding.signature().section() != Section.ON
                        || binding.signature().equals(Hook.CONNECT.signature()),
                REASON);
    }
}
