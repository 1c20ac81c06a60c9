package dev.stemcall.host.world;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.transaction.Journal;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets players into areas and out of them, at an area's home and in copies. Belongs to the node's thread. */
public final class Memberships {
    private final Publisher out;
    private final Journal journal;
    private final Consumer<AreaHandle> onChange;

    /** {@code onChange} is called, at the commit, for each area at home here whose members have changed. */
    Memberships(Publisher out, Consumer<AreaHandle> onChange) {
        this.out = out;
        this.journal = out.journal;
        this.onChange = onChange;
    }

    /** Adds all or none. It acts at once where it can. */
    public CompletableFuture<@Nullable Void> add(AreaHandle area, List<PlayerState> players, boolean spectators) {
        area.world.open(area);
        return once(area, area::whenReady, done -> {
            List<PlayerState> present =
                    players.stream().filter(player -> !player.isDeparting()).toList();
            if (!area.exists()) {
                done.completeExceptionally(area.whyGone());
            } else if (!area.isLocal()) {
                journal.onCommit(() -> out.homes().add(area, present, spectators, done));
            } else if (!spectators && !hasRoom(area, present)) {
                done.completeExceptionally(new Refusal("The area is full."));
            } else {
                present.forEach(player -> enter(area, player, spectators));
                journal.onCommit(() -> out.peers.afterToldOf(area, present, () -> done.complete(null)));
            }
        });
    }

    private static boolean hasRoom(AreaHandle area, List<PlayerState> players) {
        int capacity = area.declaration().capacity();
        return capacity == 0
                || Objects.requireNonNull(area.contents).seats.size()
                                + players.stream()
                                        .filter(player -> !player.isSeatedIn(area))
                                        .count()
                        <= capacity;
    }

    private void enter(AreaHandle area, PlayerState player, boolean spectator) {
        if (player.areas.contains(area) && player.watched.contains(area) != spectator) {
            expel(area, player, () -> {});
        }
        if (!admit(area, player, spectator) || spectator) {
            return;
        } else if (area.declaration().primary()) {
            journal.onCommit(() -> out.events.seated(area, player));
        } else {
            arrive(area, player);
        }
    }

    /** Lists a player who has a seat among the area's players, and runs {@code enterArea}, unless that has been done. */
    public void arrive(AreaHandle area, PlayerState player) {
        if (list(area, player)) {
            journal.onCommit(() -> out.events.entered(area, player));
        }
    }

    private static boolean list(AreaHandle area, PlayerState player) {
        AreaContents contents = Objects.requireNonNull(area.contents);
        contents.touch(player);
        return contents.members.add(player);
    }

    /** Takes over a member from the area's earlier home, with no hooks. */
    public void inherit(AreaHandle area, PlayerState player, boolean spectator, boolean listed) {
        if (!player.exists()) {
            return;
        } else if (!admit(area, player, spectator)) {
            seat(area, player, spectator);
        }
        boolean primary = area.declaration().primary();
        if (!spectator && (!primary || (listed && player.isLocal()))) {
            list(area, player);
        } else if (!spectator) {
            out.events.seated(area, player);
        }
    }

    /** Lets a member go, with {@code leaveArea} if it had entered. {@code done} runs after the hooks, if the step commits. */
    void expel(AreaHandle area, PlayerState player, Runnable done) {
        boolean entered = area.contents != null && area.contents.members.contains(player);
        dismiss(area, player);
        journal.onCommit(entered ? () -> out.events.left(area, player, done) : done);
    }

    /** With {@code afterHooks}, the future waits for {@code leaveArea}. */
    public CompletableFuture<@Nullable Void> remove(AreaHandle area, PlayerState player, boolean afterHooks) {
        return once(area, area::whenSettled, done -> {
            Runnable finish = () -> out.peers.afterToldOf(player, () -> done.complete(null));
            if (area.exists() && !area.isLocal()) {
                journal.onCommit(() -> out.homes().remove(area, player, afterHooks, done));
            } else if (!player.areas.contains(area)) {
                journal.onCommit(() -> done.complete(null));
            } else if (afterHooks) {
                expel(area, player, finish);
            } else {
                expel(area, player, () -> {});
                journal.onCommit(finish);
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
    public boolean admit(AreaHandle area, PlayerState player, boolean spectator) {
        if (!player.exists() || !player.areas.add(area)) {
            return false;
        } else if (spectator) {
            player.watched.add(area);
        }
        seat(area, player, spectator);
        journal.onCommit(() -> {
            out.replicator.join(area.replica(), player.replica(), spectator);
            out.peers.joined(area, player);
            onChange.accept(area);
        });
        return true;
    }

    private static void seat(AreaHandle area, PlayerState player, boolean spectator) {
        if (area.contents != null) {
            (spectator ? area.contents.spectators : area.contents.seats).add(player);
        }
    }

    /** Lets a member go, with no hooks, and returns whether it was one. */
    public boolean dismiss(AreaHandle area, PlayerState player) {
        if (!player.areas.contains(area)) {
            return false;
        }
        journal.markRevocation();
        player.areas.remove(area);
        player.watched.remove(area);
        AreaContents contents = area.contents;
        if (contents != null) {
            contents.seats.remove(player);
            contents.spectators.remove(player);
            contents.members.remove(player);
            contents.touch(player);
        }
        journal.onCommit(() -> {
            out.replicator.leave(area.replica(), player.replica());
            out.peers.left(area, player);
            if (!area.isLocating()) {
                player.onLoosened.run();
            }
            onChange.accept(area);
        });
        return true;
    }
}
