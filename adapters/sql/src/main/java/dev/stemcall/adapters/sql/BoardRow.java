package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Leaderboards;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row of {@code stemcall_boards}, with the statements on its scores. It lasts for one transaction. */
final class BoardRow {
    /** A row of {@code stemcall_scores}. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over, not compared.
    record Score(String account, SortKey key, double score, byte @Nullable [] data) {
        Leaderboards.Entry ranked(long rank) {
            return new Leaderboards.Entry(rank, account, score, data);
        }
    }

    private static final String FIND =
            "SELECT id, lowest, last_number FROM stemcall_boards WHERE name = ? AND period = ? AND division = ?";
    private static final String SAVE = """
            INSERT INTO stemcall_boards (name, period, division, id, lowest, last_number) VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (name, period, division)
            DO UPDATE SET id = excluded.id, lowest = excluded.lowest, last_number = excluded.last_number""";
    private static final String SELECT = "SELECT account, sort_key, score, data FROM stemcall_scores WHERE ";
    private static final String PUT = """
            INSERT INTO stemcall_scores (account, board, sort_key, score, data) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (account, board)
            DO UPDATE SET sort_key = excluded.sort_key, score = excluded.score, data = excluded.data""";
    private static final int ACCOUNTS_PER_QUERY = 32;

    final long id;
    final boolean lowest;
    private final Sql sql;
    private long lastNumber;

    private BoardRow(Sql sql, long id, boolean lowest, long lastNumber) {
        this.sql = sql;
        this.id = id;
        this.lowest = lowest;
        this.lastNumber = lastNumber;
    }

    static Optional<BoardRow> find(Sql sql, Leaderboards.Board board) throws SQLException {
        return sql.first(
                FIND,
                row -> new BoardRow(sql, row.getLong(1), row.getLong(2) == 1, row.getLong(3)),
                board.name(),
                board.period(),
                board.division());
    }

    static BoardRow create(Sql sql, boolean lowest) throws SQLException {
        return new BoardRow(sql, Counter.BOARDS.reserve(sql, 1), lowest, 0);
    }

    void saveAs(Leaderboards.Board board) throws SQLException {
        sql.queue(SAVE, board.name(), board.period(), board.division(), id, lowest ? 1L : 0L, lastNumber);
    }

    long nextNumber() {
        return ++lastNumber;
    }

    /** The scores of those accounts that have one. */
    List<Score> scoresOf(Collection<String> accounts) throws SQLException {
        List<Score> scores = new ArrayList<>();
        for (List<String> some : accounts.stream()
                .distinct()
                .gather(Gatherers.windowFixed(ACCOUNTS_PER_QUERY))
                .toList()) {
            Object[] parameters = Stream.concat(Stream.of(id), some.stream()).toArray();
            scores.addAll(sql.query(
                    SELECT + "board = ? AND account IN " + Sql.parameters(some.size()), BoardRow::score, parameters));
        }
        return scores;
    }

    /** The scores from this key on, in order. */
    List<Score> scoresFrom(SortKey first, int count) throws SQLException {
        return sql.query(
                SELECT + "sort_key >= ? AND sort_key < ? ORDER BY sort_key LIMIT ?",
                BoardRow::score,
                first.encode(id),
                SortKey.FIRST.encode(id + 1),
                count);
    }

    void put(Score score) throws SQLException {
        sql.queue(PUT, score.account(), id, score.key().encode(id), score.score(), score.data());
    }

    void delete(String account) throws SQLException {
        sql.queue("DELETE FROM stemcall_scores WHERE account = ? AND board = ?", account, id);
    }

    /** Deletes the scores and the tree. */
    void clear() throws SQLException {
        sql.queue(
                "DELETE FROM stemcall_scores WHERE sort_key >= ? AND sort_key < ?",
                SortKey.FIRST.encode(id),
                SortKey.FIRST.encode(id + 1));
        sql.queue("DELETE FROM stemcall_rank_pages WHERE board = ?", id);
    }

    private static Score score(ResultSet row) throws SQLException {
        return new Score(Sql.text(row, 1), SortKey.decode(row.getBytes(2)), row.getDouble(3), row.getBytes(4));
    }
}
