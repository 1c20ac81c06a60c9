package dev.stemcall.host.matchmaking;

import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;

/** Requests to a player's home, wherever that is by now. Each must be safe to repeat. Belongs to the node's thread. */
record PlayerMessenger(MatchContext context) {
    private static final long RETRY_MILLIS = 20;

    /** Answers a request for one of this node's players. It may throw a {@code Failure}. */
    interface Handler<M> {
        boolean handle(PlayerState player, M message, long from);
    }

    <M extends Message> void on(Class<M> type, ToLongFunction<M> playerOf, Handler<M> handler) {
        context.messenger().on(type, (reply, message) -> {
            PlayerState player = context.world()
                    .directory()
                    .find(playerOf.applyAsLong(message), PlayerState.class)
                    .orElseThrow(PlayerMessenger::notHere);
            player.whenReady(() -> context.thread()
                    .defer(() -> reply.attempt(() -> {
                        if (!player.isLocal()) {
                            throw notHere();
                        }
                        reply.answer(handler.handle(player, message, reply.from()));
                    })));
        });
    }

    private static Failure notHere() {
        return new Failure(Code.UNAVAILABLE, "the player is not at this node");
    }

    /** Fails with NotFound if the player has left. */
    CompletableFuture<Boolean> ask(Message.PlayerRef player, Message message) {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        ask(player, message, answer, 0);
        return answer;
    }

    void tell(Message.PlayerRef player, Message message) {
        var _ = ask(player, message);
    }

    private void ask(Message.PlayerRef ref, Message message, CompletableFuture<Boolean> answer, long waitedMillis) {
        PlayerState player = context.find(ref);
        if (player == null) {
            answer.completeExceptionally(new Failure(Code.NOT_FOUND, "Player " + ref.id() + " has left"));
            return;
        }
        context.messenger()
                .ask(
                        player.home(),
                        message,
                        NodeMessenger.NO_TIMEOUT,
                        ReplyCallback.reading(result -> answer.complete(result.uint8() != 0), failure -> {
                            if (failure.code() == Code.REFUSED) {
                                answer.completeExceptionally(new Refusal(failure.reason()));
                            } else if (failure.code() == Code.NOT_FOUND || waitedMillis >= context.patienceMillis()) {
                                answer.completeExceptionally(failure);
                            } else {
                                context.thread()
                                        .realTime()
                                        .after(
                                                RETRY_MILLIS,
                                                () -> ask(ref, message, answer, waitedMillis + RETRY_MILLIS));
                            }
                        }));
    }
}
