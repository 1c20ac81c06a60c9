package dev.stemcall.host.cluster;

import dev.stemcall.host.storage.Leases;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Ids for players and entities that no node has given before. The leases' counter, which never repeats, hands out blocks:
 * the node's own id is its first. Belongs to the node's thread.
 */
public final class IdAllocator {
    private static final long BLOCK_SIZE = 1L << 28;

    private final Leases leases;
    private final NodeMessenger messenger;
    private @Nullable CompletableFuture<Long> nextBlock;
    private long block;
    private long used;

    public IdAllocator(Leases leases, NodeMessenger messenger) {
        this.leases = leases;
        this.messenger = messenger;
    }

    /** Each is greater than this node's last. */
    public long next() {
        if (block == 0) {
            block = messenger.self();
        } else if (used > BLOCK_SIZE / 2 && (nextBlock == null || nextBlock.isCompletedExceptionally())) {
            nextBlock = leases.join(Duration.ZERO);
        } else if (nextBlock != null && nextBlock.state() == Future.State.SUCCESS) {
            block = nextBlock.resultNow();
            nextBlock = null;
            used = 0;
        }
        if (used == BLOCK_SIZE) {
            throw new Failure(Code.UNAVAILABLE, "this node is out of ids, and can't reach the database for more");
        }
        return (block - 1) * BLOCK_SIZE + ++used;
    }
}
