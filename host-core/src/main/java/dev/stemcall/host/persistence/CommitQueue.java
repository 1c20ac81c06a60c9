package dev.stemcall.host.persistence;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Takes a node's saves to the database in order, many steps in one commit. One commit is under way at a time, and the next
 * collects meanwhile. Each has a ticket of the {@link OutputGate}, for which the output of its steps waits. Belongs to the
 * node's thread.
 */
public final class CommitQueue {
    /** Has values that are encoded only when their commit begins, so that many changes cost one write. */
    interface Source {
        void collect(List<Write> into);
    }

    private static final Logger LOG = LoggerFactory.getLogger(CommitQueue.class);

    private static final long RETRY_MILLIS = 250;

    /** Values are bounded by the objects that have them. These bound the rest: durable calls and scores. */
    private static final int MAX_WRITES = 200_000;

    private static final long MAX_BYTES = 64 << 20;

    private final ScriptThread thread;
    private final Journal journal;
    private final String writer;
    private final long maxStallMillis;
    private final Consumer<String> onLost;
    private SavedState database;
    private Source source = _ -> {};
    private List<Write> writes = new ArrayList<>();
    private int addedWrites;
    private long addedBytes;

    /** Of the commit that is collecting; 0 if none is. */
    private long openTicket;

    private boolean sending;
    private boolean closed;
    private long sentNanos;
    private long sequence;
    private volatile long commits;
    private volatile long commitNanos;

    /** {@code onLost} is called if the database has lost commits. This node must then stop. */
    public CommitQueue(
            SavedState database,
            ScriptThread thread,
            RandomGenerator random,
            long maxStallMillis,
            Consumer<String> onLost) {
        this.maxStallMillis = maxStallMillis;
        this.database = database;
        this.thread = thread;
        this.journal = thread.journal();
        this.writer = new UUID(random.nextLong(), random.nextLong()).toString();
        this.onLost = onLost;
    }

    /** Switches to the view that is fenced by this node's lease, before the first commit. */
    public void use(SavedState fenced) {
        database = fenced;
    }

    /** For reading. To see this node's own steps, read {@link #whenCommitted}. */
    public SavedState database() {
        return database;
    }

    void collectFrom(Source values) {
        source = values;
    }

    /** Makes the step's output wait for the next commit, and gives its ticket. Throws if the database has been away too long. */
    long join() {
        if (journal.isOpen() && isStalled()) {
            throw new Failure(
                    Code.UNAVAILABLE,
                    "the database has not confirmed a save for storage.max_stall_ms, " + maxStallMillis
                            + " ms, so Persist properties can't be changed");
        }
        journal.holdOutput(open());
        if (journal.isOpen()) {
            thread.currentCallback().saving();
        }
        return openTicket;
    }

    /** Whether the database has been away so long that steps which save something fail. */
    public boolean isStalled() {
        return sending && thread.clock().nanos() - sentNanos > TimeUnit.MILLISECONDS.toNanos(maxStallMillis);
    }

    /** No further commit begins. Players who are dropped from now on have not had their hooks, and must not be saved. */
    public void close() {
        closed = true;
    }

    /** Makes sure that there is a next commit, and gives its ticket. Nothing waits for it. */
    long open() {
        if (openTicket == 0) {
            openTicket = journal.gate().newTicket();
            if (!sending) {
                thread.nextTurn(this::send);
            }
        }
        return openTicket;
    }

    /** Whether the step that is ending waits for the next commit. */
    boolean isJoined() {
        return openTicket != 0 && journal.ticket() >= openTicket;
    }

    /** Makes a write of about so many bytes part of the step. Throws Unavailable or RateLimited if it can't be. */
    public void add(Write write, int bytes) {
        requireRoom(bytes);
        join();
        journal.onCommit(() -> append(write));
    }

    /** Like {@link #add}, but the step's output doesn't wait for it. */
    public void addLazily(Write write, int bytes) {
        requireRoom(bytes);
        journal.onCommit(() -> append(write));
    }

    private void requireRoom(int bytes) {
        if (addedWrites >= MAX_WRITES || addedBytes + bytes > MAX_BYTES) {
            throw new Failure(
                    Code.RATE_LIMITED,
                    "over " + MAX_WRITES + " durable calls and scores, or " + MAX_BYTES
                            + " bytes of them, wait for the database");
        }
        open();
        addedWrites++;
        addedBytes += bytes;
    }

    /** Adds a write whose step has been committed. */
    void append(Write write) {
        open();
        writes.add(write);
    }

    /** Encodes values now, ahead of the writes that follow. */
    void append(Source values) {
        int before = writes.size();
        values.collect(writes);
        if (writes.size() > before) {
            open();
        }
    }

    /** Runs a task, between steps, once everything that steps have saved so far is on disk. */
    public void whenCommitted(Runnable task) {
        long ticket = journal.gate().lastTicket();
        if (journal.isIdle() && journal.gate().isOpen(ticket)) {
            task.run();
        } else {
            journal.gate().whenOpen(ticket, () -> thread.defer(task));
        }
    }

    public boolean isIdle() {
        return !sending && openTicket == 0;
    }

    /** How many commits have been confirmed. Any thread. */
    public long commits() {
        return commits;
    }

    /** How long they took in all. Any thread. */
    public long commitNanos() {
        return commitNanos;
    }

    private void send() {
        if (sending || openTicket == 0 || closed) {
            return;
        }
        source.collect(writes);
        List<Write> batch = writes;
        long ticket = openTicket;
        writes = new ArrayList<>();
        addedWrites = 0;
        addedBytes = 0;
        openTicket = 0;
        if (batch.isEmpty()) {
            journal.gate().release(ticket);
        } else {
            sending = true;
            sentNanos = thread.clock().nanos();
            attempt(++sequence, batch, ticket);
        }
    }

    /** The database applies each number once, so a commit whose outcome is unknown is simply sent again. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes them.
    private void attempt(long number, List<Write> batch, long ticket) {
        var _ = database.commit(writer, number, batch)
                .whenComplete((_, thrown) -> thread.submit(() -> {
                    Throwable error = thrown instanceof CompletionException ? thrown.getCause() : thrown;
                    if (error == null) {
                        sending = false;
                        commits++;
                        commitNanos += thread.clock().nanos() - sentNanos;
                        send();
                        journal.gate().release(ticket);
                    } else if (error instanceof Failure failure && failure.code() == Code.REFUSED) {
                        onLost.accept("the database has lost saves that it had confirmed: " + failure.reason());
                    } else {
                        thread.errors()
                                .log()
                                .log(
                                        LOG,
                                        Level.WARN,
                                        "A save failed",
                                        () -> "A save failed, and will be retried: " + error.getMessage());
                        thread.realTime().after(RETRY_MILLIS, () -> attempt(number, batch, ticket));
                    }
                }));
    }
}
