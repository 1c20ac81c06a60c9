package dev.stemcall.adapters.sql;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A board's sort keys in a B-tree whose pages count the entries under each child. So a rank, or the entry at a rank,
 * costs one page for each level (four for a million entries), whatever the scores are. Pages are dropped when they are
 * empty, and never merged. An instance caches pages, and lasts for one transaction.
 */
final class RankTree {
    private static final long ROOT = 0;
    private static final String READ = "SELECT content FROM stemcall_rank_pages WHERE board = ? AND page = ?";
    private static final String WRITE = """
            INSERT INTO stemcall_rank_pages (board, page, content) VALUES (?, ?, ?)
            ON CONFLICT (board, page) DO UPDATE SET content = excluded.content""";

    private final Sql sql;
    private final BoardRow board;
    private final Map<Long, RankPage> pages = new HashMap<>();

    RankTree(Sql sql, BoardRow board) {
        this.sql = sql;
        this.board = board;
    }

    long count() throws SQLException {
        return page(ROOT).count();
    }

    /** From 1. */
    long rankOf(SortKey key) throws SQLException {
        long rank = 1;
        for (RankPage page = page(ROOT); ; ) {
            int index = page.indexOf(key);
            rank += page.countBefore(index);
            if (page.leaf) {
                return rank;
            }
            page = page(page.slots.get(index).child());
        }
    }

    /** The key that this many come before, which must be fewer than {@link #count}. */
    SortKey keyAt(long offset) throws SQLException {
        long left = offset;
        RankPage page = page(ROOT);
        while (!page.leaf) {
            int index = 0;
            for (; left >= page.slots.get(index).count(); index++) {
                left -= page.slots.get(index).count();
            }
            page = page(page.slots.get(index).child());
        }
        return page.slots.get((int) left).key();
    }

    void add(SortKey key) throws SQLException {
        RankPage root = page(ROOT);
        add(root, key);
        if (root.isOverfull()) {
            RankPage parent = new RankPage(false, List.of(adopt(root)));
            pages.put(ROOT, parent);
            split(parent, 0, root);
        }
    }

    private void add(RankPage page, SortKey key) throws SQLException {
        int index = page.indexOf(key);
        if (page.leaf) {
            page.slots.add(index, new RankPage.Slot(key, 0, 1));
            return;
        }
        RankPage child =
                page(page.slots.set(index, page.slots.get(index).plus(1)).child());
        add(child, key);
        if (child.isOverfull()) {
            split(page, index, child);
        }
    }

    private void split(RankPage parent, int index, RankPage child) {
        RankPage.Slot right = adopt(child.split());
        parent.slots.set(index, parent.slots.get(index).plus(-right.count()));
        parent.slots.add(index + 1, right);
    }

    /** Gives a page a new number, and makes its parent's slot for it. */
    private RankPage.Slot adopt(RankPage page) {
        long number = board.nextNumber();
        pages.put(number, page);
        return new RankPage.Slot(page.slots.getFirst().key(), number, page.count());
    }

    /** The key must be in the tree. */
    void remove(SortKey key) throws SQLException {
        for (RankPage page = page(ROOT); ; ) {
            int index = page.indexOf(key);
            RankPage.Slot slot = page.slots.get(index).plus(-1);
            if (slot.count() == 0) {
                page.slots.remove(index);
            } else {
                page.slots.set(index, slot);
            }
            if (page.leaf) {
                break;
            }
            page = page(slot.child());
        }
        if (page(ROOT).slots.isEmpty()) {
            pages.put(ROOT, new RankPage(true, List.of()));
        }
    }

    /** Writes and forgets every page that was used, since a change alters all the pages on its way. */
    void save() throws SQLException {
        for (Map.Entry<Long, RankPage> page : pages.entrySet()) {
            if (page.getValue().slots.isEmpty()) {
                sql.queue("DELETE FROM stemcall_rank_pages WHERE board = ? AND page = ?", board.id, page.getKey());
            } else {
                sql.queue(WRITE, board.id, page.getKey(), page.getValue().encode());
            }
        }
        pages.clear();
    }

    private RankPage page(long number) throws SQLException {
        RankPage page = pages.get(number);
        if (page == null) {
            Optional<RankPage> stored = sql.first(READ, row -> RankPage.decode(row.getBytes(1)), board.id, number);
            if (stored.isEmpty() && number != ROOT) {
                throw new SQLException("page " + number + " of leaderboard " + board.id + " is missing");
            }
            page = stored.orElseGet(() -> new RankPage(true, List.of()));
            pages.put(number, page);
        }
        return page;
    }
}
