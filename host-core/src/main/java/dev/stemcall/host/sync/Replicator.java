package dev.stemcall.host.sync;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.spatial.Grid;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.transaction.ValueChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entry point of state sync. It is told what has been committed, in order, by the world or by another node, and keeps every
 * client's view right. Belongs to the node's thread.
 */
public final class Replicator {
    /** For other nodes' copies. */
    public interface Listener {
        /** The replica's changes after version {@code since} are going out. */
        void published(Replica replica, long since, boolean teleported);
    }

    private final ClientStream.Shared shared;
    private final ChangePublisher publisher;
    private final Journal journal;
    private final NumberPool handles = new NumberPool();
    private final Set<Replica> replicas = new LinkedHashSet<>();
    private final Set<Viewer> viewers = new LinkedHashSet<>();
    private Listener listener = (_, _, _) -> {};
    private @Nullable Set<Replica> collected;
    private boolean flat = true;

    /** {@code requestFlush} must lead to {@link #endTurn}. */
    public Replicator(Payloads payloads, Journal journal, Clock clock, TimerQueue time, Runnable requestFlush) {
        this.journal = journal;
        this.shared = new ClientStream.Shared(payloads, journal, clock);
        this.publisher = new ChangePublisher(
                shared,
                (replica, since, teleported) -> listener.published(replica, since, teleported),
                time,
                requestFlush);
    }

    public void listen(Listener copies) {
        listener = copies;
    }

    /** The clients of this node, in order of arrival. Not a copy. */
    public Collection<Viewer> viewers() {
        return viewers;
    }

    /** A change of its properties, or of who may see it, has been committed: on this node if {@code atHome}. */
    public void changed(Replica replica, boolean atHome) {
        replica.ticket = Math.max(replica.ticket, journal.ticket());
        publisher.changed(replica, atHome);
        if (collected != null) {
            collected.add(replica);
        }
    }

    /** Adds each replica that changes to the set, until it is called with null. */
    public void collectChanges(@Nullable Set<Replica> into) {
        collected = into;
    }

    /** Sends a replica's pending changes. */
    public void publish(Replica replica) {
        publisher.publish(replica);
    }

    /** For the journal, once the entity has its new {@code visibleTo}. */
    public ValueChange visibilityChange(EntityReplica entity, @Nullable Set<Long> before, BooleanSupplier atHome) {
        return new VisibilityChange(entity, before, () -> changed(entity, atHome.getAsBoolean()));
    }

    /** Clients are to jump to its next values. */
    public void teleported(Replica replica) {
        replica.teleported = replica.handle != Replica.NO_HANDLE;
    }

    /** Sends the changes that are due. */
    public void endTurn() {
        publisher.syncDue();
    }

    /** Sends all pending changes, ahead of something that goes to other nodes. */
    public void syncAll() {
        publisher.syncAll();
    }

    /** Sends the pending changes of a scene, so that it is known who sees what there. */
    public void sync(Scene scene) {
        publisher.sync(scene);
    }

    /** The same for all of a player's scenes, and the player. */
    public void sync(PlayerReplica player) {
        publisher.syncFor(player);
    }

    /** Starts to track a replica, or sends what is pending of it. Its values are then as published. */
    public void track(Replica replica) {
        shared.tick();
        replica.ticket = Math.max(replica.ticket, journal.ticket());
        if (replica.handle != Replica.NO_HANDLE) {
            publisher.publish(replica);
            return;
        }
        replica.handle = handles.take();
        replicas.add(replica);
        replica.properties.publish();
        shared.encoder.describe(replica);
        replica.history = History.of(replica, shared.nowMillis);
        if (replica instanceof Scene scene) {
            index(scene);
        }
    }

    /** It is in no scene, and has nothing in it. */
    public void untrack(Replica replica) {
        if (replica.handle != Replica.NO_HANDLE) {
            handles.release(replica.handle);
            replicas.remove(replica);
            replica.handle = Replica.NO_HANDLE;
            replica.dirty = false;
            replica.history = null;
        }
    }

    /** Gives a player's client a view. {@code known} is what it has from another node, if it comes from one. */
    public Viewer connect(PlayerReplica player, Session session, @Nullable ClientKnowledge known) {
        disconnect(player);
        track(player);
        Viewer viewer = new Viewer(player, session, shared, publisher);
        player.memberships.forEach(member -> publisher.sync(member.scene));
        player.viewer = viewer;
        viewers.add(viewer);
        session.setSource(viewer);
        setShown(player, true);
        player.memberships.forEach(member -> watch(member, viewer));
        if (known != null) {
            viewer.inherit(known);
        }
        return viewer;
    }

    /** Drops the player's view, and tells its client nothing. */
    public void disconnect(PlayerReplica player) {
        if (player.viewer != null) {
            viewers.remove(player.viewer);
            player.viewer = null;
            player.memberships.forEach(Replicator::unwatch);
        }
    }

    /** Whether this node has the player's current values, and may show it to clients. */
    public void setShown(PlayerReplica player, boolean shown) {
        track(player);
        if (player.shown != shown) {
            player.shown = shown;
            player.memberships.forEach(this::review);
        }
    }

    public void join(Scene scene, PlayerReplica player, boolean spectator) {
        track(scene);
        publisher.sync(scene);
        track(player);
        Member member = scene.add(index -> new Member(scene, player, spectator, index));
        member.enteredMillis = shared.nowMillis;
        scene.members.put(player, member);
        player.memberships.add(member);
        scene.file(member);
        review(member);
        if (player.viewer != null) {
            watch(member, player.viewer);
        }
    }

    /** The client gets the area, then its players, then its entities. */
    private void watch(Member member, Viewer viewer) {
        Scene scene = member.scene;
        AreaView view = new AreaView(member, viewer);
        member.view = view;
        scene.views.add(view);
        viewer.refresh(scene);
        view.moveEyes();
        reviewAll(view);
    }

    private void reviewAll(AreaView view) {
        Scene scene = view.member.scene;
        if (scene.grid != null) {
            view.review(view.member);
            scene.unlocated.forEach(view::review);
            Optional.ofNullable(scene.owned.get(view.member.player)).ifPresent(own -> own.all.forEach(view::review));
            publisher.moved(view);
            publisher.finish();
            return;
        } else if (scene.showsPlayers()) {
            scene.members.values().forEach(view::review);
        }
        view.review(view.member);
        scene.entities.forEach(view::review);
    }

    private static void unwatch(Member member) {
        if (member.view != null) {
            member.view.stopWatching();
            member.scene.views.remove(member.view);
            member.view = null;
        }
    }

    public void leave(Scene scene, PlayerReplica player) {
        Member member = scene.members.get(player);
        if (member == null) {
            return;
        }
        publisher.sync(scene);
        track(player);
        AreaView view = member.view;
        if (view != null) {
            List<Presence> seen = view.allSeen();
            seen.forEach(presence -> view.viewer.pinChanges(presence.replica));
            view.viewer.pinChanges(scene);
            seen.stream().filter(presence -> !(presence instanceof Member)).forEach(view::hide);
            unwatch(member);
            seen.stream().filter(presence -> presence instanceof Member).forEach(view::hide);
            view.viewer.vanish(scene);
        }
        withdraw(member);
        scene.members.remove(player);
        player.memberships.remove(member);
    }

    /** Takes an object out of its scene. Those who saw it get its last values first. */
    private void withdraw(Presence presence) {
        for (AreaView view : viewsOf(presence)) {
            view.viewer.pinChanges(presence.replica);
            view.hide(presence);
        }
        publisher.viewpointChanged(presence);
        presence.scene.unfile(presence);
        presence.scene.remove(presence);
        presence.scene.entities.remove(presence);
        publisher.finish();
    }

    private static List<AreaView> viewsOf(Presence presence) {
        List<AreaView> views = new ArrayList<>();
        presence.forEachViewer(viewer -> views.add(presence.scene.viewOf(viewer.player)));
        return views;
    }

    /** Shows or hides an object for each member who could be concerned. */
    private void review(Presence presence) {
        presence.seenByAll = presence.cell == null && presence.isPublic();
        AreaView own = presence.scene.viewOf(presence.replica.owner());
        if (own != null) {
            own.review(presence);
        }
        if (!(presence instanceof Member) || presence.scene.showsPlayers()) {
            (presence.cell == null ? presence.scene.views : presence.cell.watchers)
                    .forEach(view -> view.review(presence));
        }
    }

    /** Spawns an entity, moves it to another scene, or gives it another owner. */
    public void place(EntityReplica entity, Scene scene, @Nullable PlayerReplica owner) {
        // The area's own changes go first, unless they have to wait for SyncEvery.
        if (scene.handle == Replica.NO_HANDLE || scene.syncEveryNanos() == 0) {
            track(scene);
        }
        track(entity);
        Presence old = entity.presence;
        boolean newOwner = !Objects.equals(owner, entity.owner);
        if (old != null && old.scene.equals(scene) && !newOwner) {
            return;
        }
        List<AreaView> before = old == null ? List.of() : viewsOf(old);
        if (old != null) {
            for (AreaView view : before) {
                view.viewer.pinChanges(entity);
                view.forget(old);
            }
            publisher.viewpointChanged(old);
            old.scene.unfile(old);
        }
        Presence presence = old != null && old.scene.equals(scene) ? old : relocate(entity, scene);
        entity.owner = owner;
        scene.file(presence);
        publisher.viewpointChanged(presence);
        for (AreaView view : before) {
            AreaView next = scene.viewOf(view.viewer.player);
            if (next == null || !next.adopt(presence)) {
                view.viewer.vanish(entity);
            } else {
                view.viewer.place(entity);
                if (newOwner && view.viewer.player.equals(owner)) {
                    view.viewer.refresh(entity);
                }
            }
        }
        review(presence);
        publisher.finish();
    }

    private Presence relocate(EntityReplica entity, Scene to) {
        if (entity.presence != null) {
            entity.presence.scene.remove(entity.presence);
            entity.presence.scene.entities.remove(entity.presence);
        }
        Presence presence = to.add(index -> new Presence(to, entity, index));
        presence.enteredMillis = shared.nowMillis;
        to.entities.add(presence);
        entity.presence = presence;
        return presence;
    }

    /** The entity has been destroyed, or has gone where this node doesn't see it. */
    public void remove(EntityReplica entity) {
        if (entity.presence != null) {
            track(entity);
            withdraw(entity.presence);
            entity.presence = null;
            entity.owner = null;
            untrack(entity);
        }
    }

    /** Runs the switch to reloaded declarations, and tells clients of the objects whose kinds now travel differently. */
    public void reload(boolean onlyFlatLocations, Runnable migrate) {
        publisher.syncAll();
        viewers.forEach(Viewer::pinAllChanges);
        flat = onlyFlatLocations;
        migrate.run();
        shared.encoder.forgetTables();
        shared.tick();
        List<Replica> redescribed = new ArrayList<>();
        for (Replica replica : replicas) {
            int number = replica.table().number;
            long[] counts = replica.counts.clone();
            shared.encoder.describe(replica);
            replica.history = History.of(replica, shared.nowMillis);
            if (replica.table().number != number || !Arrays.equals(counts, replica.counts)) {
                redescribed.add(replica);
            }
        }
        redescribed.forEach(this::refresh);
        replicas.stream().filter(Scene.class::isInstance).toList().forEach(scene -> index((Scene) scene));
    }

    private void refresh(Replica replica) {
        long since = replica.properties.publish();
        if (replica.dirty) {
            replica.dirty = false;
            listener.published(replica, since, false);
        }
        Set<Viewer> seeing = new LinkedHashSet<>();
        switch (replica) {
            case Scene scene -> scene.forEachViewer(seeing::add);
            case EntityReplica entity -> Scene.forEachViewer(entity, seeing::add);
            case PlayerReplica player -> player.forEachViewer(seeing::add);
        }
        seeing.forEach(viewer -> viewer.refresh(replica));
    }

    /** Files a scene's objects by its kind's ViewRadius, as that is now. */
    private void index(Scene scene) {
        scene.findHistories();
        double radius = scene.properties.layout().kind().viewRadius();
        if (radius == 0 && scene.grid == null) {
            return;
        }
        List<Presence> all = Stream.concat(scene.members.values().stream(), scene.entities.stream())
                .toList();
        scene.views.forEach(AreaView::stopWatching);
        all.forEach(scene::unfile);
        scene.radius = radius;
        // Smaller cells fit a circle better, but a ball would need too many of them.
        scene.grid = radius == 0 ? null : new Grid<>(radius * AreaView.HYSTERESIS / (flat ? 2 : 1), flat);
        all.forEach(scene::file);
        all.forEach(presence -> presence.seenByAll = presence.cell == null && presence.isPublic());
        for (AreaView view : scene.views) {
            view.moveEyes();
            view.allSeen().forEach(view::review);
            reviewAll(view);
        }
    }

    public List<PropertyTraffic> traffic() {
        return shared.encoder.traffic();
    }
}
