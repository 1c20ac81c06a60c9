package dev.stemcall.adapters.sql;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A node of a {@link RankTree}, as one row holds it. */
final class RankPage {
    /**
     * In a leaf, one entry. Otherwise a child page with the number of entries under it, none of which is less than the
     * key. The key of the first child is not kept up to date, and is never looked at.
     */
    record Slot(SortKey key, long child, long count) {
        Slot plus(long entries) {
            return new Slot(key, child, count + entries);
        }
    }

    /** Small enough that PostgreSQL neither compresses a page nor moves it out of its row. */
    private static final int MAX_BYTES = 1536;

    final boolean leaf;
    final List<Slot> slots;

    RankPage(boolean leaf, List<Slot> slots) {
        this.leaf = leaf;
        this.slots = new ArrayList<>(slots);
    }

    static RankPage decode(byte[] content) {
        ByteBuffer bytes = ByteBuffer.wrap(content);
        RankPage page = new RankPage(bytes.get() == 1, List.of());
        while (bytes.hasRemaining()) {
            SortKey key = new SortKey(bytes.getLong(), bytes.getLong());
            page.slots.add(page.leaf ? new Slot(key, 0, 1) : new Slot(key, bytes.getLong(), bytes.getLong()));
        }
        return page;
    }

    byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(1 + slotBytes()).put((byte) (leaf ? 1 : 0));
        for (Slot slot : slots) {
            bytes.putLong(slot.key().score()).putLong(slot.key().number());
            if (!leaf) {
                bytes.putLong(slot.child()).putLong(slot.count());
            }
        }
        return bytes.array();
    }

    boolean isOverfull() {
        return slotBytes() > MAX_BYTES;
    }

    /** The slot where the key is, or belongs. */
    int indexOf(SortKey key) {
        int low = leaf ? 0 : 1;
        for (int high = slots.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            int order = slots.get(middle).key().compareTo(key);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return leaf ? low : low - 1;
    }

    /** The number of entries under the slots before this one. */
    long countBefore(int index) {
        long count = 0;
        for (int i = 0; i < index; i++) {
            count += slots.get(i).count();
        }
        return count;
    }

    long count() {
        return countBefore(slots.size());
    }

    /** Moves the upper half to a new page. */
    RankPage split() {
        List<Slot> upper = slots.subList(slots.size() / 2, slots.size());
        RankPage right = new RankPage(leaf, upper);
        upper.clear();
        return right;
    }

    private int slotBytes() {
        return slots.size() * (leaf ? 2 : 4) * Long.BYTES;
    }
}
