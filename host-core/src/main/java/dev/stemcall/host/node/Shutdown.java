package dev.stemcall.host.node;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.ScriptThread;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops a node in good order. It goes on for as long as players leave and saves finish, however many there are, and is cut
 * short only by {@code timeouts.shutdown_ms} without progress. Belongs to the node's thread, unless a method says otherwise.
 */
final class Shutdown {
    static final String REASON = "the host is shutting down";

    private static final long POLL_MILLIS = 5;

    /**
     * Something that the shutdown waits for.
     *
     * @param done may take a step, and says whether nothing is left
     * @param progress changes whenever something has been finished
     */
    record Work(BooleanSupplier done, LongSupplier progress) {}

    private final ScriptThread thread;
    private final Seats seats;
    private final Departures departures;
    private final long limitMillis;
    private final List<Problem> losses = new CopyOnWriteArrayList<>();
    private final LongSupplier failedWrites;
    private long failedWritesBefore;
    private volatile long polls;

    Shutdown(ScriptThread thread, Seats seats, Departures departures, LongSupplier failedWrites, long limitMillis) {
        this.failedWrites = failedWrites;
        this.thread = thread;
        this.seats = seats;
        this.departures = departures;
        this.limitMillis = limitMillis;
    }

    /** Goes up while the node's thread is working on the shutdown. Any thread. */
    long heartbeat() {
        return polls;
    }

    /** What was not finished. Any thread. */
    List<Problem> losses() {
        return losses;
    }

    /** Lets handlers finish for {@code handlerMillis}, and hands the areas over. {@code dismiss} takes a step in getting rid of players. */
    CompletableFuture<@Nullable Void> empty(long handlerMillis, Runnable dismiss, Work handover) {
        int failedBefore = departures.failed();
        failedWritesBefore = failedWrites.getAsLong();
        dismiss.run();
        thread.realTime().after(handlerMillis, this::hurry);
        return until(
                        () -> {
                            dismiss.run();
                            return seats.size() == 0
                                    && thread.waiting() == 0
                                    && handover.done().getAsBoolean();
                        },
                        () -> seats.size() + handover.progress().getAsLong(),
                        limitMillis * 3 / 4)
                .thenAccept(_ -> {
                    int unfinished = seats.size() + departures.failed() - failedBefore;
                    if (unfinished > 0) {
                        lose("disconnect did not finish for " + unfinished + (unfinished == 1 ? " player" : " players")
                                + ", so what it saves may be lost");
                    }
                });
    }

    /** Waits for {@code stop}, and until what was written and sent has arrived. */
    CompletableFuture<@Nullable Void> stop(CompletableFuture<@Nullable Void> hooks, Work saves, long stallMillis) {
        return until(() -> hooks.isDone() && saves.done().getAsBoolean(), saves.progress(), stallMillis)
                .thenAccept(finished -> {
                    long failed = failedWrites.getAsLong() - failedWritesBefore;
                    if (failed > 0) {
                        lose(failed + (failed == 1 ? " write" : " writes")
                                + " of Host.storage failed during the shutdown");
                    }
                    if (!finished && hooks.isDone()) {
                        lose("some writes were not confirmed within timeouts.shutdown_ms, and may be lost");
                    }
                    thread.giveUp(
                            binding -> binding.signature().section() == Section.ON,
                            "the shutdown took over " + limitMillis + " ms (timeouts.shutdown_ms)");
                });
    }

    void lose(String what) {
        losses.add(new Problem(Origin.NONE, what));
    }

    /** Gives true once the condition holds, or false once the progress has stood still for so long. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes it.
    private CompletableFuture<Boolean> until(BooleanSupplier condition, LongSupplier progress, long stallMillis) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        long[] last = {progress.getAsLong(), thread.clock().nanos()};
        Cancellable poll = thread.realTime().every(POLL_MILLIS, () -> {
            polls++;
            long now = thread.clock().nanos();
            if (condition.getAsBoolean()) {
                done.complete(true);
            } else if (progress.getAsLong() != last[0] || !departures.isIdle()) {
                last[0] = progress.getAsLong();
                last[1] = now;
            } else if (TimeUnit.NANOSECONDS.toMillis(now - last[1]) >= stallMillis) {
                done.complete(false);
            }
        });
        return done.whenComplete((_, _) -> poll.cancel());
    }

    private void hurry() {
        seats.players().forEach(player -> player.dropWaitingCalls(REASON));
        thread.giveUp(
                binding -> binding.signature().section() != Section.ON
                        || binding.signature()
                                .name()
                                .equals(Hook.CONNECT.signature().name()),
                REASON);
    }
}
