package dev.stemcall.adapters.sql;

import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Write;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies one commit's writes to one board, under that board's lock. It reads and writes each row once. */
final class BoardUpdate {
    private static final int COPIED_AT_ONCE = 1000;

    private final BoardRow board;
    private final RankTree tree;
    private final Map<String, BoardRow.Score> scores = new HashMap<>();
    private final Set<String> changed = new LinkedHashSet<>();

    private BoardUpdate(Sql sql, BoardRow board) {
        this.board = board;
        this.tree = new RankTree(sql, board);
    }

    /** The writes are all for the same board. */
    static void apply(Sql sql, List<Write.ScoreWrite> writes) throws SQLException {
        Leaderboards.Board name = writes.getFirst().board();
        BoardRow board = BoardRow.find(sql, name).orElse(null);
        Write.SubmitScore last = null;
        for (Write.ScoreWrite write : writes) {
            last = write instanceof Write.SubmitScore submit ? submit : last;
        }
        if (last != null && (board == null || board.lowest != last.lowest())) {
            BoardRow created = BoardRow.create(sql, last.lowest());
            if (board != null) {
                new BoardUpdate(sql, created).takeOver(board);
            }
            board = created;
        }
        if (board != null) {
            new BoardUpdate(sql, board).applyAll(writes);
            board.saveAs(name);
        }
    }

    /** Sorts a board again, after its declaration has changed. Equal scores keep their order. */
    private void takeOver(BoardRow old) throws SQLException {
        for (List<BoardRow.Score> some = old.scoresFrom(SortKey.FIRST, COPIED_AT_ONCE); !some.isEmpty(); ) {
            for (BoardRow.Score score : some) {
                set(score.account(), score.score(), score.data());
            }
            save();
            SortKey last = some.getLast().key();
            some = old.scoresFrom(new SortKey(last.score(), last.number() + 1), COPIED_AT_ONCE);
        }
        old.clear();
    }

    private void applyAll(List<Write.ScoreWrite> writes) throws SQLException {
        board.scoresOf(writes.stream().map(Write.ScoreWrite::account).toList())
                .forEach(score -> scores.put(score.account(), score));
        for (Write.ScoreWrite write : writes) {
            BoardRow.Score old = scores.get(write.account());
            if (write instanceof Write.SubmitScore submit) {
                OptionalDouble score = old == null ? OptionalDouble.of(submit.score()) : submit.applyTo(old.score());
                if (score.isPresent()) {
                    set(submit.account(), score.getAsDouble(), submit.data());
                }
            } else if (old != null) {
                tree.remove(old.key());
                scores.remove(old.account());
                changed.add(old.account());
            }
        }
        save();
    }

    private void set(String account, double score, byte @Nullable [] data) throws SQLException {
        BoardRow.Score old = scores.get(account);
        SortKey key;
        if (old != null && old.score() == score) {
            key = old.key();
        } else {
            if (old != null) {
                tree.remove(old.key());
            }
            key = SortKey.of(score, board.lowest, board.nextNumber());
            tree.add(key);
        }
        scores.put(account, new BoardRow.Score(account, key, score, data));
        changed.add(account);
    }

    private void save() throws SQLException {
        for (String account : changed) {
            BoardRow.Score score = scores.get(account);
            if (score == null) {
                board.delete(account);
            } else {
                board.put(score);
            }
        }
        changed.clear();
        scores.clear();
        tree.save();
    }
}
