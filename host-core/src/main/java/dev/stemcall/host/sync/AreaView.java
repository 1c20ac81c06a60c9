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

    /** Three coordinates for each viewpoint. They stay as they are when the last viewpoint goes. */
    private float[] eyes = {};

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
        return (presence.cell == null || isInRange(presence, member.scene.radius * (saw ? HYSTERESIS : 1)))
                && presence.allows(member.player);
    }

    private boolean isInRange(Point point, double radius) {
        for (int i = 0; i < eyes.length; i += 3) {
            if (point.distanceSquared(eyes[i], eyes[i + 1], eyes[i + 2]) <= radius * radius) {
                return true;
            }
        }
        return false;
    }

    /** Reads the positions of its viewpoints. */
    void moveEyes() {
        Scene.Owned own = member.scene.owned.get(member.player);
        List<Presence> viewpoints = own == null ? List.of() : own.viewpoints;
        int count = viewpoints.size() + (member.isViewpoint() ? 1 : 0);
        if (count > 0 && eyes.length != count * 3) {
            eyes = new float[count * 3];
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
            follow(grid, changes, mark);
        } else {
            for (int i = 0; i < cells.size(); i++) {
                look(cells.get(i).changed, changes);
            }
        }
        moved = false;
        viewer.stream.sendBatch();
    }

    /** Watches the cells around its viewpoints. */
    private void follow(Grid<Presence, AreaView> grid, NearbyChanges changes, long mark) {
        moveEyes();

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
                look(cell.points, changes);
                grid.unwatch(this, cell);
            }
        }
        for (Cell<Presence, AreaView> cell : next) {
            if (cell.mark == mark) {
                cell.watchers.add(this);
            }
            look(cell.points, changes);
        }
        cells = next;
    }

    @SuppressWarnings("ReferenceEquality")
    private void look(List<Presence> presences, NearbyChanges changes) {
        double radius = member.scene.radius;
        for (int i = 0; i < presences.size(); i++) {
            Presence presence = presences.get(i);
            boolean saw = seen.get(presence.index);
            if (saw != isInRange(presence, saw ? radius * HYSTERESIS : radius)) {
                review(presence);
            } else if (saw && presence.changeSize > 0 && presence.changeSentTo != this) {
                viewer.change(presence, changes);
            }
        }
    }

    void stopWatching() {
        Grid<Presence, AreaView> grid = member.scene.grid;
        if (grid != null) {
            cells.forEach(cell -> grid.unwatch(this, cell));
        }
        cells = List.of();
    }
}
