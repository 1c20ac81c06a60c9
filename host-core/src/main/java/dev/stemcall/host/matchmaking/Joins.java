package dev.stemcall.host.matchmaking;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.cluster.MatchMessage;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.replication.Replication;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Labels;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** {@code Host.join}, on the node whose script calls it. Belongs to the node's thread. */
record Joins(MatchContext context, Parties parties) {
    CompletableFuture<Area> join(String kindName, List<Player> players, Map<String, String> labels) {
        Kind kind = context.world().kinds().require(kindName, Family.AREA).kind();
        if (!kind.primary()) {
            throw new IllegalArgumentException(
                    "Host.join needs a Primary kind of area; add Primary to the tag of " + kindName);
        }
        List<PlayerState> party = parties.checked(players, kind.capacity(), kindName + ", which has Capacity");
        Map<String, String> checked = Labels.checked(labels);
        return parties.inTurn(party, done -> ask(kind, party, checked, done));
    }

    private void ask(Kind kind, List<PlayerState> party, Map<String, String> labels, CompletableFuture<Area> done) {
        List<PlayerState> present =
                party.stream().filter(player -> !player.isDeparting()).toList();
        if (present.isEmpty()) {
            done.completeExceptionally(new Failure(Code.NOT_FOUND, party.getFirst() + " has left"));
            return;
        }
        long coordinator = context.nodes().coordinator();
        Message request = new MatchMessage.FindSeats(
                kind.name(),
                kind.capacity(),
                labels,
                present.stream().map(Replication::refOf).toList(),
                shared(kind, present));
        context.messenger()
                .ask(
                        coordinator,
                        request,
                        NodeMessenger.NO_TIMEOUT,
                        ReplyCallback.reading(result -> seated(result.int64(), result.int64(), done), failure -> {
                            if (context.messenger().roster().isAlive(coordinator)) {
                                done.completeExceptionally(failure);
                            } else {
                                // If the first try did seat them, the second finds that area, or takes them out of it.
                                context.thread().defer(() -> ask(kind, party, labels, done));
                            }
                        }));
    }

    /** The area of this kind that they all have a seat in already, or 0. */
    private static long shared(Kind kind, List<PlayerState> party) {
        return party.getFirst().memberOf().reversed().stream()
                .filter(area ->
                        area.kind().equals(kind.name()) && party.stream().allMatch(player -> player.isSeatedIn(area)))
                .mapToLong(AreaHandle::id)
                .findFirst()
                .orElse(0);
    }

    private void seated(long area, long home, CompletableFuture<Area> done) {
        Runnable finish = () -> context.world()
                .directory()
                .find(area, AreaHandle.class)
                .ifPresentOrElse(
                        done::complete,
                        () -> done.completeExceptionally(new Failure(Code.NOT_FOUND, "the area has been destroyed")));
        if (context.world().directory().find(area) != null) {
            finish.run();
        } else {
            // The coordinator's answer has overtaken the home's news of the area.
            context.messenger()
                    .ask(
                            home,
                            new Message.Ping(),
                            NodeMessenger.NO_TIMEOUT,
                            ReplyCallback.of(finish, _ -> finish.run()));
        }
    }
}
