package dev.stemcall.host.persistence;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns rows into objects that are saved from then on, for one version of the scripts. Between steps only. */
record ObjectRestorer(World world, SaveTracker saves, ScriptThread thread, MigrateHook migrate) {
    void restoreArea(AreaHandle area, List<SavedState.Row> rows) {
        Map<WorldObject, PropertyRestorer.Result> restored = new LinkedHashMap<>();
        RowFormat.byEntity(rows).forEach((id, own) -> {
            WorldObject object = id == 0 ? area : entityOf(area, id, own);
            if (object != null) {
                restored.put(object, restore(object, own));
            }
        });
        boolean migrated = restored.values().stream()
                .anyMatch(result -> !result.dealtWith().isEmpty());
        restored.forEach((object, result) -> {
            SavedObject saved =
                    attach(object, RowFormat.ofArea(area), object instanceof EntityState ? object.id() : 0, result);
            if (migrated) {
                // A hook may have moved a value between the area and its entities.
                saved.changedAll();
                saves.unsaved.saveNow(saved);
            }
            if (object instanceof EntityState entity) {
                enter(entity, area, saved);
            }
        });
        saveNewEntities(area);
    }

    /** Adds one entity to an area that has been loaded. */
    void restoreEntity(AreaHandle area, long id, Map<String, byte[]> rows) {
        EntityState entity = entityOf(area, id, rows);
        if (entity != null) {
            enter(entity, area, attach(entity, RowFormat.ofArea(area), id, restore(entity, rows)));
        }
    }

    private void enter(EntityState entity, AreaHandle area, SavedObject saved) {
        saves.owners().restoreVisibleTo(entity, saved);
        world.entities().enter(entity, area, saves.owners().owner(saved), entity.moves());
    }

    /** Null for an entity of a kind that is no longer saved, which stays on disk. */
    @Nullable
    EntityState entityOf(AreaHandle area, long id, Map<String, byte[]> rows) {
        String kind = RowFormat.kindOf(rows);
        return world.kinds().declares(kind, Family.ENTITY)
                        && world.kinds().require(kind, Family.ENTITY).kind().persist()
                ? world.entities().unplaced(id, kind, area)
                : null;
    }

    PropertyRestorer.Result restore(WorldObject object, Map<String, byte[]> rows) {
        saves.restoring = object;
        try {
            PropertyRestorer.Result result =
                    PropertyRestorer.restore(object, rows, migrate).requireMigrated();
            result.misfits().forEach((name, why) -> {
                throw new Failure(
                        Code.MALFORMED,
                        "the saved value of " + object.kind() + "." + name + " doesn't fit its declaration (" + why
                                + "); convert it in the migrate hook, or undo the change");
            });
            return result;
        } catch (Failure failure) {
            throw object instanceof EntityState ? failure.in(object.toString()) : failure;
        } finally {
            saves.restoring = null;
        }
    }

    SavedObject attach(WorldObject object, String owner, long entityId, PropertyRestorer.Result result) {
        SavedObject saved = new SavedObject(owner, entityId, object, result.kept());
        object.setSaved(saved);
        if (object instanceof EntityState entity) {
            saves.owners().add(entity, saved);
        }
        settle(saved, result);
        return saved;
    }

    /** What {@code migrate} assigned and what it took go into one commit. */
    void settle(SavedObject saved, PropertyRestorer.Result result) {
        result.dealtWith().forEach(name -> saved.setRow(name, null));
        result.unsaved().forEach(saved::changed);
        if (!result.dealtWith().isEmpty()) {
            saved.changedAll();
            saves.unsaved.saveNow(saved);
        } else if (saved.hasChanges()) {
            saves.unsaved.saveSoon(saved);
        }
    }

    @Nullable
    Failure attempt(WorldObject object, Runnable load) {
        try {
            load.run();
            return null;
        } catch (Failure failure) {
            return thread.errors()
                    .reportLoad(
                            describe(object) + " can't be loaded, and stays on disk as it was: " + failure.reason());
        }
    }

    static String describe(WorldObject object) {
        return object instanceof PlayerState player ? "the account \"" + player.account() + "\"" : object.toString();
    }

    static Stream<EntityState> savedEntities(AreaHandle area) {
        return area.isLocal()
                ? area.entities().stream()
                        .map(EntityState.class::cast)
                        .filter(entity -> entity.declaration().persist())
                : Stream.empty();
    }

    /** Saves the entities that {@code migrate} has spawned, or that were there before the area or their kind was saved. */
    void saveNewEntities(AreaHandle area) {
        savedEntities(area).filter(entity -> entity.saved() == null).forEach(saves::placed);
    }
}
