package dev.stemcall.host.persistence;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.execution.ThrottledLog;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Loads saved objects as a host would, with {@code migrate}, and drops them again without saving them. Belongs to the thread of
 * a node that has no clients.
 */
public final class DryRun {
    private static final int MAX_FAILURES = 100;

    private final World world;
    private final ObjectLoader loader;
    private final List<String> failures = new ArrayList<>();
    private final Map<String, Long> unused = new TreeMap<>();
    private long objects;
    private long failed;

    /**
     * What was found.
     *
     * @param failures why the first of the {@code failed} objects can't be loaded
     * @param warnings what would stay on disk unused
     */
    public record Report(long objects, long failed, List<String> failures, List<String> warnings) {}

    public DryRun(World world, ObjectLoader loader) {
        this.world = world;
        this.loader = loader;
    }

    /** Tries a player, or an area with its entities. */
    public void load(String owner, List<SavedState.Row> rows) {
        Map<Long, Map<String, byte[]>> byEntity = RowFormat.byEntity(rows);
        if (owner.startsWith(RowFormat.PLAYERS)) {
            PlayerState player = world.players().offline(owner.substring(RowFormat.PLAYERS.length()));
            attempt(player, () -> restore(player, Objects.requireNonNull(byEntity.get(0L))));
            world.players().dropOffline(player);
            return;
        }
        String[] kindAndName = owner.substring(RowFormat.AREAS.length()).split(":", 2);
        if (!world.kinds().declares(kindAndName[0], Family.AREA)) {
            objects += byEntity.size();
            unused.merge("the kind " + kindAndName[0], 1L, Long::sum);
            return;
        }
        AreaHandle area = world.areas().handle(kindAndName[0], kindAndName[1]);
        world.areas().unsettle(area);
        world.areas().beginHere(area);
        byEntity.forEach((id, own) -> attempt(area, () -> {
            WorldObject object = id == 0 ? area : loader.restorer().entityOf(area, id, own);
            if (object == null) {
                unused.merge("the kind " + RowFormat.kindOf(own), 1L, Long::sum);
            } else {
                restore(object, own);
            }
        }));
        area.destroy();
    }

    private void restore(WorldObject object, Map<String, byte[]> rows) {
        loader.restorer().restore(object, rows).kept().keySet().stream()
                .filter(name -> !RowFormat.isOwn(name))
                .forEach(name -> unused.merge(object.kind() + "." + name, 1L, Long::sum));
    }

    private void attempt(WorldObject owner, Runnable load) {
        objects++;
        try {
            load.run();
        } catch (Failure failure) {
            if (failed++ < MAX_FAILURES) {
                failures.add(
                        ThrottledLog.oneLine(ObjectRestorer.describe(owner) + " can't be loaded: " + failure.reason()));
            }
        }
    }

    public Report report() {
        List<String> warnings = unused.entrySet().stream()
                .map(each -> each.getKey() + " is not declared Persist; what is saved of it stays on disk, for "
                        + each.getValue() + " of the objects")
                .toList();
        return new Report(objects, failed, List.copyOf(failures), warnings);
    }
}
