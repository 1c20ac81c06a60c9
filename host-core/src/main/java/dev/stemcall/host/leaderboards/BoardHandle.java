package dev.stemcall.host.leaderboards;

import dev.stemcall.host.api.Leaderboard;
import dev.stemcall.host.api.LeaderboardEntry;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.Write;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A leaderboard as scripts see it. Its period is worked out at each use. Belongs to the node's thread. */
record BoardHandle(NodeLeaderboards scores, String name, String division, Supplier<Period> period)
        implements Leaderboard {
    private static final int MAX_ENTRIES = 1000;
    private static final int MAX_DATA_BYTES = 4096;

    @Override
    public Instant periodStart() {
        return Instant.ofEpochMilli(period.get().startMillis());
    }

    @Override
    public Leaderboard previous() {
        return new BoardHandle(scores, name, division, () -> {
            Period later = period.get();
            if (later.number() == 0) {
                throw new IllegalStateException(
                        "the leaderboard " + name + " has no Reset, so it has no previous period");
            }
            return later.previous();
        });
    }

    private Leaderboards.Board board() {
        return new Leaderboards.Board(name, division, period.get().number());
    }

    @Override
    public void submit(String account, double score, @Nullable Object data) {
        long current = scores.current(name).number();
        Leaderboards.Board board = board();
        byte[] encoded = StoredValues.encode(data);
        int bytes = encoded == null ? 0 : encoded.length;
        if (board.period() < current) {
            throw new IllegalStateException(
                    "this period of the leaderboard " + name + " has ended, and takes no more scores");
        } else if (bytes > MAX_DATA_BYTES) {
            throw new IllegalArgumentException(
                    "a score's data has " + bytes + " bytes, and the limit is " + MAX_DATA_BYTES);
        }
        var rules = scores.declaration(name);
        Leaderboards.Operator operator =
                Leaderboards.Operator.valueOf(rules.operator().name());
        scores.write(
                new Write.SubmitScore(board, checked(account), score, encoded, operator, rules.lowest()),
                bytes + account.length());
    }

    @Override
    public void remove(String account) {
        scores.write(new Write.RemoveScore(board(), checked(account)), account.length());
    }

    @Override
    public CompletableFuture<List<LeaderboardEntry>> top(int count, int offset) {
        requireCount("count", count);
        if (offset < 0) {
            throw new IllegalArgumentException("offset can't be negative, and is " + offset);
        }
        return entries((database, board) -> database.top(board, count, offset));
    }

    @Override
    public CompletableFuture<@Nullable LeaderboardEntry> get(String account) {
        checked(account);
        return read((database, board) ->
                database.get(board, account).thenApply(found -> found == null ? null : entry(found)));
    }

    @Override
    public CompletableFuture<List<LeaderboardEntry>> around(String account, int count) {
        checked(account);
        requireCount("count", count);
        return entries((database, board) -> database.around(board, account, count));
    }

    @Override
    public CompletableFuture<List<LeaderboardEntry>> among(List<String> accounts) {
        requireCount("the number of accounts", accounts.size());
        List<String> distinct =
                accounts.stream().map(BoardHandle::checked).distinct().toList();
        return entries((database, board) -> database.among(board, distinct));
    }

    @Override
    public CompletableFuture<Integer> count() {
        return read((database, board) -> database.count(board).thenApply(Math::toIntExact));
    }

    private <T extends @Nullable Object> CompletableFuture<T> read(
            BiFunction<Leaderboards, Leaderboards.Board, CompletableFuture<T>> query) {
        Leaderboards.Board board = board();
        return scores.read(name, database -> query.apply(database, board));
    }

    private CompletableFuture<List<LeaderboardEntry>> entries(
            BiFunction<Leaderboards, Leaderboards.Board, CompletableFuture<List<Leaderboards.Entry>>> query) {
        return read(query.andThen(read ->
                read.thenApply(found -> found.stream().map(BoardHandle::entry).toList())));
    }

    private static LeaderboardEntry entry(Leaderboards.Entry stored) {
        return new LeaderboardEntry(
                Math.toIntExact(stored.rank()), stored.account(), stored.score(), StoredValues.decode(stored.data()));
    }

    private static String checked(String account) {
        if (account.isEmpty()) {
            throw new IllegalArgumentException("an account's name can't be empty");
        }
        return StorageLimits.name("an account's name", account);
    }

    private static void requireCount(String what, int count) {
        if (count < 0 || count > MAX_ENTRIES) {
            throw new IllegalArgumentException(what + " must be from 0 to " + MAX_ENTRIES + ", not " + count);
        }
    }
}
