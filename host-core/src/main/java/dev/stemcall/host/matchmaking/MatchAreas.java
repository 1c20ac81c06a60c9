package dev.stemcall.host.matchmaking;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.cluster.ClusterMembers;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.transaction.OutputGate;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens the areas of new matches, with this node as their home. Belongs to the node's thread. */
final class MatchAreas {
    private final World world;
    private final ScriptThread thread;
    private final ClusterMembers roster;
    private final int maxAreas;

    /** The areas that other nodes may not have heard of yet, with what waits for that. */
    private final Map<AreaHandle, List<Runnable>> announcing = new HashMap<>();

    MatchAreas(World world, ScriptThread thread, ClusterMembers roster, int maxAreas) {
        this.world = world;
        this.thread = thread;
        this.roster = roster;
        this.maxAreas = maxAreas;
    }

    /** During a deploy, this node may be shutting down, or its scripts may lack the kind. */
    boolean canOpen(String kind) {
        return !roster.isDraining()
                && world.kinds().declares(kind, Family.AREA)
                && world.kinds().require(kind, Family.AREA).kind().primary();
    }

    /** The labels and the lock are set before {@code areaCreated} runs. Throws a {@code Failure} if there are too many areas. */
    AreaHandle open(String kind, String name, Map<String, String> labels, boolean locked) {
        if (world.directory().areaCount() >= maxAreas) {
            throw new Failure(Code.UNAVAILABLE, "there are already " + maxAreas + " areas (limits.max_areas)");
        }
        AreaHandle area = world.areas().handle(kind, name);
        area.follow(labels, locked);
        world.areas().open(area);
        OutputGate gate = thread.journal().gate();
        if (!roster.others().isEmpty()) {
            announcing.put(area, new ArrayList<>());
            gate.whenOpen(
                    gate.lastTicket(),
                    () -> thread.defer(() -> announcing.remove(area).forEach(area::whenSettled)));
        }
        return area;
    }

    /** Runs a task once the area is open and every node finds it, or it is gone. */
    void whenSettled(AreaHandle area, Runnable task) {
        List<Runnable> waiting = announcing.get(area);
        if (waiting == null) {
            area.whenSettled(task);
        } else {
            waiting.add(task);
        }
    }
}
