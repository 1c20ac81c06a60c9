package dev.stemcall.host.spatial;

import java.util.ArrayList;

/** One cube of a {@link Grid}: the points in it, and the watchers whose range overlaps it. The lists have no order. */
public final class Cell<P extends Point, W> {
    public static final int NOT_COPIED = -1;

    public final ArrayList<P> points = new ArrayList<>(4);
    public final ArrayList<W> watchers = new ArrayList<>(0);

    /** For a caller that handles changes cell by cell. */
    public final ArrayList<P> changed = new ArrayList<>(0);

    /** For a caller that copies {@link #points} and {@link #changed} into arrays: where they start there. */
    public int pointsAt = NOT_COPIED;

    public int changedAt = NOT_COPIED;

    /** For a caller that has to visit each cell once. */
    public long mark;

    final long key;

    Cell(long key) {
        this.key = key;
    }
}
