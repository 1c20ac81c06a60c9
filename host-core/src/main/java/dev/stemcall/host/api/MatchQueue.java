package dev.stemcall.host.api;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A declared {@code Queue}, in which players wait for a match. */
@Script.Interned
public interface MatchQueue {
    @Script.Constant
    String name();

    default CompletableFuture<@Nullable Void> add(Player player) {
        return add(List.of(player), Map.of());
    }

    default CompletableFuture<@Nullable Void> add(Player player, Map<String, String> labels) {
        return add(List.of(player), labels);
    }

    default CompletableFuture<@Nullable Void> add(List<Player> party) {
        return add(party, Map.of());
    }

    /**
     * Makes a ticket for a player, or for a party that stays in one team. It replaces any ticket that they had, in any queue.
     * Fails with Refused for a player who is in a locked area.
     */
    CompletableFuture<@Nullable Void> add(List<Player> party, Map<String, String> labels);

    /** Cancels the player's ticket, for its whole party. Gives false if it has none here, or is already being seated. */
    CompletableFuture<Boolean> remove(Player player);
}
