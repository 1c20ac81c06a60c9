package dev.stemcall.host.world;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.execution.TimerQueue;
import dev.stemcall.host.state.Layout;
import dev.stemcall.host.sync.EntityReplica;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Spawns, moves and destroys entities, at their home and in copies. Belongs to the node's thread. */
public final class Entities {
    /** How long calls that were on their way can still find where an entity went. */
    private static final long FORWARDING_MILLIS = 60_000;

    /** Asking the heap costs about as much as a spawn. */
    private static final int SPAWNS_PER_HEAP_CHECK = 16;

    private final Operations world;
    private final Directory directory;
    private final Kinds kinds;
    private final Publisher out;
    private final Journal journal;
    private final TimerQueue realTime;
    private final BooleanSupplier heapIsShort;
    private int spawnsUnchecked;

    Entities(
            Operations world,
            Directory directory,
            Kinds kinds,
            Publisher out,
            TimerQueue realTime,
            BooleanSupplier heapIsShort) {
        this.world = world;
        this.directory = directory;
        this.kinds = kinds;
        this.out = out;
        this.journal = out.journal;
        this.realTime = realTime;
        this.heapIsShort = heapIsShort;
    }

    EntityState spawn(AreaHandle area, String kind, Map<String, ?> values, @Nullable PlayerState owner) {
        if (!area.exists()) {
            throw new IllegalStateException(area.whyGone().reason());
        } else if (spawnsUnchecked == 0 && heapIsShort.getAsBoolean()) {
            throw new IllegalStateException("the host is almost out of memory, so " + kind
                    + " can't be spawned; destroy entities that are no longer used, or give the host a larger heap");
        }
        spawnsUnchecked = (spawnsUnchecked + 1) % SPAWNS_PER_HEAP_CHECK;
        Layout layout = kinds.require(kind, Family.ENTITY);
        boolean saved = layout.kind().persist();
        EntityState entity = handle(saved ? out.saver.newId(area) : out.peers.nextId(), kind, area);
        values.forEach((name, value) -> entity.properties().initialize(layout.require(name), value));
        enter(entity, area, owner, 0);
        if (saved) {
            out.saver.placed(entity);
            out.saver.ownerAssigned(entity, owner);
        }
        return entity;
    }

    /** A new handle, which is in no area until it {@linkplain #enter enters} one. */
    public EntityState handle(long id, String kind, AreaHandle area) {
        return new EntityState(world, id, kind, area);
    }

    /** A handle for an entity that is being loaded: the one that this node has from before, or a new one. */
    public EntityState unplaced(long id, String kind, AreaHandle area) {
        EntityState entity = directory.find(id, EntityState.class).orElseGet(() -> handle(id, kind, area));
        if (!entity.isListed()) {
            entity.state = EntityState.State.ABSENT;
            entity.area = area;
        }
        return entity;
    }

    /** Puts it in an area, out of any other. An owner that has left meanwhile takes it along, as it would have later. */
    public void enter(EntityState entity, AreaHandle to, @Nullable PlayerState owner, long moves) {
        AreaHandle from = entity.isListed() ? entity.area : null;
        boolean orphan = owner != null && (!owner.exists() || owner.offline);
        if (orphan && to.isLocal() && !entity.declaration().outlivesOwner()) {
            destroy(entity);
            entity.area = to;
            return;
        }
        PlayerState nextOwner = orphan ? null : owner;
        if (from != null) {
            journal.markRevocation();
        }
        relocate(entity, EntityState.State.HERE, to, nextOwner);
        entity.moves = moves;
        directory.register(entity);
        boolean atHome = entity.isLocal();
        journal.onCommit(() -> {
            stopForgetting(entity);
            out.replicator.place(entity.replica(), to.replica(), nextOwner == null ? null : nextOwner.replica());
            if (atHome) {
                out.peers.moved(entity, from, to);
                startTimers(entity);
            }
        });
    }

    private void relocate(EntityState entity, EntityState.State state, AreaHandle area, @Nullable PlayerState owner) {
        EntityState.State oldState = entity.state;
        AreaHandle oldArea = entity.area;
        PlayerState oldOwner = entity.owner;
        journal.onRollback(() -> {
            entity.state = oldState;
            entity.area = oldArea;
            entity.owner = oldOwner;
        });
        AreaContents contents = state == EntityState.State.HERE ? area.contents : null;
        if (oldArea.contents != null && !oldArea.contents.equals(contents)) {
            oldArea.contents.entities.remove(entity);
            oldArea.contents.touch(entity);
        }
        if (oldOwner != null && (!oldOwner.equals(owner) || contents == null)) {
            oldOwner.owned.remove(entity);
        }
        entity.state = state;
        entity.area = area;
        entity.owner = owner;
        if (contents != null) {
            contents.entities.add(entity);
            contents.touch(entity);
            if (owner != null) {
                owner.owned.add(entity);
            }
        }
    }

    private void startTimers(EntityState entity) {
        entity.area.whenSettled(() -> {
            if (entity.exists() && entity.isLocal()) {
                out.events.started(entity);
            }
        });
    }

    private static void stopForgetting(EntityState entity) {
        if (entity.forgetting != null) {
            entity.forgetting.cancel();
            entity.forgetting = null;
        }
    }

    /** Takes it out of its area here, and keeps the way to the area where it is now; null if it has been destroyed. */
    public void leave(EntityState entity, @Nullable AreaHandle destination) {
        if (destination == null) {
            relocate(entity, EntityState.State.ABSENT, entity.area, entity.owner);
        } else {
            relocate(entity, EntityState.State.AWAY, destination, entity.owner);
            directory.register(entity);
        }
        journal.onCommit(() -> {
            stopForgetting(entity);
            out.replicator.remove(entity.replica());
            out.events.stopped(entity);
            out.saver.unloaded(entity);
            if (destination == null) {
                directory.forget(entity);
            } else {
                entity.forgetting = realTime.after(FORWARDING_MILLIS, () -> directory.forget(entity));
            }
        });
    }

    void destroy(EntityState entity) {
        if (entity.declaration().persist()) {
            out.saver.deleted(entity);
        }
        unload(entity);
    }

    /** Destroys it, but leaves what is saved of it. */
    public void unload(EntityState entity) {
        AreaHandle from = entity.isListed() ? entity.area : null;
        if (entity.state != EntityState.State.ABSENT) {
            leave(entity, null);
        }
        if (from != null) {
            journal.onCommit(() -> out.peers.moved(entity, from, null));
        }
    }

    CompletableFuture<@Nullable Void> moveTo(EntityState entity, AreaHandle to) {
        world.open(to);
        if (!to.isReady()) {
            return journal.promise(done -> to.whenReady(() -> move(entity, to, done)));
        }
        CompletableFuture<@Nullable Void> done = journal.promise(_ -> {});
        move(entity, to, done);
        return done;
    }

    private void move(EntityState entity, AreaHandle to, CompletableFuture<@Nullable Void> done) {
        if (entity.exists() && !to.exists()) {
            done.completeExceptionally(to.whyGone());
        } else if (entity.exists() && !entity.isLocal()) {
            done.completeExceptionally(new Failure(Code.UNAVAILABLE, entity + " has moved to another node"));
        } else if (entity.exists() && !to.isLocal() && journal.isOpen()) {
            // The entity travels with all that the step goes on to write.
            journal.afterCommit(() -> to.whenReady(() -> move(entity, to, done)));
        } else if (entity.exists() && !to.isLocal()) {
            out.homes().handOver(entity, to, done);
        } else {
            if (entity.exists() && !to.equals(entity.area)) {
                enter(entity, to, entity.owner, entity.moves + 1);
                if (entity.declaration().persist()) {
                    out.saver.placed(entity);
                }
            }
            journal.onCommit(() -> done.complete(null));
        }
    }

    void setOwner(EntityState entity, @Nullable PlayerState owner) {
        if (entity.declaration().persist()) {
            out.saver.ownerAssigned(entity, owner);
        }
        if (owner != null && (!owner.exists() || owner.offline)) {
            loseOwner(entity);
        } else {
            changeOwner(entity, owner);
        }
    }

    void loseOwner(EntityState entity) {
        if (entity.isLocal() && entity.declaration().outlivesOwner()) {
            changeOwner(entity, null);
        } else if (entity.isLocal()) {
            destroy(entity);
        }
    }

    public void changeOwner(EntityState entity, @Nullable PlayerState owner) {
        if (entity.state != EntityState.State.HERE || Objects.equals(owner, entity.owner)) {
            return;
        } else if (entity.owner != null) {
            journal.markRevocation();
        }
        AreaHandle area = entity.area;
        boolean atHome = entity.isLocal();
        relocate(entity, entity.state, area, owner);
        journal.onCommit(() -> {
            out.replicator.place(entity.replica(), area.replica(), owner == null ? null : owner.replica());
            if (atHome) {
                out.peers.ownerChanged(entity, area, owner);
            }
        });
    }

    void setVisibleTo(EntityState entity, @Nullable List<PlayerState> players) {
        if (entity.declaration().persist()) {
            out.saver.visibleToAssigned(entity, players);
        }
        List<PlayerState> before = entity.visibleTo;
        entity.visibleTo = players;
        journal.onRollback(() -> entity.visibleTo = before);
        setVisibleToIds(
                entity,
                players == null ? null : players.stream().map(PlayerState::id).toList());
    }

    /** For an entity that has come from another node. */
    public void restoreVisibleTo(EntityState entity, @Nullable List<Long> ids) {
        entity.visibleTo = ids == null
                ? null
                : ids.stream()
                        .flatMap(id -> directory.find(id, PlayerState.class).stream())
                        .toList();
        setVisibleToIds(entity, ids);
    }

    private void setVisibleToIds(EntityState entity, @Nullable List<Long> ids) {
        EntityReplica replica = entity.replica();
        Set<Long> before = replica.visibleTo();
        replica.setVisibleTo(ids == null ? null : Set.copyOf(ids));
        if (!Objects.equals(before, replica.visibleTo())) {
            journal.record(out.replicator.visibilityChange(replica, before, entity::isLocal));
        }
    }

    /** Keeps it as it is while another node considers it. Scripts no longer find it in its area. */
    public void freeze(EntityState entity) {
        out.replicator.track(entity.replica());
        relocate(entity, EntityState.State.OFFERED, entity.area, entity.owner);
        entity.waiting = new ArrayList<>();
        out.events.stopped(entity);
    }

    /** Ends the freeze. If it hasn't left, it catches up with what happened to its area and owner meanwhile. */
    public void thaw(EntityState entity) {
        // If its area has ended meanwhile, it has been taken out of the scene, though the area may be open again.
        if (entity.state == EntityState.State.OFFERED && entity.replica().scene() == null) {
            leave(entity, null);
        } else if (entity.state == EntityState.State.OFFERED) {
            relocate(entity, EntityState.State.HERE, entity.area, entity.owner);
            startTimers(entity);
            if (entity.owner != null && !entity.owner.exists()) {
                loseOwner(entity);
            }
        }
        List<Runnable> waiting = Objects.requireNonNull(entity.waiting);
        entity.waiting = null;
        waiting.forEach(entity::whenReady);
    }
}
