package dev.stemcall.host.persistence;

import dev.stemcall.host.state.Slot;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.UnmigratedValues;
import dev.stemcall.host.world.WorldObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings the live objects' saved data in line with reloaded declarations. Used once, between steps. */
public final class ReloadMigration {
    private static final Logger LOG = LoggerFactory.getLogger(ReloadMigration.class);

    private final ObjectLoader loader;
    private final ObjectRestorer restorer;
    private final SaveTracker saves;

    /** The loader has adopted the new scripts. */
    public ReloadMigration(ObjectLoader loader) {
        this.loader = loader;
        this.restorer = loader.restorer();
        this.saves = restorer.saves();
    }

    /**
     * The values that the new declarations don't hold go to {@code migrate}, with the rows that were left over
     * before. Objects that are saved from now on are loaded, and the result completes when that is over.
     */
    public CompletableFuture<?> run(List<UnmigratedValues> leftovers) {
        List<CompletableFuture<?>> loads = new ArrayList<>();
        for (UnmigratedValues each : leftovers) {
            SavedObject saved = SavedObject.of(each.object());
            Map<String, byte[]> rows = new LinkedHashMap<>();
            each.values().forEach((slot, value) -> {
                byte[] bytes = StoredValues.encodeChecked(value);
                rows.put(slot.property.name(), bytes);
                if (saved != null && slot.saved) {
                    saved.otherRows.put(slot.property.name(), bytes);
                }
            });
            if (saved == null) {
                restorer.attempt(
                        each.object(),
                        () -> PropertyRestorer.restore(each.object(), rows, restorer.migrate())
                                .requireMigrated());
                loads.add(loader.loadLate(each.object()));
            } else if (!rows.isEmpty() || !saved.otherRows.keySet().stream().allMatch(RowFormat::isOwn)) {
                rows.putAll(saved.otherRows);
                remigrate(each.object(), saved, rows);
            }
        }
        if (loader.savesEntities()) {
            CompletableFuture<?> ids = restorer.thread().onThread(saves.ids.prepare());
            for (UnmigratedValues each : leftovers) {
                if (each.object() instanceof AreaHandle area && area.saved() != null) {
                    loads.add(ids.handle((_, _) ->
                            loader.closeIfFailed(area, restorer.attempt(area, () -> restorer.saveNewEntities(area)))));
                }
            }
        }
        return CompletableFuture.allOf(loads.toArray(CompletableFuture<?>[]::new));
    }

    private void remigrate(WorldObject object, SavedObject saved, Map<String, byte[]> rows) {
        restorer.attempt(object, () -> {
            PropertyRestorer.Result result = PropertyRestorer.restore(object, rows, restorer.migrate());
            saved.otherRows.keySet().retainAll(result.kept().keySet());
            restorer.settle(saved, result);
            result.requireMigrated();
        });
        for (String name : List.copyOf(saved.otherRows.keySet())) {
            Slot slot = object.properties().layout().find(name);
            if (slot != null && slot.saved) {
                // The property is live, so its next save would overwrite what didn't fit.
                LOG.warn("The old value of {} in {} doesn't fit, and is kept on disk as {}$old", slot, object, name);
                saved.setRowBytes(name + "$old", saved.otherRows.remove(name));
                saved.changed(slot);
                saves.unsaved.saveNow(saved);
            }
        }
    }
}
