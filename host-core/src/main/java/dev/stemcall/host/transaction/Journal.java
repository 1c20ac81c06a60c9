package dev.stemcall.host.transaction;

import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The changes and effects of the step that is running, in order. Changes are made at once, so that the script reads its own
 * writes, and nothing outside the step learns of them before {@link #commit}. Belongs to the node's thread.
 */
public final class Journal {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final int NONE = Integer.MAX_VALUE;
    private static final int PREFETCH_BATCH = 32;

    private enum State {
        IDLE,
        OPEN,
        ENDING
    }

    private final ArrayList<Effect> effects = new ArrayList<>();
    private final OutputGate gate = new OutputGate();
    private State state = State.IDLE;
    private int firstRevocation = NONE;
    private long epoch = 1;
    private long ticket;
    private long baseTicket;

    @SuppressWarnings("UnusedVariable") // See ValueChange.prefetch.
    private int prefetched;

    /** The ticket of the latest operation that left the node. Later ones follow it, so storage keeps its order. */
    private long operationTicket;

    public void begin() {
        state = State.OPEN;
    }

    public boolean isOpen() {
        return state == State.OPEN;
    }

    /** Whether no step is running or ending, so that script code may be entered. */
    public boolean isIdle() {
        return state == State.IDLE;
    }

    /** Adds to the step. Outside a step, the effect is a step of its own. */
    public void record(Effect effect) {
        effects.add(effect);
        if (state == State.IDLE) {
            commit();
        }
    }

    /** Runs a task if the step commits. */
    public void onCommit(Runnable task) {
        record(Effect.of(task, () -> {}));
    }

    /** Runs a task if the step commits, after all of the step's other effects. */
    public void afterCommit(Runnable task) {
        onCommit(() -> onCommit(task));
    }

    /** Runs a task if the step is undone. */
    public void onRollback(Runnable task) {
        if (isOpen()) {
            effects.add(Effect.of(() -> {}, task));
        }
    }

    /**
     * Notes that the next effect takes some client's sight of something away. That client may be sent what the step wrote
     * before this point, and nothing that it writes later.
     */
    public void markRevocation() {
        if (isOpen()) {
            firstRevocation = Math.min(firstRevocation, effects.size());
            epoch++;
        }
    }

    /** While this stays the same, a value that has been recorded once need not be recorded again. */
    public long epoch() {
        return isOpen() ? epoch : ++epoch;
    }

    public OutputGate gate() {
        return gate;
    }

    /** Makes all output of this step wait for a ticket of the {@link #gate}. */
    public void holdOutput(long until) {
        if (state != State.IDLE && until > ticket) {
            ticket = until;
        }
    }

    /** Runs a task between steps, whose output waits as that of a step did. For telling of the step's failure. */
    public void withHold(long until, Runnable task) {
        long before = baseTicket;
        baseTicket = Math.max(before, until);
        ticket = Math.max(ticket, baseTicket);
        try {
            task.run();
        } finally {
            baseTicket = before;
            ticket = isIdle() ? before : ticket;
        }
    }

    /** For a task that has to wait: whenever it runs, its output waits for what this step's does. */
    public Runnable carryingHold(Runnable task) {
        long until = ticket;
        return until == 0 ? task : () -> withHold(until, task);
    }

    /** What the output of the step that is ending waits for; 0 between steps. */
    public long ticket() {
        return ticket;
    }

    /** Starts an operation outside the node, such as a storage write or a fetch, once the step's output may leave. */
    public <T extends @Nullable Object> CompletableFuture<T> start(Supplier<CompletableFuture<T>> operation) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable begin = () -> {
            operationTicket = Math.max(operationTicket, ticket);
            gate.whenOpen(operationTicket, () -> forward(operation, result));
        };
        record(Effect.of(begin, () -> result.completeExceptionally(new StepUndone())));
        return result;
    }

    /** A future that fails if the step is undone. Otherwise {@code settle} gets it at the commit, and completes it in time. */
    public <T extends @Nullable Object> CompletableFuture<T> promise(Consumer<CompletableFuture<T>> settle) {
        CompletableFuture<T> result = new CompletableFuture<>();
        record(Effect.of(() -> settle.accept(result), () -> result.completeExceptionally(new StepUndone())));
        return result;
    }

    private static <T extends @Nullable Object> void forward(
            Supplier<CompletableFuture<T>> operation, CompletableFuture<T> result) {
        try {
            var _ = operation.get().whenComplete((value, error) -> {
                var _ = error == null ? result.complete(value) : result.completeExceptionally(error);
            });
        } catch (RuntimeException refused) {
            result.completeExceptionally(refused);
        }
    }

    /**
     * Ends the step, and publishes what it did. Writes go first, so that a send finds all of them. Those after a revocation
     * are the exception: they are taken back, and made again in their turn.
     */
    public void commit() {
        if (state == State.ENDING) {
            return;
        }
        state = State.ENDING;
        int count = effects.size();
        int inOrderFrom = Math.min(firstRevocation, count);
        for (int i = count - 1; i >= inOrderFrom; i--) {
            if (effects.get(i) instanceof ValueChange write) {
                write.swap();
            }
        }
        for (int i = 0; i < inOrderFrom; i++) {
            if (i % PREFETCH_BATCH == 0 && inOrderFrom - i >= PREFETCH_BATCH) {
                prefetch(i);
            }
            if (effects.get(i) instanceof ValueChange write) {
                publish(write);
            }
        }
        for (int i = 0; i < count; i++) {
            Effect effect = effects.get(i);
            if (!(effect instanceof ValueChange write)) {
                publish(effect);
            } else if (i >= inOrderFrom) {
                write.swap();
                publish(write);
            }
        }
        finish(count);
    }

    /** In a loop as short as this, the CPU fetches several objects at once. Committing would wait for each in turn. */
    private void prefetch(int from) {
        int sum = 0;
        for (int i = from; i < from + PREFETCH_BATCH; i++) {
            sum += effects.get(i) instanceof ValueChange write ? write.prefetch() : 0;
        }
        prefetched = sum;
    }

    /** Ends the step, and takes back what it did. */
    public void rollback() {
        if (state == State.ENDING) {
            return;
        }
        state = State.ENDING;
        int count = effects.size();
        for (int i = count - 1; i >= 0; i--) {
            try {
                effects.get(i).undo();
            } catch (RuntimeException fault) {
                LOG.error("Internal error while undoing a step", fault);
            }
        }
        finish(count);
    }

    /** Publishes what was recorded while the step was ending. */
    private void finish(int from) {
        for (int i = from; i < effects.size(); i++) {
            publish(effects.get(i));
        }
        boolean huge = effects.size() > 1 << 16;
        effects.clear();
        if (huge) {
            effects.trimToSize();
        }
        firstRevocation = NONE;
        ticket = baseTicket;
        epoch++;
        state = State.IDLE;
    }

    private static void publish(Effect effect) {
        try {
            effect.commit();
        } catch (RuntimeException | StackOverflowError fault) {
            LOG.error("Internal error while committing a step", fault);
        }
    }
}
