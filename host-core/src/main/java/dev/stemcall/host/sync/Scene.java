package dev.stemcall.host.sync;

import dev.stemcall.host.spatial.Grid;
import dev.stemcall.host.spatial.Point;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An area's members and entities, as committed: at its home, or as a copy on a node that has members in it. */
public final class Scene extends Replica {
    public final String name;
    final Map<PlayerReplica, Member> members = new LinkedHashMap<>();
    final Set<Presence> entities = new LinkedHashSet<>();

    /** Those of the members whose clients are connected to this node. */
    final List<AreaView> views = new ArrayList<>();

    /** The objects that distance doesn't hide. Kept only while there is a grid. */
    final Set<Presence> unlocated = new LinkedHashSet<>(0);

    final Map<PlayerReplica, Owned> owned = new HashMap<>(0);

    /** Null unless the kind has a ViewRadius. */
    @Nullable
    Grid<Presence, AreaView> grid;

    double radius;

    /** Objects with changes that wait for this scene's next sync. Some may have been published since. */
    final List<Replica> pending = new ArrayList<>(0);

    /** While there are any, its place in the publisher's list of such scenes. */
    int pendingIndex;

    /** The pending objects that a member may look from. */
    final List<Replica> pendingViewpoints = new ArrayList<>(0);

    /** Whether a sync has been asked for. */
    boolean scheduled;

    private long nextPeriodNanos;
    private long earliestSyncNanos;

    private final ArrayList<@Nullable Presence> byIndex = new ArrayList<>();
    private final NumberPool indexes = new NumberPool();
    private final Set<Replica> withHistory = new LinkedHashSet<>(0);

    /** One player's entities here. */
    static final class Owned {
        final Set<Presence> all = new LinkedHashSet<>(2);
        final List<Presence> viewpoints = new ArrayList<>(1);
    }

    public Scene(long id, String name, Properties properties) {
        super(id, properties);
        this.name = name;
    }

    @Override
    public @Nullable PlayerReplica owner() {
        return null;
    }

    public boolean showsPlayers() {
        return properties.layout().kind().visible();
    }

    public Set<PlayerReplica> players() {
        return members.keySet();
    }

    public boolean isSpectator(PlayerReplica player) {
        Member member = members.get(player);
        return member != null && member.spectator;
    }

    /** A copy, in order of arrival. */
    public List<EntityReplica> entities() {
        return entities.stream()
                .map(presence -> (EntityReplica) presence.replica)
                .toList();
    }

    /** Visits the members' clients on this node. The action must not change the scene. */
    public void forEachViewer(Consumer<Viewer> action) {
        for (int i = 0; i < views.size(); i++) {
            action.accept(views.get(i).viewer);
        }
    }

    /** Visits those of them that see the entity. */
    public static void forEachViewer(EntityReplica entity, Consumer<Viewer> action) {
        if (entity.presence != null) {
            entity.presence.forEachViewer(action);
        }
    }

    @Nullable
    AreaView viewOf(@Nullable PlayerReplica player) {
        Member member = player == null ? null : members.get(player);
        return member == null ? null : member.view;
    }

    /**
     * Gives the time until SyncEvery allows a sync. Keeping the phase lets a timer of the same period have one sync for each of
     * its ticks. After a late sync, each gap is at most a tenth shorter, until the syncs are in phase again.
     */
    long scheduleSync(long nowNanos, long periodNanos) {
        long start = nowNanos - nextPeriodNanos < periodNanos ? nextPeriodNanos : nowNanos;
        long due = Math.max(nowNanos, Math.max(start, earliestSyncNanos));
        nextPeriodNanos = start + periodNanos;
        earliestSyncNanos = due + periodNanos - periodNanos / 10;
        return due - nowNanos;
    }

    /** 0 without SyncEvery. */
    long syncEveryNanos() {
        return properties.layout().kind().syncEveryMillis() * 1_000_000;
    }

    <P extends Presence> P add(IntFunction<P> make) {
        P presence = make.apply(indexes.take());
        if (presence.index == byIndex.size()) {
            byIndex.add(presence);
        } else {
            byIndex.set(presence.index, presence);
        }
        if (presence.replica.history != null) {
            withHistory.add(presence.replica);
        }
        return presence;
    }

    void remove(Presence presence) {
        withHistory.remove(presence.replica);
        byIndex.set(presence.index, null);
        indexes.release(presence.index);
    }

    /** The members and entities that have a {@link History}. Not a copy. */
    public Set<Replica> withHistory() {
        return withHistory;
    }

    /** After a reload. */
    void findHistories() {
        withHistory.clear();
        for (Presence presence : byIndex) {
            if (presence != null && presence.replica.history != null) {
                withHistory.add(presence.replica);
            }
        }
    }

    /** Whether a member sees another's object here, and could at that time, when the object was at that position. */
    public boolean showed(Replica object, PlayerReplica player, long millis, @Nullable Point position) {
        Presence presence =
                object instanceof EntityReplica entity ? entity.presence : members.get((PlayerReplica) object);
        Member member = members.get(player);
        if (presence == null
                || member == null
                || !equals(presence.scene)
                || Math.max(presence.enteredMillis, member.enteredMillis) > millis
                || !presence.allows(player)
                || (object.history != null && !object.history.wasVisibleTo(player, millis))) {
            return false;
        }
        // Only the node with the member's client follows what is in range.
        return member.view != null
                ? member.view.sees(presence)
                : grid == null || position == null || isNearViewpoint(member, position);
    }

    private boolean isNearViewpoint(Member member, Point position) {
        Owned own = owned.get(member.player);
        double range = radius * AreaView.HYSTERESIS;
        return Stream.concat(
                        Stream.of(member).filter(Member::isViewpoint),
                        own == null ? Stream.<Presence>empty() : own.viewpoints.stream())
                .anyMatch(eye -> eye.distanceSquared(position.x, position.y, position.z) <= range * range);
    }

    Presence at(int index) {
        return Objects.requireNonNull(byIndex.get(index));
    }

    /** Files a presence by its position and its owner. */
    void file(Presence presence) {
        Slot location = presence.replica.properties.layout().location();
        if (grid != null && location != null) {
            presence.moveTo(presence.replica.properties.peek(location));
            presence.cell = grid.place(presence, null);
        } else if (grid != null) {
            unlocated.add(presence);
        }
        if (presence.replica instanceof EntityReplica entity && entity.owner != null) {
            Owned own = owned.computeIfAbsent(entity.owner, _ -> new Owned());
            own.all.add(presence);
            if (presence.isViewpoint()) {
                own.viewpoints.add(presence);
            }
        }
    }

    void unfile(Presence presence) {
        if (grid != null && presence.cell != null) {
            grid.remove(presence, presence.cell);
        }
        presence.cell = null;
        unlocated.remove(presence);
        if (presence.replica instanceof EntityReplica entity && entity.owner != null) {
            owned.computeIfPresent(entity.owner, (_, own) -> {
                own.all.remove(presence);
                own.viewpoints.remove(presence);
                return own.all.isEmpty() ? null : own;
            });
        }
    }
}
