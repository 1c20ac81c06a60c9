package dev.stemcall.host.persistence;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Saver;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows what steps do to objects that have been loaded, and has it saved. Belongs to the node's thread. */
public final class SaveTracker implements Saver {
    private static final Logger LOG = LoggerFactory.getLogger(SaveTracker.class);

    /** How often a handler that runs all the time may wait for a commit before the developer is told. */
    private static final int WAITS_BEFORE_WARNING = 20;

    final CommitQueue queue;
    final UnsavedChanges unsaved;
    final EntityIds ids;

    /** Areas whose rows are on their way. */
    final Set<AreaHandle> loading = new HashSet<>();

    /** The object that {@code migrate} may change, although it is not in the world yet. */
    @Nullable
    WorldObject restoring;

    private final ScriptThread thread;
    private final Journal journal;
    private final Map<String, Integer> waitsByHandler = new HashMap<>();
    private Set<String> frequentHandlers = Set.of();
    private @Nullable SavedOwners owners;

    public SaveTracker(CommitQueue queue, ScriptThread thread) {
        this.queue = queue;
        this.thread = thread;
        this.journal = thread.journal();
        this.unsaved = new UnsavedChanges(queue, thread.gameTime());
        this.ids = new EntityIds(queue, thread);
    }

    /** The world needs its saver first. */
    public void serve(World world) {
        owners = new SavedOwners(world.directory(), world.entities());
    }

    SavedOwners owners() {
        return Objects.requireNonNull(owners);
    }

    /** Makes the log say when an {@code Input} or a fast timer keeps waiting for commits. */
    public void watchFrequentHandlers(Contract contract) {
        frequentHandlers = Stream.concat(
                        contract.calls().stream()
                                .filter(call -> call.options().inputRate() > 0)
                                .map(Call::name),
                        contract.timers().stream()
                                .filter(timer -> timer.periodMillis() < 500)
                                .map(timer -> timer.name()))
                .collect(Collectors.toSet());
        waitsByHandler.clear();
    }

    /** Puts every change into the next commit, the lazy ones too. */
    public void flush() {
        unsaved.encodeAll();
    }

    @Override
    public void changing(WorldObject object, Slot slot) {
        SavedObject saved = loaded(object);
        if (saved != null && slot.property.persist() == Persist.STRICT) {
            queue.join();
            if (!frequentHandlers.isEmpty()) {
                countWait(slot);
            }
        } else if (slot.property.persist() == Persist.STRICT && !object.exists() && !object.equals(restoring)) {
            // The rest of the step would be saved without this, as in a trade with a player who has left.
            throw new IllegalStateException(object + " is gone, so a change of " + slot + " could not be saved"
                    + (object instanceof PlayerState ? "; reach its account with Host.account" : ""));
        }
    }

    private void countWait(Slot slot) {
        String handler = Objects.toString(thread.currentHandler(), "");
        if (frequentHandlers.contains(handler)
                && waitsByHandler.merge(handler, 1, Integer::sum) == WAITS_BEFORE_WARNING) {
            LOG.warn(
                    "{} runs many times a second and changes {}, so its output keeps waiting for the disk. Declare that property Persist Lazy.",
                    handler,
                    slot);
        }
    }

    private @Nullable SavedObject loaded(WorldObject object) {
        SavedObject saved = SavedObject.of(object);
        if (saved == null && object instanceof AreaHandle area && loading.contains(area)) {
            throw new IllegalStateException(
                    area + " is still being loaded; use it in areaCreated or in a call that is addressed"
                            + " to it, or await its add first");
        }
        return saved;
    }

    @Override
    public void reading(WorldObject object) {
        SavedObject saved = journal.isOpen() ? loaded(object) : null;
        if (saved != null) {
            journal.holdOutput(saved.ticket);
        }
    }

    @Override
    public void changed(WorldObject object, Slot slot) {
        SavedObject saved = SavedObject.of(object);
        if (saved != null) {
            saved.changed(slot);
            if (slot.property.persist() == Persist.STRICT || queue.isJoined()) {
                unsaved.saveNow(saved);
            } else {
                unsaved.saveSoon(saved);
            }
        }
    }

    @Override
    public long newId(AreaHandle area) {
        loaded(area);
        return ids.next();
    }

    /** In an area that is not saved, as a match is not, an entity isn't either. */
    @Override
    public void placed(EntityState entity) {
        SavedObject area = SavedObject.of(entity.area());
        if (area == null) {
            deleted(entity);
        } else {
            long id = EntityIds.isSaved(entity.id()) || entity.saved() != null ? entity.id() : ids.next();
            // This comes first, since a script may catch what join throws.
            journal.onCommit(() -> place(entity, id, area.owner));
            queue.join();
        }
    }

    private void place(EntityState entity, long id, String owner) {
        SavedObject saved = SavedObject.of(entity);
        if (saved == null) {
            saved = new SavedObject(owner, id, entity, new LinkedHashMap<>());
            entity.setSaved(saved);
            saved.setRow(RowFormat.KIND, entity.kind());
            saved.changedAll();
            setOwner(entity, entity.owner());
            setVisibleTo(entity, entity.limitedTo());
        } else if (!saved.owner.equals(owner)) {
            queue.append(new Write.MoveEntity(saved.owner, saved.entity, owner));
            saved.owner = owner;
        }
        unsaved.saveNow(saved);
    }

    @Override
    public void ownerAssigned(EntityState entity, @Nullable PlayerState owner) {
        whenSaved(entity, () -> setOwner(entity, owner));
    }

    @Override
    public void visibleToAssigned(EntityState entity, @Nullable List<PlayerState> players) {
        whenSaved(entity, () -> setVisibleTo(entity, players));
    }

    /** An entity that this step has spawned is saved only at the commit. */
    private void whenSaved(EntityState entity, Runnable change) {
        if (SavedObject.of(entity) != null) {
            queue.join();
        }
        journal.onCommit(change);
    }

    private void setOwner(EntityState entity, @Nullable PlayerState owner) {
        setRow(entity, RowFormat.OWNER, owner == null ? null : owner.account());
    }

    private void setVisibleTo(EntityState entity, @Nullable List<PlayerState> players) {
        setRow(
                entity,
                RowFormat.VISIBLE_TO,
                players == null
                        ? null
                        : players.stream().map(PlayerState::account).toList());
    }

    private void setRow(EntityState entity, String name, @Nullable Object value) {
        SavedObject saved = SavedObject.of(entity);
        if (saved != null && !Objects.equals(saved.row(name), value)) {
            owners().remove(entity, saved);
            saved.setRow(name, value);
            owners().add(entity, saved);
            unsaved.saveNow(saved);
        }
    }

    @Override
    public void deleted(EntityState entity) {
        whenSaved(entity, () -> {
            SavedObject saved = SavedObject.of(entity);
            if (saved != null) {
                unloaded(entity);
                queue.append(new Write.DeleteEntity(saved.owner, saved.entity));
            }
        });
    }

    @Override
    public void unloaded(WorldObject object) {
        SavedObject saved = SavedObject.of(object);
        if (saved != null) {
            object.setSaved(null);
            unsaved.encode(saved);
            if (object instanceof EntityState entity) {
                owners().remove(entity, saved);
            }
        }
    }

    @Override
    public void erased(AreaHandle area) {
        queue.add(new Write.Erase(RowFormat.ofArea(area)), 0);
    }

    /** Deletes what is saved for a player who has been unloaded. */
    public void erase(String account) {
        queue.append(new Write.Erase(RowFormat.ofPlayer(account)));
    }

    @Override
    public void loggedIn(PlayerState player) {
        owners().loggedIn(player);
    }
}
