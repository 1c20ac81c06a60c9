package dev.stemcall.host.matchmaking;

import dev.stemcall.host.api.Player;
import dev.stemcall.host.world.PlayerState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks the parties that scripts name, and keeps this node's operations on each player in order. Belongs to the node's thread. */
final class Parties {
    private static final int MAX_PLAYERS = 1000;

    private final MatchContext context;
    private final Map<PlayerState, CompletableFuture<?>> latest = new HashMap<>();

    Parties(MatchContext context) {
        this.context = context;
    }

    /** Each player once. {@code most} is 0 for no limit of the caller's, and {@code limit} names it. */
    List<PlayerState> checked(List<Player> players, int most, String limit) {
        context.thread().requireCurrent();
        List<PlayerState> party =
                players.stream().map(context.world()::checked).distinct().toList();
        if (party.isEmpty()) {
            throw new IllegalArgumentException("a party needs at least one player");
        } else if (most != 0 && party.size() > most) {
            throw new IllegalArgumentException(
                    "a party of " + party.size() + " players is too large for " + limit + " " + most);
        } else if (party.size() > MAX_PLAYERS) {
            throw new IllegalArgumentException(
                    "a party of " + party.size() + " players is too large; the limit is " + MAX_PLAYERS);
        }
        return party;
    }

    /** Starts an operation if the step commits, once the earlier ones on these players have ended. It completes the future. */
    <T extends @Nullable Object> CompletableFuture<T> inTurn(
            List<PlayerState> party, Consumer<CompletableFuture<T>> operation) {
        return context.thread().journal().promise(done -> {
            CompletableFuture<?>[] earlier = party.stream()
                    .map(player -> latest.put(player, done))
                    .filter(Objects::nonNull)
                    .toArray(CompletableFuture<?>[]::new);
            var _ = done.whenComplete((_, _) -> party.forEach(player -> latest.remove(player, done)));
            long ticket = context.thread().journal().ticket();
            // What other nodes and players see of it must wait for what the step saved.
            var _ = CompletableFuture.allOf(earlier)
                    .whenComplete((_, _) -> context.thread()
                            .journal()
                            .gate()
                            .whenOpen(ticket, () -> context.thread().defer(() -> operation.accept(done))));
        });
    }
}
