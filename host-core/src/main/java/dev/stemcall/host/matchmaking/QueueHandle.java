package dev.stemcall.host.matchmaking;

import dev.stemcall.host.api.MatchQueue;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.replication.Replication;
import dev.stemcall.host.world.Labels;
import dev.stemcall.host.world.PlayerState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A queue, on the node whose script uses it. It sends each ticket to its players' homes. Belongs to the node's thread. */
record QueueHandle(String name, Queues queues, Parties parties, PlayerMessenger homes) implements MatchQueue {
    @Override
    public CompletableFuture<@Nullable Void> add(List<Player> players, Map<String, String> labels) {
        homes.context().thread().requireCurrent();
        List<PlayerState> party =
                parties.checked(players, queues.require(name).teamSize(), name + ", which has TeamSize");
        Map<String, String> checked = Labels.checked(labels);
        return parties.inTurn(party, done -> {
            MatchMessage.Ticket ticket = new MatchMessage.Ticket(
                    homes.context().random().nextLong(),
                    name,
                    checked,
                    party.stream().map(Replication::refOf).toList());
            // A party is checked first, so that one member's refusal doesn't cost the others the tickets that they
            // have.
            CompletableFuture<?> allowed =
                    party.size() == 1 ? CompletableFuture.completedFuture(true) : enlist(ticket, true);
            var _ = allowed.thenCompose(_ -> enlist(ticket, false)).whenComplete((_, error) -> {
                if (error == null) {
                    done.complete(null);
                } else {
                    ticket.party()
                            .forEach(member ->
                                    homes.tell(member, new MatchMessage.Unmatch(member.id(), ticket.id(), "")));
                    done.completeExceptionally(error instanceof CompletionException ? error.getCause() : error);
                }
            });
        });
    }

    private CompletableFuture<Void> enlist(MatchMessage.Ticket ticket, boolean checkOnly) {
        return CompletableFuture.allOf(ticket.party().stream()
                .map(member -> homes.ask(member, new MatchMessage.Enlist(member.id(), ticket, checkOnly)))
                .toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public CompletableFuture<Boolean> remove(Player player) {
        PlayerState leaving = homes.context().world().checked(player);
        return parties.inTurn(List.of(leaving), done -> {
            var _ = homes.ask(Replication.refOf(leaving), new MatchMessage.Cancel(leaving.id(), name))
                    .whenComplete((cancelled, error) -> done.complete(error == null && cancelled));
        });
    }
}
