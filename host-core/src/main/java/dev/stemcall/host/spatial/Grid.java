package dev.stemcall.host.spatial;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Points by position, in a hash table of cubes. Only cubes with a point or a watcher exist. One thread at a time. */
public final class Grid<P extends Point, W> {
    /** Three coordinates share a long. Anything farther out lies in the outermost cells, which is slower but still right. */
    private static final int BITS = 21;

    private static final int LIMIT = (1 << (BITS - 1)) - 1;

    private final Map<Long, Cell<P, W>> cells = new HashMap<>();
    private final double cellsPerUnit;
    private final boolean flat;

    /** A flat grid ignores z. */
    public Grid(double cellSize, boolean flat) {
        this.cellsPerUnit = 1 / cellSize;
        this.flat = flat;
    }

    /** Moves a point out of its cell, if it has one and has left it, and gives the cell where it is now. */
    public Cell<P, W> place(P point, @Nullable Cell<P, W> old) {
        long key = keyAt(point.x, point.y, point.z);
        if (old != null && old.key == key) {
            return old;
        } else if (old != null) {
            remove(point, old);
        }
        Cell<P, W> cell = cells.computeIfAbsent(key, Cell::new);
        point.indexInCell = cell.points.size();
        cell.points.add(point);
        return cell;
    }

    @SuppressWarnings("ReferenceEquality")
    public void remove(P point, Cell<P, W> cell) {
        P last = cell.points.removeLast();
        if (last != point) {
            last.indexInCell = point.indexInCell;
            cell.points.set(last.indexInCell, last);
        }
        prune(cell);
    }

    public void unwatch(W watcher, Cell<P, W> cell) {
        cell.watchers.remove(watcher);
        prune(cell);
    }

    private void prune(Cell<P, W> cell) {
        if (cell.points.isEmpty() && cell.watchers.isEmpty()) {
            cells.remove(cell.key);
        }
    }

    /**
     * Visits the cells that a cube around a centre overlaps. With {@code create}, missing ones are made, and the caller must
     * watch them.
     */
    public void forEachAround(
            double x, double y, double z, double radius, boolean create, Consumer<Cell<P, W>> action) {
        int fromX = coordinate(x - radius);
        int toX = coordinate(x + radius);
        int fromY = coordinate(y - radius);
        int toY = coordinate(y + radius);
        int fromZ = flat ? 0 : coordinate(z - radius);
        int toZ = flat ? 0 : coordinate(z + radius);
        if (!create && (toX - fromX + 1.0) * (toY - fromY + 1.0) * (toZ - fromZ + 1.0) > cells.size()) {
            cells.values().forEach(action);
            return;
        }
        for (int atX = fromX; atX <= toX; atX++) {
            for (int atY = fromY; atY <= toY; atY++) {
                for (int atZ = fromZ; atZ <= toZ; atZ++) {
                    long key = key(atX, atY, atZ);
                    Cell<P, W> cell = create ? cells.computeIfAbsent(key, Cell::new) : cells.get(key);
                    if (cell != null) {
                        action.accept(cell);
                    }
                }
            }
        }
    }

    /** The same for all positions in one cell, and different for each cell. */
    public long keyAt(double x, double y, double z) {
        return key(coordinate(x), coordinate(y), flat ? 0 : coordinate(z));
    }

    private int coordinate(double position) {
        return Math.clamp((long) Math.floor(position * cellsPerUnit), -LIMIT, LIMIT);
    }

    /** The odd factor keeps keys distinct, and spreads their hashes. */
    private static long key(int x, int y, int z) {
        return (((long) x << (2 * BITS)) + ((long) y << BITS) + z) * 0x9E3779B97F4A7C15L;
    }
}
