package dev.stemcall.host.console;

import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.cluster.MessageCodec;
import dev.stemcall.host.cluster.NodeMessenger;
import dev.stemcall.host.cluster.ReplyContext;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A query that has reached a node, and the way back for its answer. Belongs to the node's thread. */
record Request(ReplyContext context, Message.ConsoleQuery message, NodeMessenger messenger) {
    void reply(Record answer) {
        context.replied(new WireReader(MessageCodec.toBytes(answer)));
    }

    void done() {
        reply(new Query.Done());
    }

    /** Answers once the work has ended, on whichever thread. */
    void doneAfter(CompletableFuture<?> work, ScriptThread thread) {
        var _ = work.whenComplete((_, thrown) -> thread.submit(() -> {
            if (thrown == null) {
                done();
            } else {
                Throwable error = thrown instanceof CompletionException ? thrown.getCause() : thrown;
                context.failed(
                        error instanceof Failure failure
                                ? failure
                                : new Failure(Code.UNAVAILABLE, String.valueOf(error)));
            }
        }));
    }

    /** The console's own time limit ends the wait. */
    void passTo(long node) {
        if (message.hops() >= Message.MAX_HOPS) {
            context.failed(new Failure(Code.UNAVAILABLE, "the account keeps moving between nodes"));
        } else {
            messenger.ask(
                    node,
                    new Message.ConsoleQuery(message.name(), message.hops() + 1, message.body()),
                    NodeMessenger.NO_TIMEOUT,
                    context);
        }
    }
}
