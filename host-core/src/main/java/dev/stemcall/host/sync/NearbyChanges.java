package dev.stemcall.host.sync;

import dev.stemcall.host.spatial.Cell;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one sync to objects that only distance hides. They are encoded once and filed by cell, and each client then
 * collects those that it sees in one pass. That touches far less memory than taking each change to each client. Reusable.
 */
final class NearbyChanges {
    private static final int KEEP_BYTES = 1 << 20;

    /** The entries of all changes; each {@link Presence} knows where its own are. */
    final WireWriter entries = new WireWriter();

    /** What all of them have to wait for. */
    long ticket;

    private final List<Presence> presences = new ArrayList<>();
    private final List<Cell<Presence, AreaView>> cells = new ArrayList<>();

    /** {@code own} is the view of the object's owner, who has been sent the delta already. */
    void add(Presence presence, Cell<Presence, AreaView> cell, Delta delta, @Nullable AreaView own) {
        WireWriter common = delta.common.bytes();
        presence.changeStart = entries.size();
        presence.changeSize = common.size();
        presence.changeSince = delta.since;
        presence.changeSentTo = own;
        entries.bytes(common.array(), 0, common.size());
        ticket = Math.max(ticket, presence.replica.ticket);
        presences.add(presence);
        if (cell.changed.isEmpty()) {
            cells.add(cell);
        }
        cell.changed.add(presence);
    }

    /** Visits the views that watch a cell with changes, once for each such cell. */
    void forEachWatcher(Consumer<AreaView> action) {
        for (int i = 0; i < cells.size(); i++) {
            cells.get(i).watchers.forEach(action);
        }
    }

    void clear() {
        presences.forEach(presence -> presence.changeSize = 0);
        presences.clear();
        cells.forEach(cell -> cell.changed.clear());
        cells.clear();
        entries.reset(KEEP_BYTES);
        ticket = 0;
    }
}
