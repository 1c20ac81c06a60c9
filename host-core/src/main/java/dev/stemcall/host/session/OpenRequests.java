package dev.stemcall.host.session;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The requests that one peer has yet to answer. Each is settled exactly once. Belongs to the node's thread. */
public final class OpenRequests {
    private record Open(ReplyCallback answer, Cancellable deadline) {}

    private final TimerQueue time;
    private final Map<Integer, Open> open = new LinkedHashMap<>();
    private int lastTicket;

    public OpenRequests(TimerQueue time) {
        this.time = time;
    }

    public int size() {
        return open.size();
    }

    /** A ticket that is neither 0 nor open. */
    public int nextTicket() {
        do {
            lastTicket++;
        } while (lastTicket == 0 || open.containsKey(lastTicket));
        return lastTicket;
    }

    /** With {@code Long.MAX_VALUE}, it never times out. */
    public void add(int ticket, long timeoutMillis, ReplyCallback answer) {
        Cancellable deadline = timeoutMillis == Long.MAX_VALUE
                ? () -> {}
                : time.after(timeoutMillis, () -> timeOut(ticket, timeoutMillis));
        open.put(ticket, new Open(answer, deadline));
    }

    private void timeOut(int ticket, long timeoutMillis) {
        Open late = open.remove(ticket);
        if (late != null) {
            late.answer().failed(new Failure(Code.TIMEOUT, "no answer came within " + timeoutMillis + " ms"));
        }
    }

    /** Closes a ticket, and returns who waits for it; null if it is late or unknown. */
    public @Nullable ReplyCallback take(int ticket) {
        Open taken = open.remove(ticket);
        if (taken == null) {
            return null;
        }
        taken.deadline().cancel();
        return taken.answer();
    }

    /** Passes an answer to the ticket's callback, unless it is late. */
    public ReplyCallback answering(int ticket) {
        return new ReplyCallback() {
            @Override
            public void replied(WireReader result) {
                Optional.ofNullable(take(ticket)).ifPresent(answer -> answer.replied(result));
            }

            @Override
            public void failed(Failure failure) {
                Optional.ofNullable(take(ticket)).ifPresent(answer -> answer.failed(failure));
            }
        };
    }

    public List<Integer> tickets() {
        return List.copyOf(open.keySet());
    }

    /** Like {@link #answering}, for a request that another node now waits for. The client has it, so it may have run. */
    public ReplyCallback forwarding(int ticket) {
        ReplyCallback answer = answering(ticket);
        return new ReplyCallback() {
            @Override
            public void replied(WireReader result) {
                answer.replied(result);
            }

            @Override
            public void failed(Failure failure) {
                answer.failed(
                        failure.code() == Code.UNAVAILABLE ? new Failure(Code.TIMEOUT, failure.reason()) : failure);
            }
        };
    }

    int lastTicket() {
        return lastTicket;
    }

    void continueFrom(int ticket) {
        lastTicket = ticket;
    }

    public void failAll(Failure failure) {
        for (int ticket : List.copyOf(open.keySet())) {
            ReplyCallback answer = take(ticket);
            if (answer != null) {
                answer.failed(failure);
            }
        }
    }
}
