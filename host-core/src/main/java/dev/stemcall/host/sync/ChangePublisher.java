package dev.stemcall.host.sync;

import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.spatial.Cell;
import dev.stemcall.host.state.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes committed changes to the clients that see them, and works out who that is. The cost follows the changes and their
 * receivers: an object that doesn't change is never looked at, unless a viewpoint moves near it.
 */
final class ChangePublisher implements Viewer.Publisher {
    private static final int PREFETCH_BATCH = 32;

    private final ClientStream.Shared shared;
    private final Replicator.Listener listener;
    private final TimerQueue time;
    private final Runnable requestFlush;
    private final Delta delta;

    /** What is published at the end of the turn: scenes, and players who are in no Visible area. */
    private final ArrayDeque<Scene> dueScenes = new ArrayDeque<>();

    private final ArrayDeque<Replica> duePlayers = new ArrayDeque<>();

    /** All scenes with pending changes, whether they are due or wait for SyncEvery, in no order. */
    private final List<Scene> pendingScenes = new ArrayList<>();

    private final List<AreaView> dueViews = new ArrayList<>();
    private final NearbyChanges nearby = new NearbyChanges();

    /** Changes that every member of {@link #batchScene} gets, with the version that each object had before. */
    private final ChangeBatch batch;

    private final List<Replica> batchReplicas = new ArrayList<>();
    private long[] batchVersions = new long[16];
    private @Nullable Scene batchScene;
    private final List<Viewer> upToDate = new ArrayList<>();
    private final List<Viewer> behind = new ArrayList<>();
    private long lastMark;

    @SuppressWarnings("UnusedVariable") // See ValueChange.prefetch.
    private int prefetched;

    ChangePublisher(ClientStream.Shared shared, Replicator.Listener listener, TimerQueue time, Runnable requestFlush) {
        this.shared = shared;
        this.listener = listener;
        this.time = time;
        this.requestFlush = requestFlush;
        this.delta = new Delta(shared.payloads);
        this.batch = new ChangeBatch(shared.payloads);
    }

    /** {@code paced} is false for a copy, whose home has waited for SyncEvery already. */
    void changed(Replica replica, boolean paced) {
        if (replica.dirty || replica.handle == Replica.NO_HANDLE) {
            return;
        }
        replica.dirty = true;
        if (replica instanceof EntityReplica entity) {
            add(Objects.requireNonNull(entity.scene()), replica, paced);
        } else if (replica instanceof Scene scene) {
            add(scene, replica, paced);
        } else {
            boolean inScene = false;
            for (Member member : ((PlayerReplica) replica).memberships) {
                if (member.scene.showsPlayers() || member.cell != null) {
                    inScene = true;
                    add(member.scene, replica, paced);
                }
            }
            if (!inScene) {
                duePlayers.add(replica);
                requestFlush.run();
            }
        }
    }

    private void add(Scene scene, Replica replica, boolean paced) {
        if (scene.pending.isEmpty()) {
            scene.pendingIndex = pendingScenes.size();
            pendingScenes.add(scene);
        }
        scene.pending.add(replica);
        if (scene.grid != null && replica.owner() != null) {
            scene.pendingViewpoints.add(replica);
        }
        if (scene.scheduled) {
            return;
        }
        scene.scheduled = true;
        long periodNanos = paced ? scene.syncEveryNanos() : 0;
        long waitNanos = periodNanos == 0 ? 0 : scene.scheduleSync(time.nanos(), periodNanos);
        if (waitNanos <= 0) {
            makeDue(scene);
        } else {
            time.after(Math.ceilDiv(waitNanos, 1_000_000), () -> makeDue(scene));
        }
    }

    private void makeDue(Scene scene) {
        dueScenes.add(scene);
        requestFlush.run();
    }

    /** Ends the turn. */
    void syncDue() {
        for (Scene scene = dueScenes.poll(); scene != null; scene = dueScenes.poll()) {
            scene.scheduled = false;
            sync(scene);
        }
        for (Replica player = duePlayers.poll(); player != null; player = duePlayers.poll()) {
            publish(player);
        }
    }

    void syncAll() {
        while (!pendingScenes.isEmpty()) {
            sync(pendingScenes.getFirst());
        }
        syncDue();
    }

    @Override
    public void syncFor(PlayerReplica player) {
        if (!pendingScenes.isEmpty()) {
            for (int i = 0; i < player.memberships.size(); i++) {
                sync(player.memberships.get(i).scene);
            }
        }
        publish(player);
    }

    void sync(Scene scene) {
        if (scene.pending.isEmpty()) {
            return;
        }
        shared.tick();
        if (scene.grid != null) {
            // Viewpoints move first, or two objects that travel together would lose sight of each other for a moment.
            scene.pendingViewpoints.forEach(this::readPositions);
            dueViews.forEach(AreaView::moveEyes);
        }
        for (int i = 0; i < scene.pending.size(); i++) {
            if (i % PREFETCH_BATCH == 0 && scene.pending.size() - i >= PREFETCH_BATCH) {
                prefetch(scene.pending, i);
            }
            if (scene.pending.get(i).dirty) {
                distribute(scene.pending.get(i));
            }
        }
        clearPending(scene);
        finish();
    }

    private void clearPending(Scene scene) {
        // A client that is closed while its changes go out may have synced the scene already.
        if (!scene.pending.isEmpty()) {
            scene.pending.clear();
            scene.pendingViewpoints.clear();
            pendingScenes.getLast().pendingIndex = scene.pendingIndex;
            pendingScenes.set(scene.pendingIndex, pendingScenes.getLast());
            pendingScenes.removeLast();
        }
    }

    private void prefetch(List<Replica> replicas, int from) {
        int sum = 0;
        for (int i = from; i < from + PREFETCH_BATCH; i++) {
            Replica replica = replicas.get(i);
            sum += replica.properties.prefetch() + replica.counts.length;
            sum += replica instanceof EntityReplica entity && entity.presence != null ? entity.presence.index : 0;
        }
        prefetched = sum;
    }

    @Override
    public void publish(Replica replica) {
        if (replica.dirty) {
            shared.tick();
            distribute(replica);
            finish();
        }
    }

    private void readPositions(Replica replica) {
        if (replica instanceof EntityReplica entity && entity.presence != null) {
            readPosition(entity.presence);
        } else if (replica instanceof PlayerReplica player) {
            player.memberships.forEach(this::readPosition);
        }
    }

    private void readPosition(Presence presence) {
        Slot location =
                presence.cell == null ? null : presence.replica.table().layout.location();
        if (location != null && presence.moveTo(presence.replica.properties.peek(location))) {
            presence.moved = true;
            viewpointChanged(presence);
        }
    }

    /** If the presence is a viewpoint, its owner looks around at the next {@link #finish}. */
    void viewpointChanged(Presence presence) {
        PlayerReplica owner = presence.replica.owner();
        if (owner != null && presence.isViewpoint()) {
            moved(presence.scene.viewOf(owner));
        }
    }

    void moved(@Nullable AreaView view) {
        if (view != null) {
            view.moved = true;
            makeDue(view);
        }
    }

    private void makeDue(AreaView view) {
        if (!view.due) {
            view.due = true;
            dueViews.add(view);
        }
    }

    private void distribute(Replica replica) {
        replica.dirty = false;
        shared.encoder.publish(replica, delta);
        if (delta.jump) {
            replica.jumpMillis = shared.nowMillis;
        }
        if (replica.history != null) {
            replica.history.record(replica, delta.since, delta.jump, shared.nowMillis);
        }
        listener.published(replica, delta.since, delta.jump);
        switch (replica) {
            case EntityReplica entity -> update(Objects.requireNonNull(entity.presence), true);
            case Scene scene -> share(scene, scene);
            case PlayerReplica player -> {
                for (int i = 0; i < player.memberships.size(); i++) {
                    Member member = player.memberships.get(i);
                    if (member.isPublic() || member.cell != null) {
                        update(member, player.memberships.size() == 1);
                    }
                }
                if (player.viewer != null) {
                    deliver(player.viewer, player);
                }
            }
        }
        PlayerReplica owner = delta.ownerOnly.bytes().size() == 0 ? null : replica.owner();
        if (owner != null && owner.viewer != null && owner.viewer.deltaSerial == delta.serial) {
            owner.viewer.change(replica, delta, delta.ownerOnly);
        }
    }

    /** Sends the delta to those who go on seeing the object, and shows or hides it where that has changed. */
    private void update(Presence presence, boolean mayShare) {
        Scene scene = presence.scene;
        Cell<Presence, AreaView> cell = presence.cell;
        if (cell == null) {
            boolean wasSeenByAll = presence.seenByAll;
            presence.seenByAll = presence.isPublic();
            if (wasSeenByAll && presence.seenByAll && mayShare) {
                share(scene, presence.replica);
                // Looking up the owner's view takes as long as all the rest, and most entities have no more for it.
                boolean ownerGetsMore =
                        presence instanceof Member || delta.ownerOnly.bytes().size() > 0;
                AreaView own = ownerGetsMore ? scene.viewOf(presence.replica.owner()) : null;
                if (own != null) {
                    own.viewer.deltaSerial = delta.serial;
                }
            } else {
                review(scene.views, presence);
            }
            return;
        }
        AreaView own = scene.viewOf(presence.replica.owner());
        readPosition(presence);
        if (presence.moved) {
            presence.moved = false;
            presence.cell = Objects.requireNonNull(scene.grid).place(presence, cell);
        }
        if (!cell.equals(presence.cell)) {
            review(cell.watchers, presence);
            review(Objects.requireNonNull(presence.cell).watchers, presence);
        } else if (mayShare && presence.isPublic() && isPlain(delta)) {
            nearby.add(presence, cell, delta, own);
        } else {
            review(cell.watchers, presence);
        }
        if (own != null && own.sees(presence)) {

            deliver(own.viewer, presence.replica);
        }
    }

    private boolean isPlain(Delta changes) {
        int size = changes.common.bytes().size();
        return size > 0
                && !changes.jump
                && shared.encoder.fitsFrame(size)
                && changes.common.hstrings().isEmpty();
    }

    private void review(List<AreaView> views, Presence presence) {

        for (int i = 0; i < views.size(); i++) {
            AreaView view = views.get(i);
            if (view.review(presence)) {
                deliver(view.viewer, presence.replica);
            } else if (view.sees(presence) && !view.viewer.knewAlready(presence)) {
                // It has just appeared, with the values that the delta leads to.
                view.viewer.deltaSerial = delta.serial;
            }
        }
    }

    private void deliver(Viewer viewer, Replica replica) {
        if (viewer.deltaSerial != delta.serial) {
            viewer.deltaSerial = delta.serial;
            viewer.change(replica, delta, delta.common);
        }
    }

    private void share(Scene scene, Replica replica) {
        int size = delta.common.bytes().size();
        if (size == 0 || scene.views.isEmpty()) {
            return;
        } else if (delta.jump || !shared.encoder.fitsFrame(size)) {
            scene.forEachViewer(viewer -> deliver(viewer, replica));
            return;
        } else if (!scene.equals(batchScene)) {
            sendBatch();
            batchScene = scene;
        }
        if (batchReplicas.size() == batchVersions.length) {
            batchVersions = Arrays.copyOf(batchVersions, batchVersions.length * 2);
        }
        batchVersions[batchReplicas.size()] = delta.since;
        batchReplicas.add(replica);
        batch.add(replica, delta.common);
    }

    private void sendBatch() {
        if (batchScene == null) {
            return;
        }
        // In a loop as short as this, the CPU fetches the state of several clients at once.
        for (int i = 0; i < batchScene.views.size(); i++) {
            Viewer viewer = batchScene.views.get(i).viewer;
            (viewer.isUpToDate() ? upToDate : behind).add(viewer);
        }
        for (int i = 0; i < upToDate.size(); i++) {
            upToDate.get(i).stream.sendState(batch.frames(), batch.ticket);
        }
        for (Viewer viewer : behind) {
            for (int i = 0; i < batchReplicas.size(); i++) {
                viewer.markStale(batchReplicas.get(i), batchVersions[i], false);
            }
        }
        upToDate.clear();
        behind.clear();
        batchScene = null;
        batchReplicas.clear();
        batch.clear();
    }

    /** Lets those look around whose viewpoints or surroundings have changed, and sends what has been collected. */
    void finish() {
        sendBatch();
        nearby.forEachWatcher(this::makeDue);
        for (int i = 0; i < dueViews.size(); i++) {
            AreaView view = dueViews.get(i);
            view.due = false;
            if (view.equals(view.member.view)) {
                lastMark += 2;
                view.lookAround(nearby, lastMark);
            }
        }
        dueViews.clear();
        nearby.clear();

        shared.sendBatches();
    }
}
