package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Leaderboards.Period;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** {@link Leaderboards} in a SQL database. A board's topic is its name. */
final class SqlLeaderboards implements Leaderboards {
    /** A topic that every change of a score has too. */
    static final String ANY_BOARD = "any board";

    private static final String SCORES_OF = """
            SELECT name, division, period, score, data
            FROM stemcall_scores JOIN stemcall_boards ON id = board WHERE account = ?""";
    private static final String PERIODS = """
            SELECT period, max(ended) FROM (
                SELECT period, 0 AS ended FROM stemcall_boards WHERE name = ? AND period >= ?
                UNION ALL SELECT period, 1 FROM stemcall_ended_periods WHERE name = ? AND period >= ?
            ) AS periods GROUP BY period ORDER BY period""";
    private static final String DIVISIONS =
            "SELECT division FROM stemcall_boards WHERE name = ? AND period = ? AND division >= ? ORDER BY division LIMIT ?";

    private interface Query<T> {
        T run(BoardRow board, RankTree tree) throws SQLException;
    }

    private final ConnectionScheduler scheduler;

    SqlLeaderboards(ConnectionScheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public CompletableFuture<List<Entry>> top(Board board, int count, long offset) {
        return query(board, List.of(), (row, tree) -> range(row, tree, offset, count));
    }

    @Override
    public CompletableFuture<List<Entry>> among(Board board, List<String> accounts) {
        return query(board, List.of(), (row, tree) -> entries(row, tree, accounts));
    }

    @Override
    public CompletableFuture<List<Entry>> around(Board board, String account, int count) {
        return query(board, List.of(), (row, tree) -> {
            List<Entry> own = entries(row, tree, List.of(account));
            return own.isEmpty()
                    ? own
                    : range(row, tree, Leaderboards.offsetAround(own.getFirst().rank(), count, tree.count()), count);
        });
    }

    @Override
    public CompletableFuture<Long> count(Board board) {
        return query(board, 0L, (_, tree) -> tree.count());
    }

    @Override
    public CompletableFuture<List<Score>> scoresOf(String account) {
        return scheduler.read(
                ANY_BOARD,
                sql -> sql.query(
                        SCORES_OF,
                        row -> new Score(
                                new Board(Sql.text(row, 1), Sql.text(row, 2), row.getLong(3)),
                                row.getDouble(4),
                                row.getBytes(5)),
                        account));
    }

    @Override
    public CompletableFuture<List<Period>> periods(String name, long from) {
        return scheduler.read(
                name,
                sql -> sql.query(
                        PERIODS, row -> new Period(row.getLong(1), row.getInt(2) == 1), name, from, name, from));
    }

    @Override
    public CompletableFuture<List<String>> divisions(String name, long period, String from, int limit) {
        return scheduler.read(name, sql -> sql.texts(DIVISIONS, name, period, from, limit));
    }

    private <T> CompletableFuture<T> query(Board board, T ifAbsent, Query<T> query) {
        return scheduler.snapshot(board.name(), sql -> {
            BoardRow row = BoardRow.find(sql, board).orElse(null);
            return row == null ? ifAbsent : query.run(row, new RankTree(sql, row));
        });
    }

    private static List<Entry> entries(BoardRow board, RankTree tree, List<String> accounts) throws SQLException {
        List<Entry> entries = new ArrayList<>();
        for (BoardRow.Score score : board.scoresOf(accounts)) {
            entries.add(score.ranked(tree.rankOf(score.key())));
        }
        entries.sort(Comparator.comparingLong(Entry::rank));
        return entries;
    }

    private static List<Entry> range(BoardRow board, RankTree tree, long offset, int count) throws SQLException {
        List<Entry> entries = new ArrayList<>();
        if (offset < tree.count()) {
            for (BoardRow.Score score : board.scoresFrom(tree.keyAt(offset), count)) {
                entries.add(score.ranked(offset + entries.size() + 1));
            }
        }
        return entries;
    }
}
