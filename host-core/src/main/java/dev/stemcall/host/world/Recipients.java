package dev.stemcall.host.world;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A description of some clients, resolved at each send.
 *
 * @param objects the players and areas of a union, or the one player or area that the others are around
 * @param subject the object that an {@code On} call would be addressed to
 */
public record Recipients(
        CallSender sends,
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

    public static Recipients everyone(CallSender sends) {
        return new Recipients(sends, Scope.EVERYONE, List.of(), List.of(), null);
    }

    public static Recipients union(CallSender sends, List<? extends GameObject> areasAndPlayers) {
        List<WorldObject> objects = areasAndPlayers.stream()
                .map(object -> WorldObject.checked(sends, WorldObject.class, object))
                .toList();
        if (objects.stream().anyMatch(Entity.class::isInstance)) {
            throw new IllegalArgumentException(
                    "Host.to takes areas and players; for an entity's viewers, pass its area");
        }
        return new Recipients(sends, Scope.UNION, objects, List.of(), null);
    }

    static Recipients nearby(PlayerState player) {
        return new Recipients(player.world.sends(), Scope.NEARBY, List.of(player), List.of(), null);
    }

    static Recipients around(AreaHandle area) {
        return new Recipients(area.world.sends(), Scope.UNION, List.of(area), List.of(), area);
    }

    static Recipients around(EntityState entity) {
        return new Recipients(
                entity.world.sends(),
                Scope.UNION,
                entity.exists() ? List.of(entity.area) : List.of(),
                List.of(),
                entity);
    }

    @Override
    public Caller clientCall() {
        return this::send;
    }

    @Nullable
    CompletableFuture<@Nullable Object> send(Call call, @Nullable Object[] arguments) {
        sends.toClients(this, call, arguments);
        return null;
    }

    @Override
    public Recipients except(Player player) {
        List<PlayerState> more = new ArrayList<>(excluded);
        more.add(WorldObject.checked(sends, PlayerState.class, player));
        return new Recipients(sends, scope, objects, more, subject);
    }
}
