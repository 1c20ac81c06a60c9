package dev.stemcall.host.world;

import dev.stemcall.host.transaction.Journal;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets players into areas and out of them, at an area's home and in copies. Belongs to the node's thread. */
public final class Memberships {
    private final Publisher out;
    private final Journal journal;
    private final Consumer<AreaHandle> onChange;

    /** {@code onChange} hears, at the commit, of each area at home here whose members have changed. */
    Memberships(Publisher out, Consumer<AreaHandle> onChange) {
        this.out = out;
        this.journal = out.journal;
        this.onChange = onChange;
    }

    /** Acts at once where it can. */
    public CompletableFuture<@Nullable Void> add(AreaHandle area, PlayerState player) {
        area.world.open(area);
        return once(area, area::whenReady, done -> {
            if (!area.exists()) {
                done.completeExceptionally(area.whyGone());
            } else if (!area.isLocal()) {
                journal.onCommit(() -> out.homes().add(area, player, done));
            } else {
                if (!player.isDeparting() && admit(area, player)) {
                    journal.onCommit(() -> out.events.entered(area, player));
                }
                journal.onCommit(() -> out.peers.afterToldOf(player, () -> done.complete(null)));
            }
        });
    }

    /** With {@code afterHooks}, the future waits for {@code leaveArea}. */
    public CompletableFuture<@Nullable Void> remove(AreaHandle area, PlayerState player, boolean afterHooks) {
        return once(area, area::whenSettled, done -> {
            Runnable finish = () -> out.peers.afterToldOf(player, () -> done.complete(null));
            if (area.exists() && !area.isLocal()) {
                journal.onCommit(() -> out.homes().remove(area, player, afterHooks, done));
            } else if (!dismiss(area, player)) {
                journal.onCommit(() -> done.complete(null));
            } else if (afterHooks) {
                journal.onCommit(() -> out.events.left(area, player, finish));
            } else {
                journal.onCommit(() -> {
                    out.events.left(area, player, () -> {});
                    finish.run();
                });
            }
        });
    }

    /** Takes an action in this step if the area is ready, and else after the commit, once it is. The action ends the future. */
    private CompletableFuture<@Nullable Void> once(
            AreaHandle area, Consumer<Runnable> wait, Consumer<CompletableFuture<@Nullable Void>> action) {
        if (!area.isReady()) {
            return journal.promise(done -> wait.accept(() -> action.accept(done)));
        }
        CompletableFuture<@Nullable Void> done = journal.promise(_ -> {});
        action.accept(done);
        return done;
    }

    /** Makes the player a member, with no hooks, and returns whether it wasn't one. */
    public boolean admit(AreaHandle area, PlayerState player) {
        if (!player.exists() || !player.areas.add(area)) {
            return false;
        }
        AreaContents contents = area.contents;
        if (contents != null) {
            contents.members.add(player);
            contents.touch(player);
        }
        journal.onCommit(() -> {
            out.replicator.join(area.replica(), player.replica(), false);
            out.peers.joined(area, player);
            onChange.accept(area);
        });
        return true;
    }

    /** Lets a member go, with no hooks, and returns whether it was one. */
    public boolean dismiss(AreaHandle area, PlayerState player) {
        if (!player.areas.contains(area)) {
            return false;
        }
        journal.markRevocation();
        player.areas.remove(area);
        AreaContents contents = area.contents;
        if (contents != null) {
            contents.members.remove(player);
            contents.touch(player);
        }
        journal.onCommit(() -> {
            out.replicator.leave(area.replica(), player.replica());
            out.peers.left(area, player);
            onChange.accept(area);
        });
        return true;
    }
}
