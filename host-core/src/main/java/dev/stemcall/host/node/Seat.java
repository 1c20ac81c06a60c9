package dev.stemcall.host.node;

import dev.stemcall.host.accounts.AccountTask;
import dev.stemcall.host.world.PlayerState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One account on this node: who has it, and who waits for it. */
final class Seat {
    final String account;

    /** Null while an offline player is loaded for tasks. */
    @Nullable
    Login login;

    /** From when it is loaded until it is unloaded, which may be after it has left the world. */
    @Nullable
    PlayerState player;

    /** Null unless the player is in the world. */
    @Nullable
    PlayerLifecycle lifecycle;

    /** A newer login, which waits for the player to have left. */
    @Nullable
    Login next;

    /** Other nodes that wait for the account. */
    final List<Runnable> evictors = new ArrayList<>(0);

    final ArrayDeque<AccountTask> tasks = new ArrayDeque<>(0);
    int runningTasks;

    /** Its player is on its way to this node. */
    boolean expected;

    /** Whether this node may hold the account's lease. */
    boolean leased;

    /** Goes up when the seat is put to another use, so that an answer to an earlier question is ignored. */
    int generation;

    Seat(String account) {
        this.account = account;
    }

    /** Whether somebody waits for the player to be unloaded. */
    boolean isWanted() {
        return next != null || !evictors.isEmpty();
    }

    void failTasks(Consumer<AccountTask> how) {
        List<AccountTask> failed = List.copyOf(tasks);
        tasks.clear();
        failed.forEach(how);
    }
}
