package dev.stemcall.client.internal;

import dev.stemcall.client.RequestTimeout;
import dev.stemcall.contract.model.Call;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests, times them out, and delivers their results to the caller. A null call is a ping, and
 * {@code frame} writes the request under a ticket. Safe for any thread.
 */
final class Requests {
    private final Options options;
    private final Connection connection;
    private final Session session;
    private final FrameWriter outgoing;
    private final PendingRequests tickets;
    private final CallbackQueue inbox;

    Requests(
            Options options,
            Connection connection,
            Session session,
            FrameWriter outgoing,
            PendingRequests tickets,
            CallbackQueue inbox) {
        this.options = options;
        this.connection = connection;
        this.session = session;
        this.outgoing = outgoing;
        this.tickets = tickets;
        this.inbox = inbox;
    }

    /** Sends, and gives the outcome its place among the callbacks before the lock lets a later frame in. */
    CompletableFuture<@Nullable Object> inOrder(@Nullable Call call, ObjIntConsumer<FrameWriter> frame) {
        CompletableFuture<@Nullable Object> ordered = new CompletableFuture<>();
        var unused = connection.locked(() -> open(call, frame)
                .whenComplete((value, error) -> inbox.add(
                        error == null ? () -> ordered.complete(value) : () -> ordered.completeExceptionally(error))));
        return ordered;
    }

    /** Sends, and takes the outcome straight from the reading thread, so that a callback may wait for it. */
    @Nullable
    Object await(@Nullable Call call, ObjIntConsumer<FrameWriter> frame) {
        CompletableFuture<@Nullable Object> outcome = connection.locked(() -> open(call, frame));
        try {
            try {
                return outcome.get();
            } finally {
                inbox.catchUp(defaultTimeoutMillis());
            }
        } catch (ExecutionException e) {
            throw failure(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RequestTimeout("the thread was interrupted while it waited for the answer");
        }
    }

    long defaultTimeoutMillis() {
        return connection.locked(() -> timeoutMillis(null));
    }

    static Failure failure(ExecutionException e) {
        return (Failure) Objects.requireNonNull(e.getCause());
    }

    /** Runs under the lock. The future is {@link PendingRequests.Open#outcome}. */
    private CompletableFuture<@Nullable Object> open(@Nullable Call call, ObjIntConsumer<FrameWriter> frame) {
        int ticket = tickets.next();
        try {
            frame.accept(outgoing, ticket);
        } catch (Failure unavailable) {
            return CompletableFuture.failedFuture(unavailable);
        }
        CompletableFuture<@Nullable Object> outcome = new CompletableFuture<>();
        tickets.add(new PendingRequests.Open(ticket, call, outcome));
        long millis = timeoutMillis(call);
        Runnable expire = () -> tickets.expire(ticket, millis, session.outbox());
        Future<?> timer = Timers.after((double) millis, () -> connection.change(expire));
        var unused = outcome.whenComplete((value, error) -> timer.cancel(false));
        return outcome;
    }

    private long timeoutMillis(@Nullable Call call) {
        if (call != null && call.options().timeoutMillis() > 0) {
            return call.options().timeoutMillis();
        }
        Duration own = options.requestTimeout();
        return own != null ? own.toMillis() : session.welcome().requestMillis();
    }
}
