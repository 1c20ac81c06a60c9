package dev.stemcall.host.world;

import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.sync.EntityReplica;
import dev.stemcall.host.sync.PlayerReplica;
import dev.stemcall.host.sync.Scene;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens, closes and destroys areas, and follows where their homes are. Belongs to the node's thread. */
public final class Areas {
    /** How long messages that were on their way can still find a closed area by its id. */
    private static final long REOPENING_MILLIS = 60_000;

    private static final long EXPECTING_MILLIS = 5000;

    private final Directory directory;
    private final AreaNames names;
    private final Entities entities;
    private final Memberships memberships;
    private final IdleAreas idle;
    private final Publisher out;
    private final Journal journal;
    private final ScriptThread thread;

    /** Keeps their handles from being collected. */
    private final ArrayDeque<AreaHandle> closedLately = new ArrayDeque<>();

    Areas(
            Directory directory,
            AreaNames names,
            Entities entities,
            Memberships memberships,
            IdleAreas idle,
            Publisher out,
            ScriptThread thread) {
        this.directory = directory;
        this.names = names;
        this.entities = entities;
        this.memberships = memberships;
        this.idle = idle;
        this.out = out;
        this.journal = out.journal;
        this.thread = thread;
    }

    /** The one handle of an area, which does nothing until it is {@linkplain #open opened}. Any thread. */
    public AreaHandle handle(String kind, String name) {
        return names.handle(kind, name);
    }

    /** Also finds an area that has closed lately. */
    public @Nullable AreaHandle find(long id) {
        return names.find(id);
    }

    /** Finds or makes the area, unless that has been done. */
    public void open(AreaHandle area) {
        if (area.state != AreaHandle.State.CLOSED) {
            return;
        }
        unsettle(area);
        Peers.Homes homes = out.peers.homes();
        if (homes == null) {
            createHere(area);
        } else {
            journal.onCommit(() -> {
                homes.announce(area);
                homes.locate(area);
            });
        }
    }

    /** Another node is opening the area, so for a while scripts here find it even before its home has spoken. */
    public void expect(AreaHandle area) {
        if (area.state == AreaHandle.State.CLOSED) {
            area.expected = true;
            thread.realTime().after(EXPECTING_MILLIS, () -> area.expected = false);
        }
    }

    /** For {@code Host.findArea}. */
    public @Nullable AreaHandle findOpen(String kind, String name) {
        AreaHandle named = out.peers.homes() == null ? null : names.find(AreaHandle.idOf(kind, Text.wellFormed(name)));
        if (named != null && named.expected) {
            open(named);
        }
        return directory.findArea(kind, name);
    }

    /** Stops the area's timers, and makes what is asked of it wait, until it is handed over or settled again. */
    public void suspend(AreaHandle area) {
        change(area, AreaHandle.State.SUSPENDED, area.home);
        stopTimers(area);
    }

    /** The area has no known home for now. What is asked of it waits, and its timers stop. */
    public void unsettle(AreaHandle area) {
        if (area.state == AreaHandle.State.CLOSED) {
            renew(area);
        }
        change(area, AreaHandle.State.LOCATING, 0);
        directory.register(area);
        journal.onCommit(() -> stopTimers(area));
    }

    /** An area that opens again starts from scratch, with today's declarations. */
    private void renew(AreaHandle area) {
        area.expected = false;
        Properties oldProperties = area.properties;
        Scene oldScene = area.scene;
        AreaContents oldContents = area.contents;
        area.properties = null;
        area.scene = null;
        area.contents = null;
        journal.onRollback(() -> {
            area.properties = oldProperties;
            area.scene = oldScene;
            area.contents = oldContents;
        });
    }

    private void change(AreaHandle area, AreaHandle.State state, long home) {
        AreaHandle.State oldState = area.state;
        long oldHome = area.home;
        area.state = state;
        area.home = home;
        journal.onRollback(() -> {
            area.state = oldState;
            area.home = oldHome;
        });
    }

    /** Follows a committed change in an area's members or state. */
    void changed(AreaHandle area) {
        idle.update(area);
        out.events.changed(area);
    }

    /** At its home. */
    void relabel(AreaHandle area, Map<String, String> labels, boolean locked) {
        Map<String, String> oldLabels = area.labels();
        boolean wasLocked = area.locked();
        if (locked != wasLocked || !labels.equals(oldLabels)) {
            area.follow(labels, locked);
            journal.onRollback(() -> area.follow(oldLabels, wasLocked));
            journal.onCommit(() -> {
                out.peers.relabeled(area);
                out.events.changed(area);
            });
        }
    }

    private void stopTimers(AreaHandle area) {
        changed(area);
        out.events.stopped(area);
        if (area.contents != null) {
            area.contents.entities.toList().forEach(out.events::stopped);
        }
    }

    /** Makes this node the home of a new area. */
    public void createHere(AreaHandle area) {
        beginHere(area);
        if (!area.isMatch()) {
            relabel(area, Map.of(), false);
        }
        if (!out.events.needsCreation(area)) {
            settle(area, area.home);
            return;
        }
        journal.onCommit(() -> out.events.create(area, failure -> {
            if (area.state == AreaHandle.State.CREATING && failure == null) {
                settle(area, area.home);
            } else if (area.state == AreaHandle.State.CREATING) {
                fail(area, Objects.requireNonNull(failure));
            }
        }));
    }

    /** The area doesn't open. What waits for it fails, and the next use tries again. */
    public void fail(AreaHandle area, Failure failure) {
        area.failure = failure;
        unload(area, AreaHandle.State.FAILED);
    }

    /** Makes this node its home. What is asked of it still waits, until it is settled. */
    public void beginHere(AreaHandle area) {
        change(area, AreaHandle.State.CREATING, area.world.self());
        area.contents = new AreaContents(journal);
    }

    /** Lets everything go on that has waited for the area. */
    public void settle(AreaHandle area, long home) {
        if (area.state == AreaHandle.State.CLOSED) {
            renew(area);
        }
        change(area, AreaHandle.State.OPEN, home);
        directory.register(area);
        journal.onCommit(() -> {
            if (area.contents != null && area.isLocal() && area.exists()) {
                out.events.started(area);
                area.contents.entities.toList().forEach(out.events::started);
                changed(area);
            }
            resume(area);
        });
    }

    /** What waits may run scripts, so it can't run inside a commit. */
    private void resume(AreaHandle area) {
        if (area.waiting.isEmpty() && area.state != AreaHandle.State.FAILED) {
            return;
        }
        thread.defer(() -> {
            List<Runnable> tasks = List.copyOf(area.waiting);
            area.waiting.clear();
            tasks.forEach(task -> ScriptThread.guarded(() -> area.whenSettled(task)));
            if (area.state == AreaHandle.State.FAILED && area.isMatch()) {
                retire(area);
            } else if (area.state == AreaHandle.State.FAILED) {
                area.state = AreaHandle.State.CLOSED;
            }
        });
    }

    /** Runs {@code areaClosed}, and then unloads the area. What is asked of it meanwhile opens it again. */
    void close(AreaHandle area) {
        change(area, AreaHandle.State.CLOSING, area.home);
        stopTimers(area);
        out.events.closed(area, () -> {
            if (area.state == AreaHandle.State.CLOSING) {
                unload(area, area.isMatch() ? AreaHandle.State.DESTROYED : AreaHandle.State.CLOSED);
            }
        });
    }

    void destroy(AreaHandle area) {
        if (area.state == AreaHandle.State.CLOSED) {
            retire(area);
        } else if (area.exists()) {
            boolean closing = area.state == AreaHandle.State.CLOSING;
            unload(area, AreaHandle.State.DESTROYED);
            if (!closing) {
                journal.onCommit(() -> {
                    area.readOnly = true;
                    out.events.closed(area, () -> area.readOnly = false);
                });
            }
        }
    }

    void erase(AreaHandle area) {
        if (!area.equals(directory.find(area.id()))) {
            throw new IllegalStateException(
                    area + " has already been destroyed; get the area by name again to erase it");
        }
        destroy(area);
        out.saver.erased(area);
    }

    private void unload(AreaHandle area, AreaHandle.State end) {
        AreaContents contents = Objects.requireNonNull(area.contents);
        Stream.of(contents.members, contents.seats, contents.spectators)
                .forEach(players -> players.toList().forEach(member -> memberships.expel(area, member, () -> {})));
        contents.entities.toList().forEach(entities::unload);
        end(area, end);
        journal.onCommit(() -> out.peers.closed(area, end == AreaHandle.State.DESTROYED));
    }

    /** Another node's area has been destroyed, or has closed. */
    public void endCopy(AreaHandle area, boolean destroyed) {
        dropCopy(area);
        end(area, destroyed ? AreaHandle.State.DESTROYED : AreaHandle.State.CLOSED);
    }

    private void end(AreaHandle area, AreaHandle.State end) {
        if (end == AreaHandle.State.DESTROYED) {
            retire(area);
        } else {
            change(area, end, area.home);
            closedLately.add(area);
            thread.realTime().after(REOPENING_MILLIS, closedLately::remove);
        }
        Scene scene = area.replica();
        journal.onCommit(() -> {
            // Only entities that are on offer to another node are left.
            scene.entities().forEach(out.replicator::remove);
            out.replicator.untrack(scene);
            out.saver.unloaded(area);
            directory.forget(area);
            stopTimers(area);
            resume(area);
        });
    }

    private void retire(AreaHandle area) {
        change(area, AreaHandle.State.DESTROYED, area.home);
        names.retire(area);
        journal.onRollback(() -> names.restore(area));
    }

    /** Drops what this node holds of an area whose home is not here. Its entities' handles still lead to the home. */
    public void dropCopy(AreaHandle area) {
        Scene scene = area.replica();
        for (PlayerReplica member : List.copyOf(scene.players())) {
            directory.find(member.id, PlayerState.class).ifPresent(player -> memberships.dismiss(area, player));
        }
        for (EntityReplica each : scene.entities()) {
            directory.find(each.id, EntityState.class).ifPresent(entity -> entities.leave(entity, area));
        }
        out.saver.unloaded(area);
        area.contents = null;
        area.properties().reset();
    }
}
