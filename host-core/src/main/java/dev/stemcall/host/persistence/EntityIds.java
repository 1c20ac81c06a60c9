package dev.stemcall.host.persistence;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Ids for saved entities, in blocks from the database's counter. Belongs to the node's thread. */
final class EntityIds {
    /** Above the ids that nodes count up, and below those of areas. */
    private static final long BASE = 1L << 51;

    private static final int BLOCK = 1 << 20;

    private final CommitQueue queue;
    private final ScriptThread thread;
    private long next;
    private long end;
    private @Nullable CompletableFuture<Long> spare;

    EntityIds(CommitQueue queue, ScriptThread thread) {
        this.queue = queue;
        this.thread = thread;
    }

    /** False for an entity that was spawned before its kind was saved. */
    static boolean isSaved(long id) {
        return id > BASE;
    }

    /** Completes, on any thread, once enough ids are reserved. */
    CompletableFuture<?> prepare() {
        if (end - next > BLOCK / 2) {
            return CompletableFuture.completedFuture(null);
        } else if (spare == null || spare.isCompletedExceptionally()) {
            spare = thread.trackWork(queue.database().reserveIds(BLOCK));
        }
        return spare;
    }

    long next() {
        var _ = prepare();
        if (spare != null && spare.state() == Future.State.SUCCESS) {
            next = spare.resultNow();
            end = next + BLOCK;
            spare = null;
        }
        if (next == end) {
            throw new Failure(
                    Code.UNAVAILABLE, "this node has no id for a saved entity, and can't reach the database for more");
        }
        return BASE + next++;
    }
}
