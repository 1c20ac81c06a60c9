package dev.stemcall.host.sync;

import dev.stemcall.host.spatial.Cell;
import dev.stemcall.host.spatial.Grid;
import dev.stemcall.host.spatial.Point;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What one client sees of one scene, and from where it looks. */
final class AreaView {
    /** An object goes out of sight this much farther away than it comes into it, so that nothing flickers. */
    static final double HYSTERESIS = 1.1;

    final Member member;
    final Viewer viewer;
    private final BitSet seen = new BitSet(0);

    /** The cells that it watches: all that hold something that it could see. */
    private List<Cell<Presence, AreaView>> cells = List.of();

    /** For each viewpoint, the keys of the first and the last of those cells. */
    private long[] corners = {};

    /** Three coordinates for each viewpoint. They stay as they are when the last viewpoint goes. */
    private double[] eyes = {};

    /** Whether a viewpoint has moved since {@link #lookAround}. */
    boolean moved;

    /** Whether it is to {@link #lookAround} at the end of this sync. */
    boolean due;

    AreaView(Member member, Viewer viewer) {
        this.member = member;
        this.viewer = viewer;
    }

    boolean sees(Presence presence) {
        return seen.get(presence.index);
    }

    /** A copy. */
    List<Presence> allSeen() {
        return seen.stream().mapToObj(member.scene::at).toList();
    }

    /** Shows or hides an object as the rules now say. Returns whether the client saw it before, and still does. */
    boolean review(Presence presence) {
        boolean saw = seen.get(presence.index);
        boolean sees = maySee(presence, saw);
        if (sees && !saw) {
            seen.set(presence.index);
            viewer.show(presence);
        } else if (saw && !sees) {
            hide(presence);
        }
        return saw && sees;
    }

    /** Takes over an object that the client knows from another scene, if it may see it here. */
    boolean adopt(Presence presence) {
        boolean sees = maySee(presence, true);
        seen.set(presence.index, sees);
        return sees;
    }

    /** Lets go of an object, and tells the client nothing. */
    void forget(Presence presence) {
        seen.clear(presence.index);
    }

    void hide(Presence presence) {
        seen.clear(presence.index);
        viewer.hide(presence);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean maySee(Presence presence, boolean saw) {
        if (presence.replica.owner() == member.player) {
            return presence != member || !member.spectator;
        }
        return (presence.cell == null || inRange(presence, saw)) && presence.allows(member.player);
    }

    private boolean inRange(Point point, boolean saw) {
        return eyes.length > 0
                && outOfRange(distanceSquared(point.x, point.y, point.z), member.scene.radius, saw ? 1 : 0) == 0;
    }

    /** The result and {@code saw} are 1 or 0, so that there is no branch. */
    private static int outOfRange(double distanceSquared, double radius, int saw) {
        double far = radius * HYSTERESIS;
        return (isNegative(radius * radius - distanceSquared) & ~saw) | isNegative(far * far - distanceSquared);
    }

    /** From the nearest viewpoint. There must be one. */
    private double distanceSquared(float x, float y, float z) {
        double nearest = Point.lengthSquared(x - eyes[0], y - eyes[1], z - eyes[2]);
        for (int i = 3; i < eyes.length; i += 3) {
            nearest = Math.min(nearest, Point.lengthSquared(x - eyes[i], y - eyes[i + 1], z - eyes[i + 2]));
        }
        return nearest;
    }

    /** Reads the positions of its viewpoints. */
    void moveEyes() {
        Scene.Owned own = member.scene.owned.get(member.player);
        List<Presence> viewpoints = own == null ? List.of() : own.viewpoints;
        int count = viewpoints.size() + (member.isViewpoint() ? 1 : 0);
        if (count > 0 && eyes.length != count * 3) {
            eyes = new double[count * 3];
        }
        for (int i = 0; i < count; i++) {
            Point point = i < viewpoints.size() ? viewpoints.get(i) : member;
            eyes[i * 3] = point.x;
            eyes[i * 3 + 1] = point.y;
            eyes[i * 3 + 2] = point.z;
        }
    }

    /** Takes the changes that it sees. If it has moved, it reviews all that is or was in range. {@code mark} and the next are new. */
    void lookAround(NearbyChanges changes, long mark) {
        Grid<Presence, AreaView> grid = member.scene.grid;
        if (moved && grid != null) {
            moveEyes();
            if (moveCorners(grid)) {
                follow(grid, changes, mark);
            }
        }
        for (int i = 0; i < cells.size(); i++) {
            Cell<Presence, AreaView> cell = cells.get(i);
            if (moved) {
                look(changes.packed.points(cell), cell.points.size(), changes);
            } else if (!cell.changed.isEmpty()) {
                look(changes.packed.changed(cell), cell.changed.size(), changes);
            }
        }
        moved = false;
        viewer.takePicked(changes);
        viewer.stream.sendBatch();
    }

    /** Returns whether its range now covers other cells. */
    private boolean moveCorners(Grid<Presence, AreaView> grid) {
        double range = member.scene.radius * HYSTERESIS;
        boolean changed = corners.length != eyes.length / 3 * 2;
        corners = changed ? new long[eyes.length / 3 * 2] : corners;
        for (int i = 0; i < corners.length; i++) {
            int eye = i / 2 * 3;
            double offset = i % 2 == 0 ? -range : range;
            long key = grid.keyAt(eyes[eye] + offset, eyes[eye + 1] + offset, eyes[eye + 2] + offset);
            changed |= key != corners[i];
            corners[i] = key;
        }
        return changed;
    }

    /** Watches the cells around its viewpoints, and takes a last look at those that it leaves. */
    private void follow(Grid<Presence, AreaView> grid, NearbyChanges changes, long mark) {
        List<Cell<Presence, AreaView>> next = new ArrayList<>(cells.size());
        for (int i = 0; i < eyes.length; i += 3) {
            grid.forEachAround(eyes[i], eyes[i + 1], eyes[i + 2], member.scene.radius * HYSTERESIS, true, cell -> {
                if (cell.mark != mark) {
                    cell.mark = mark;
                    next.add(cell);
                }
            });
        }
        for (Cell<Presence, AreaView> cell : cells) {
            if (cell.mark == mark) {
                cell.mark = mark + 1;
            } else {
                look(changes.packed.points(cell), cell.points.size(), changes);
                grid.unwatch(this, cell);
            }
        }
        for (Cell<Presence, AreaView> cell : next) {
            if (cell.mark == mark) {
                cell.watchers.add(this);
            }
        }
        cells = next;
    }

    /** The hottest loop of a large world. Whether an object is seen is unpredictable, so no branch depends on that. */
    private void look(int start, int length, NearbyChanges changes) {
        PackedCells packed = changes.packed;
        int[] picked = changes.roomToPick(length);
        int count = changes.pickedCount;
        double radius = member.scene.radius;
        for (int i = start; i < start + length; i++) {
            int saw = seen.get(packed.index[i]) ? 1 : 0;
            if (saw == outOfRange(distanceSquared(packed.x[i], packed.y[i], packed.z[i]), radius, saw)) {
                review(member.scene.at(packed.index[i]));
            } else if (packed.changeSentTo[i] != member.index) {
                picked[count] = packed.change[i];
                count += saw & ~isNegative(packed.change[i]);
            }
        }
        changes.pickedCount = count;
    }

    /** 1 or 0. */
    private static int isNegative(int number) {
        return number >>> 31;
    }

    private static int isNegative(double number) {
        return (int) (Double.doubleToRawLongBits(number) >>> 63);
    }

    void stopWatching() {
        Grid<Presence, AreaView> grid = member.scene.grid;
        if (grid != null) {
            cells.forEach(cell -> grid.unwatch(this, cell));
        }
        cells = List.of();
        corners = new long[0];
    }
}
