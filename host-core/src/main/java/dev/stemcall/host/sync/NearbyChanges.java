package dev.stemcall.host.sync;

import dev.stemcall.host.spatial.Cell;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one sync to objects that only distance hides. They are encoded once and filed by cell, and each client then
 * collects those that it sees in one pass. That touches far less memory than taking each change to each client. Reusable.
 */
final class NearbyChanges {
    static final int NONE = -1;

    private static final int KEEP_BYTES = 1 << 20;

    final PackedCells packed = new PackedCells();

    /** The entries of this sync's changes, and where those of each start. */
    private final WireWriter entries = new WireWriter();

    private int[] starts = new int[16];

    /** The numbers of the changes that the view which is looking around has picked. */
    private int[] picked = new int[16];

    int pickedCount;

    /** What all of them have to wait for. */
    private long ticket;

    private final List<Presence> presences = new ArrayList<>();
    private final List<Cell<Presence, AreaView>> cells = new ArrayList<>();

    /** {@code own} is the view of the object's owner, who has been sent the delta already. */
    void add(Presence presence, Cell<Presence, AreaView> cell, Delta delta, @Nullable AreaView own) {
        WireWriter common = delta.common.bytes();
        presence.change = packed.firstChange + presences.size();
        presence.changeSince = delta.since;
        presence.changeSentTo = own == null ? NONE : own.member.index;
        entries.bytes(common.array(), 0, common.size());
        ticket = Math.max(ticket, presence.replica.ticket);
        presences.add(presence);
        starts = starts.length > presences.size() ? starts : Arrays.copyOf(starts, starts.length * 2);
        starts[presences.size()] = entries.size();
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

    /** The array of picked changes, with room for so many after {@link #pickedCount}. */
    int[] roomToPick(int more) {
        picked = picked.length >= pickedCount + more ? picked : Arrays.copyOf(picked, (pickedCount + more) * 2);
        return picked;
    }

    /** Moves the picked changes to a batch. */
    void takePicked(ChangeBatch batch) {
        for (int i = 0; i < pickedCount; i++) {
            int start = starts[picked[i]];
            batch.add(entries.array(), start, starts[picked[i] + 1] - start, ticket);
        }
        pickedCount = 0;
    }

    /** Gives the objects of the picked changes to a client that has no room for them. */
    void dropPicked(Consumer<Presence> action) {
        for (int i = 0; i < pickedCount; i++) {
            action.accept(presences.get(picked[i]));
        }
        pickedCount = 0;
    }

    void clear() {
        packed.clear(presences.size());
        presences.clear();
        cells.forEach(cell -> cell.changed.clear());
        cells.clear();
        entries.reset(KEEP_BYTES);
        ticket = 0;
    }
}
