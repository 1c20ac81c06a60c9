package dev.stemcall.host.transaction;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.TreeSet;

/**
 * Orders what output has to wait for, such as a commit to disk. Output is marked with a ticket, and may leave once that
 * ticket and all earlier ones are released. Ticket 0 is always open. Belongs to the node's thread.
 */
public final class OutputGate {
    private record Waiter(long ticket, long order, Runnable task) {}

    private final TreeSet<Long> closed = new TreeSet<>();
    private final PriorityQueue<Waiter> waiters =
            new PriorityQueue<>(Comparator.comparingLong(Waiter::ticket).thenComparingLong(Waiter::order));
    private long lastTicket;
    private long openUpTo;
    private long lastOrder;

    public long newTicket() {
        closed.add(++lastTicket);
        return lastTicket;
    }

    /** The ticket that is open once everything that is awaited now has happened. */
    public long lastTicket() {
        return lastTicket;
    }

    public boolean isOpen(long ticket) {
        return ticket <= openUpTo;
    }

    /** Runs a task now, or when the ticket opens. */
    public void whenOpen(long ticket, Runnable task) {
        if (isOpen(ticket)) {
            task.run();
        } else {
            waiters.add(new Waiter(ticket, ++lastOrder, task));
        }
    }

    /** Not during a step. Releasing a ticket again does nothing. */
    public void release(long ticket) {
        closed.remove(ticket);
        openUpTo = closed.isEmpty() ? lastTicket : closed.first() - 1;
        while (!waiters.isEmpty() && isOpen(waiters.element().ticket())) {
            waiters.remove().task().run();
        }
    }
}
