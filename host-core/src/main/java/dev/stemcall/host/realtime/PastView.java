package dev.stemcall.host.realtime;

import dev.stemcall.host.api.DeclaredValue;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Point;
import dev.stemcall.host.api.SeenArea;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.sync.History;
import dev.stemcall.host.sync.PlayerReplica;
import dev.stemcall.host.sync.Replica;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.WorldObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An area as one player's screen showed it when the player sent a call. Belongs to the node's thread. */
public final class PastView implements SeenArea {
    private record Hit(WorldObject object, double distanceSquared) {}

    private final ScriptThread thread;
    private final Directory directory;
    private final AreaHandle area;
    private final PlayerReplica viewer;
    private final long shownMillis;

    /** Objects appear on a screen as soon as they arrive, which is sooner than their values are shown. */
    private final long receivedMillis;

    private PastView(ScriptThread thread, Directory directory, AreaHandle area, ScreenTime.Source call) {
        ScreenTime time = call.screenTime();
        this.thread = thread;
        this.directory = directory;
        this.area = area;
        this.viewer = call.caller().replica();
        this.shownMillis = time == null
                ? Long.MAX_VALUE
                : time.shownMillis(area.declaration().syncEveryMillis());
        this.receivedMillis = time == null ? Long.MAX_VALUE : Math.max(shownMillis, time.receivedMillis());
    }

    /** Throws unless the running handler is that of a call from the player. */
    public static SeenArea of(ScriptThread thread, Directory directory, AreaHandle area, PlayerState player) {
        if (thread.currentCallback() instanceof ScreenTime.Source call
                && call.caller().equals(player)) {
            return new PastView(thread, directory, area, call);
        }
        throw new IllegalStateException("asSeenBy works only in the handler of a call that " + player + " has sent");
    }

    @Override
    public List<GameObject> near(Point point, double radius) {
        return near(point, radius, area.near(point, radius), null);
    }

    @Override
    public List<GameObject> near(Point point, double radius, String kind) {
        return near(point, radius, area.near(point, radius, kind), kind);
    }

    /** What has no history is where it is now. */
    private List<GameObject> near(Point point, double radius, List<GameObject> nearNow, @Nullable String kind) {
        Set<GameObject> candidates = new LinkedHashSet<>(nearNow);
        for (Replica replica : area.replica().withHistory()) {
            Optional.ofNullable(directory.find(replica.id))
                    .filter(object -> kind == null || object.kind().equals(kind))
                    .ifPresent(candidates::add);
        }
        List<Hit> hits = new ArrayList<>();
        for (GameObject candidate : candidates) {
            WorldObject object = (WorldObject) candidate;
            dev.stemcall.host.spatial.Point position = positionOf(object);
            double distanceSquared =
                    position == null ? Double.NaN : position.distanceSquared(point.x(), point.y(), point.z());
            if (distanceSquared <= radius * radius && wasSeen(object)) {
                hits.add(new Hit(object, distanceSquared));
            }
        }
        hits.sort(Comparator.comparingDouble(Hit::distanceSquared));
        return hits.stream().<GameObject>map(Hit::object).toList();
    }

    @Override
    public @Nullable Map<String, Object> get(GameObject handle) {
        thread.requireCurrent();
        if (!(handle instanceof WorldObject object) || !wasSeen(object)) {
            return null;
        }
        Map<String, Object> values = new LinkedHashMap<>();
        for (Slot slot : object.properties().layout().slots()) {
            if (slot.property.historyMillis() > 0) {
                if (slot.saved) {
                    object.readingSaved();
                }
                values.put(slot.property.name(), new DeclaredValue(slot.type, valueOf(object, slot)));
            }
        }
        return values;
    }

    private boolean wasSeen(WorldObject object) {
        if (object instanceof AreaHandle) {
            return object.equals(area) && viewer.sees(area.replica());
        } else if (!area.contains(object)) {
            return false;
        } else if (isOwn(object)) {
            return true;
        }
        Replica replica = object.replica();
        return !replica.hasTeleportedSince(shownMillis)
                && area.replica().showed(replica, viewer, receivedMillis, positionOf(object));
    }

    private boolean isOwn(WorldObject object) {
        return viewer.equals(object.replica().owner());
    }

    private dev.stemcall.host.spatial.@Nullable Point positionOf(WorldObject object) {
        Slot location = object.properties().layout().location();
        if (location == null) {
            return null;
        }
        var position = new dev.stemcall.host.spatial.Point();
        position.moveTo(valueOf(object, location));
        return position;
    }

    private @Nullable Object valueOf(WorldObject object, Slot slot) {
        History history = object.replica().history();
        long keptMillis = slot.property.historyMillis();
        return history == null || keptMillis == 0 || isOwn(object)
                ? object.properties().copyOf(slot)
                : history.valueAt(slot, Math.max(shownMillis, thread.clock().epochMillis() - keptMillis));
    }
}
