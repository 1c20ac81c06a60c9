package dev.stemcall.host.node;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings a player who has a seat in a Primary area to that area: out of its last one, to the area's node, and into its list of
 * players. The order is the same whether or not the node changes. Belongs to the node's thread.
 */
final class Relocator implements PlayerLifecycle.Mover {
    private static final long RETRY_MILLIS = 20;

    private final World world;
    private final ScriptThread thread;
    private final NodeMessenger messenger;
    private Function<PlayerState, @Nullable PlayerLifecycle> lifecycles = _ -> null;
    private BiConsumer<PlayerLifecycle, Long> send = (_, _) -> {};

    Relocator(World world, ScriptThread thread, NodeMessenger messenger) {
        this.world = world;
        this.thread = thread;
        this.messenger = messenger;
        messenger.on(
                Message.Summon.class,
                (_, summon) -> world.directory()
                        .find(summon.player(), PlayerState.class)
                        .ifPresent(player -> world.directory()
                                .find(summon.area(), AreaHandle.class)
                                .ifPresent(area -> summon(area, player, summon.hops()))));
    }

    /** {@code migrate} takes a player to another node. */
    void serve(Function<PlayerState, @Nullable PlayerLifecycle> players, BiConsumer<PlayerLifecycle, Long> migrate) {
        lifecycles = players;
        send = migrate;
    }

    /** The player's seat has been committed. */
    void summon(AreaHandle area, PlayerState player) {
        summon(area, player, 0);
    }

    private void summon(AreaHandle area, PlayerState player, int hops) {
        player.whenReady(() -> {
            PlayerLifecycle lifecycle = player.home() == messenger.self() ? lifecycles.apply(player) : null;
            if (lifecycle == null) {
                if (player.home() != messenger.self() && hops < Message.MAX_HOPS) {
                    messenger.tell(player.home(), new Message.Summon(player.id(), area.id(), hops + 1));
                }
                return;
            }
            AreaHandle earlier = lifecycle.destination;
            lifecycle.destination = area;
            if (earlier == null) {
                lifecycle.pause();
            } else if (lifecycle.evacuating && !earlier.equals(area)) {
                lifecycle.stopEvacuating();
            } else if (!earlier.equals(area) && !earlier.equals(lifecycle.primary)) {
                thread.defer(() -> {
                    var _ = earlier.equals(lifecycle.destination)
                            ? null
                            : world.memberships().remove(earlier, player, false);
                });
            }
        });
    }

    @Override
    public void proceed(PlayerLifecycle lifecycle) {
        PlayerState player = lifecycle.player();
        AreaHandle to = lifecycle.destination;
        AreaHandle from = lifecycle.primary;
        if (to == null || !player.isSeatedIn(to)) {
            lifecycle.destination = null;
            lifecycle.resume();
        } else if (from != null && !from.equals(to)) {
            lifecycle.primary = null;
            var _ = world.memberships().remove(from, player, true).whenComplete((_, _) -> lifecycle.proceedSoon());
        } else if (lifecycle.evacuating) {
            // The area's handover sends it on, together with the other members.
            lifecycle.readyToEvacuate = true;
        } else if (!to.isReady()) {
            to.whenSettled(lifecycle::proceedSoon);
        } else if (to.isLocal()) {
            lifecycle.primary = to;
            lifecycle.destination = null;
            world.memberships().arrive(to, player);
            lifecycle.resume();
        } else if (messenger.roster().isDraining(to.home())) {
            // The area is about to move.
            thread.realTime().after(RETRY_MILLIS, lifecycle::proceedSoon);
        } else {
            send.accept(lifecycle, to.home());
        }
    }

    /**
     * Takes one step in sending a Primary area's members ahead to the node that will take the area. Their calls wait there until
     * it has. Returns whether all have arrived.
     */
    boolean evacuate(AreaHandle area, long node) {
        List<PlayerLifecycle> members = area.listedPlayers().stream()
                .map(lifecycles)
                .filter(member ->
                        member != null && !member.isLeaving() && member.player().move() == null)
                .toList();
        for (PlayerLifecycle member : members) {
            if (member.destination == null) {
                member.evacuating = true;
                summon(area, member.player());
            }
        }
        if (members.stream().allMatch(member -> member.readyToEvacuate)) {
            world.areas().suspend(area);
            members.forEach(member -> send.accept(member, node));
        }
        return members.isEmpty() && area.listedPlayers().stream().allMatch(player -> player.move() == null);
    }
}
