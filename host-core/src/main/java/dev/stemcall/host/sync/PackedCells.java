package dev.stemcall.host.sync;

import dev.stemcall.host.spatial.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What views need to know of the objects around them, copied into flat arrays. Many views look at each cell in one sync, and
 * only the first has to visit its objects, which lie all over the heap. Reusable.
 */
final class PackedCells {
    float[] x = {};
    float[] y = {};
    float[] z = {};

    /** The fields of the same names in {@link Presence}. Changes count from this sync's first; an older one is negative. */
    int[] index = {};

    int[] change = {};
    int[] changeSentTo = {};

    /** Changes are numbered on from sync to sync, so that no object has to be visited to forget its own. */
    long firstChange;

    private int size;
    private final List<Cell<Presence, AreaView>> cells = new ArrayList<>();

    /** Where the cell's objects start in the arrays. */
    int points(Cell<Presence, AreaView> cell) {
        if (cell.pointsAt == Cell.NOT_COPIED) {
            cell.pointsAt = copy(cell, cell.points);
        }
        return cell.pointsAt;
    }

    /** The same for those that have changed. */
    int changed(Cell<Presence, AreaView> cell) {
        if (cell.changedAt == Cell.NOT_COPIED) {
            cell.changedAt = copy(cell, cell.changed);
        }
        return cell.changedAt;
    }

    private int copy(Cell<Presence, AreaView> cell, List<Presence> presences) {
        int start = size;
        size += presences.size();
        if (size > x.length) {
            grow(size * 2);
        }
        for (int at = start; at < size; at++) {
            Presence presence = presences.get(at - start);
            x[at] = presence.x;
            y[at] = presence.y;
            z[at] = presence.z;
            index[at] = presence.index;
            change[at] = (int) Math.max(NearbyChanges.NONE, presence.change - firstChange);
            changeSentTo[at] = presence.changeSentTo;
        }
        cells.add(cell);
        return start;
    }

    private void grow(int capacity) {
        x = Arrays.copyOf(x, capacity);
        y = Arrays.copyOf(y, capacity);
        z = Arrays.copyOf(z, capacity);
        index = Arrays.copyOf(index, capacity);
        change = Arrays.copyOf(change, capacity);
        changeSentTo = Arrays.copyOf(changeSentTo, capacity);
    }

    /** Ends a sync that had so many changes. */
    void clear(int changes) {
        firstChange += changes;
        for (int i = 0; i < cells.size(); i++) {
            cells.get(i).pointsAt = Cell.NOT_COPIED;
            cells.get(i).changedAt = Cell.NOT_COPIED;
        }
        cells.clear();
        size = 0;
    }
}
