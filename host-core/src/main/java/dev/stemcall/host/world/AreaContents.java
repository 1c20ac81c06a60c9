package dev.stemcall.host.world;

import dev.stemcall.host.api.Point;
import dev.stemcall.host.spatial.ProximityIndex;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.transaction.JournaledSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An area's members and entities as scripts see them. Only its home has this. */
final class AreaContents {
    /** Those who count against its capacity: its members, and those who are on their way to a Primary area. */
    final JournaledSet<PlayerState> seats;

    final JournaledSet<PlayerState> spectators;
    final JournaledSet<PlayerState> members;
    final JournaledSet<EntityState> entities;
    private final Journal journal;

    /** Made when a script first asks what is near. */
    private @Nullable ProximityIndex<WorldObject> index;

    AreaContents(Journal journal) {
        this.journal = journal;
        this.seats = new JournaledSet<>(journal);
        this.spectators = new JournaledSet<>(journal);
        this.members = new JournaledSet<>(journal);
        this.entities = new JournaledSet<>(journal);
    }

    /** The object is about to move, enter or leave. */
    void touch(WorldObject object) {
        if (index != null) {
            index.touch(object);
        }
    }

    /** The declarations have changed. */
    void dropIndex() {
        index = null;
    }

    List<WorldObject> near(Point point, double radius) {
        if (index == null) {
            index = new ProximityIndex<>(radius, this::locationOf);
            members.toList().forEach(this::touch);
            entities.toList().forEach(this::touch);
        }
        List<WorldObject> moved = index.update();
        if (!moved.isEmpty()) {
            journal.onRollback(() -> moved.forEach(this::touch));
        }
        return index.near(point.x(), point.y(), point.z(), radius);
    }

    private @Nullable Object locationOf(WorldObject object) {
        Slot location = object.properties().layout().location();
        boolean present = object instanceof EntityState entity
                ? entities.contains(entity)
                : members.contains((PlayerState) object)
                        && (object.isLocal() || ((PlayerState) object).replica().isShown());
        return location == null || !present ? null : object.properties().peek(location);
    }
}
