package dev.stemcall.host.realtime;

import dev.stemcall.host.sync.PlayerReplica;
import dev.stemcall.host.sync.Replica;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.transaction.Journal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the news that a player's inputs have been dealt with until the values that they caused have been published. It
 * waits for the sync that is due anyway, so inputs don't defeat {@code SyncEvery}. Belongs to the node's thread.
 */
public final class Confirmations {
    /** One player's inputs since its last confirmation. They are confirmed together, since one sync covers them all. */
    private static final class Batch {
        final Set<Replica> changed = new LinkedHashSet<>(4);
        final Set<Runnable> tasks = new LinkedHashSet<>(2);

        /** What the first of them was addressed to. */
        @Nullable
        Replica target;

        long ticket;

        boolean isDue() {
            if (target != null && target.hasPendingChanges()) {
                return false;
            }
            for (Replica replica : changed) {
                if (!replica.hasPendingChanges()) {
                    return true;
                }
            }
            return changed.isEmpty();
        }
    }

    private final Map<PlayerReplica, Batch> batches = new LinkedHashMap<>();
    private final Replicator replicator;
    private final Journal journal;
    private final Runnable requestFlush;

    /** {@code requestFlush} must lead to {@link #endTurn}. */
    public Confirmations(Replicator replicator, Journal journal, Runnable requestFlush) {
        this.replicator = replicator;
        this.journal = journal;
        this.requestFlush = requestFlush;
    }

    /**
     * Runs a task once the changes of the running step, if any, and of the player's earlier inputs have been published. A
     * task that is waiting already runs only once. It must not call this method.
     */
    public void afterChanges(PlayerReplica player, @Nullable Replica target, Runnable task) {
        Batch batch = batches.computeIfAbsent(player, _ -> new Batch());
        batch.target = batch.target == null ? target : batch.target;
        batch.tasks.add(task);
        if (journal.isOpen()) {
            replicator.collectChanges(batch.changed);
            journal.onRollback(() -> replicator.collectChanges(null));
            journal.afterCommit(() -> {
                replicator.collectChanges(null);
                batch.ticket = Math.max(batch.ticket, journal.ticket());
            });
        }
        requestFlush.run();
    }

    /** Call it right after the replicator's own. */
    public void endTurn() {
        if (!batches.isEmpty()) {
            batches.values().removeIf(this::finishIfDue);
        }
    }

    /** Stops waiting for a player's sync. */
    public void finish(PlayerReplica player) {
        Batch batch = batches.remove(player);
        if (batch != null) {
            finish(batch);
        }
    }

    private boolean finishIfDue(Batch batch) {
        boolean due = batch.isDue();
        if (due) {
            finish(batch);
        }
        return due;
    }

    private void finish(Batch batch) {
        batch.changed.forEach(replicator::publish);
        journal.withHold(batch.ticket, () -> batch.tasks.forEach(Runnable::run));
    }
}
