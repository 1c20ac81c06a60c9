package dev.stemcall.client.internal;

import dev.stemcall.client.RequestTimeout;
import dev.stemcall.contract.model.Call;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The open requests and pings, each of which settles exactly once. Guarded by the connection's lock. */
final class PendingRequests {
    /**
     * Something that waits for the host.
     *
     * @param call null for a ping
     * @param outcome completed under the lock, so nothing of the user's may depend on it directly
     */
    record Open(int ticket, @Nullable Call call, CompletableFuture<@Nullable Object> outcome) {}

    private final Map<Integer, Open> open = new LinkedHashMap<>();
    private final Codec codec;
    private int last;

    PendingRequests(Codec codec) {
        this.codec = codec;
    }

    int next() {
        do {
            last++;
        } while (last == 0 || open.containsKey(last));
        return last;
    }

    void add(Open request) {
        open.put(request.ticket(), request);
    }

    /** Ignores a ticket that is unknown or has settled, as {@link #fail} does. */
    void answer(int ticket, WireReader body) {
        Open request = open.remove(ticket);
        if (request != null) {
            Call call = request.call();
            try {
                request.outcome().complete(codec.readValue(call == null ? null : call.result(), body));
            } catch (Failure broken) {
                request.outcome().completeExceptionally(broken.in("the answer"));
            }
        }
    }

    void fail(int ticket, Failure why) {
        Open request = open.remove(ticket);
        if (request != null) {
            request.outcome()
                    .completeExceptionally(why.code() == Code.TIMEOUT ? new RequestTimeout(why.reason()) : why);
        }
    }

    /** Times a request out. One that never left the client is withdrawn, so the caller may safely send it again. */
    void expire(int ticket, long waitedMillis, OutboundFrames outbox) {
        Open request = open.get(ticket);
        if (request == null) {
            return;
        }
        Call call = request.call();
        String name = call == null ? "a ping" : call.name();
        fail(
                ticket,
                call != null && outbox.withdraw(ticket)
                        ? new Failure(Code.UNAVAILABLE, name + " could not be sent within " + waitedMillis + " ms")
                        : new RequestTimeout(name + " got no answer within " + waitedMillis + " ms"));
    }

    List<Integer> pings() {
        return open.values().stream()
                .filter(each -> each.call() == null)
                .map(Open::ticket)
                .toList();
    }

    /** Whatever ended the connection, nobody knows whether these ran, which is what Timeout means. */
    void abandon(Failure end) {
        Failure unknown = new RequestTimeout("the connection ended before the answer came (" + end.getMessage() + ")");
        List.copyOf(open.keySet()).forEach(ticket -> fail(ticket, unknown));
    }
}
