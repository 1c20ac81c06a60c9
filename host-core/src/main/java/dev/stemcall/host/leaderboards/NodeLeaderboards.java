package dev.stemcall.host.leaderboards;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Leaderboard;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.storage.Futures;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.transaction.Journal;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node's leaderboards. Scores go into the step's commit, and reads follow them. Belongs to the node's thread. */
public final class NodeLeaderboards {
    private static final int MAX_DIVISION_CHARS = 128;

    private final CommitQueue queue;
    private final ScriptThread thread;

    /** By leaderboard, the latest commit that has scores of this node's. */
    private final Map<String, Long> tickets = new HashMap<>();

    private Map<String, Leaderboard> declared = Map.of();
    private long earliestMillis;

    public NodeLeaderboards(CommitQueue queue, ScriptThread thread) {
        this.queue = queue;
        this.thread = thread;
    }

    void adopt(Contract contract) {
        declared = contract.leaderboards().stream().collect(Collectors.toMap(Leaderboard::name, board -> board));
    }

    /** A handle that follows the current period. Any thread, so that top-level code may take one. */
    public dev.stemcall.host.api.Leaderboard board(Contract contract, String name, String division) {
        if (contract.leaderboards().stream().noneMatch(board -> board.name().equals(name))) {
            throw undeclared(name);
        } else if (division.length() > MAX_DIVISION_CHARS) {
            throw new IllegalArgumentException("a division is over " + MAX_DIVISION_CHARS + " characters");
        }
        return new BoardHandle(this, name, StorageLimits.name("a division", division), () -> current(name));
    }

    private static IllegalArgumentException undeclared(String name) {
        return new IllegalArgumentException(
                "no leaderboard is named " + name + "; declare it with ///@ Leaderboard " + name + " Best");
    }

    Leaderboard declaration(String name) {
        thread.requireCurrent();
        Leaderboard board = declared.get(name);
        if (board == null) {
            throw undeclared(name);
        }
        return board;
    }

    Period current(String name) {
        return Period.at(declaration(name).reset(), nowMillis());
    }

    long nowMillis() {
        return Math.max(earliestMillis, thread.dateMillis());
    }

    /** Another node's date has come this far. Periods that have ended there take no more scores here. */
    void catchUp(long epochMillis) {
        earliestMillis = Math.max(earliestMillis, epochMillis);
    }

    void write(Write.ScoreWrite write, int bytes) {
        String name = write.board().name();
        if (declaration(name).lazy()) {
            queue.addLazily(write, bytes);
        } else {
            queue.add(write, bytes);
        }
        tickets.put(name, thread.journal().gate().lastTicket());
    }

    /** Reads once this node's scores for the leaderboard are on disk, with those of the step that is running. */
    <T extends @Nullable Object> CompletableFuture<T> read(
            String name, Function<Leaderboards, CompletableFuture<T>> query) {
        Journal journal = thread.journal();
        return thread.trackWork(journal.promise(result -> journal.gate()
                .whenOpen(
                        tickets.getOrDefault(name, 0L),
                        () -> Futures.forward(query.apply(queue.database().leaderboards()), result))));
    }
}
