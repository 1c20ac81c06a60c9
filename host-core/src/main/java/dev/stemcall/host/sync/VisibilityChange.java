package dev.stemcall.host.sync;

import dev.stemcall.host.transaction.ValueChange;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An assignment of {@code visibleTo}. It hides the entity from the start of its step, so that one which is spawned and then hidden
 * is never shown. It shows the entity only from its own place in the step.
 */
final class VisibilityChange implements ValueChange {
    private final EntityReplica entity;
    private final @Nullable Set<Long> before;
    private final Runnable onCommit;
    private @Nullable Set<Long> after;
    private boolean takenBack;

    VisibilityChange(EntityReplica entity, @Nullable Set<Long> before, Runnable onCommit) {
        this.entity = entity;
        this.before = before;
        this.onCommit = onCommit;
    }

    @Override
    public void swap() {
        takenBack = !takenBack;
        if (takenBack) {
            after = entity.visibleTo;
            entity.visibleTo = both(before, after);
        } else {
            entity.visibleTo = after;
        }
    }

    private static @Nullable Set<Long> both(@Nullable Set<Long> one, @Nullable Set<Long> other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return one.stream().filter(other::contains).collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public void undo() {
        entity.visibleTo = before;
    }

    /** Between two syncs, the entity may have been hidden, edited and shown again. */
    @Override
    public void commit() {
        entity.properties.forgetPatches();
        onCommit.run();
    }
}
