package dev.stemcall.host.world;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Player;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A description of some clients, resolved at each send. That costs in proportion to the receivers.
 *
 * @param objects the players and areas of a union, or the one player or area that the others are around
 * @param subject the object that an {@code On} call would be addressed to
 */
public record Recipients(
        World world,
        Scope scope,
        List<? extends WorldObject> objects,
        List<PlayerState> excluded,
        @Nullable WorldObject subject)
        implements Audience {

    /** How {@link #objects} is read. */
    public enum Scope {
        EVERYONE,
        UNION,
        NEARBY
    }

    public static Recipients everyone(World world) {
        return new Recipients(world, Scope.EVERYONE, List.of(), List.of(), null);
    }

    public static Recipients union(World world, List<? extends WorldObject> areasAndPlayers) {
        return new Recipients(world, Scope.UNION, areasAndPlayers, List.of(), null);
    }

    static Recipients nearby(PlayerState player) {
        return new Recipients(player.world, Scope.NEARBY, List.of(player), List.of(), null);
    }

    static Recipients around(AreaState area) {
        return new Recipients(area.world, Scope.UNION, List.of(area), List.of(), area);
    }

    static Recipients around(EntityState entity) {
        return new Recipients(
                entity.world, Scope.UNION, entity.exists() ? List.of(entity.place()) : List.of(), List.of(), entity);
    }

    @Override
    public Caller clientCall() {
        return this::send;
    }

    @Nullable
    CompletableFuture<@Nullable Object> send(Call call, @Nullable Object[] arguments) {
        world.sends().toClients(this, call, arguments);
        return null;
    }

    @Override
    public Recipients except(Player player) {
        List<PlayerState> more = new ArrayList<>(excluded);
        more.add(world.own(player));
        return new Recipients(world, scope, objects, more, subject);
    }

    /** Which of the other nodes may have players in reach: all of them, where this node can't tell. */
    public Collection<Long> nodes(Set<Long> others) {
        Set<Long> nodes = new HashSet<>();
        for (WorldObject object : objects) {
            if (object instanceof AreaState area ? area.isLocating() : scope == Scope.NEARBY && !object.isLocal()) {
                return others;
            } else if (object instanceof AreaState area) {
                nodes.addAll(area.nodes());
            } else if (object instanceof PlayerState player && scope == Scope.NEARBY) {
                player.areas.stream().filter(AreaState::isVisible).forEach(area -> nodes.addAll(area.nodes()));
            } else {
                nodes.add(object.home());
            }
        }
        nodes.remove(world.peers().self());
        return scope == Scope.EVERYONE ? others : nodes;
    }

    /** Visits each player in reach that this node knows of, once. The action must not move players. */
    public void forEach(Consumer<PlayerState> action) {
        long visit = world.nextVisit();
        excluded.forEach(player -> player.visit = visit);
        if (scope == Scope.EVERYONE) {
            visit(world.players(), visit, action);
        }
        for (WorldObject object : objects) {
            if (object instanceof AreaState area) {
                visit(area.members, visit, action);
            } else if (object instanceof PlayerState player) {
                visit(List.of(player), visit, action);
                for (int i = 0; scope == Scope.NEARBY && i < player.areas.size(); i++) {
                    if (player.areas.get(i).isVisible()) {
                        visit(player.areas.get(i).members, visit, action);
                    }
                }
            }
        }
    }

    private static void visit(Collection<PlayerState> players, long visit, Consumer<PlayerState> action) {
        for (PlayerState player : players) {
            if (player.visit != visit) {
                player.visit = visit;
                action.accept(player);
            }
        }
    }
}
