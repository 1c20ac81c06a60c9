package dev.stemcall.client.internal;

import dev.stemcall.client.IncomingCall;
import dev.stemcall.client.RequestHandler;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Call;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks the calls that arrive, on the reading thread, and turns each into a callback that runs its handler. */
final class IncomingCalls {
    private final LiveClient client;
    private final Options options;
    private final Codec codec;
    /** Guarded by the connection's lock. */
    private boolean ended;

    IncomingCalls(LiveClient client, Options options, Codec codec) {
        this.client = client;
        this.options = options;
        this.codec = codec;
        options.handlers().keySet().forEach(codec::clientCall);
    }

    /** The login has ended, so a handler that answers late must not answer a request of the next one. */
    void end() {
        ended = true;
    }

    /** Reads a Call, a Request or a Relayed. */
    Runnable read(int kind, WireReader in, int ceiling) {
        int id = in.int32();
        int ticket = kind == FrameKind.REQUEST ? in.int32() : 0;
        long sender = kind == FrameKind.RELAYED ? in.int64() : 0;
        if (kind == FrameKind.REQUEST && ticket == 0) {
            throw new Failure(Code.PROTOCOL, "a request's ticket is 0");
        }
        Call call = codec.call(id);
        RequestHandler handler =
                call == null ? null : options.handlers().getOrDefault(call.name(), options.otherwise());
        if (call == null || handler == null || !fits(call, kind)) {
            return () -> fail(id, ticket, new Failure(Code.UNKNOWN_CALL, "the client has no handler for this call"));
        }
        try {
            long target = call.addressed() ? in.int64() : 0;
            List<@Nullable Object> arguments = codec.readArguments(call, in, ceiling);
            return () -> run(handler, ticket, new IncomingCall(client, call, sender, client.find(target), arguments));
        } catch (Failure broken) {
            return () -> refuse(call, ticket, broken);
        }
    }

    private void refuse(Call call, int ticket, Failure why) {
        fail(call.id(), ticket, why);
        options.listener().failed(call.name(), why);
    }

    private static boolean fits(Call call, int kind) {
        return call.target().reachesClients()
                && call.request() == (kind == FrameKind.REQUEST)
                && (kind != FrameKind.RELAYED || call.relayable());
    }

    private void run(RequestHandler handler, int ticket, IncomingCall incoming) {
        Call call = incoming.call();
        WorldObject target = incoming.target();
        if (call.addressed()
                && (target == null || !target.kind().equals(call.options().on()))) {
            refuse(call, ticket, new Failure(Code.NOT_FOUND, "the call's target is not visible to this client"));
            return;
        }
        try {
            Object answer = handler.answer(incoming);
            if (answer instanceof CompletionStage<?> later) {
                var unused = later.whenComplete((value, error) -> finish(call, ticket, value, error));
            } else {
                finish(call, ticket, answer, null);
            }
        } catch (RuntimeException | AssertionError error) {
            finish(call, ticket, null, error);
        }
    }

    private void finish(Call call, int ticket, @Nullable Object value, @Nullable Throwable error) {
        Throwable cause = error instanceof CompletionException ? error.getCause() : error;
        if (cause instanceof Failure failure && ticket != 0) {
            fail(call.id(), ticket, failure);
        } else if (cause != null) {
            fail(call.id(), ticket, new Failure(Code.SCRIPT_ERROR, "the client's handler failed"));
            client.report(cause);
        } else if (ticket != 0) {
            try {
                answer(out -> out.reply(call, ticket, value));
            } catch (RuntimeException unsendable) {
                finish(call, ticket, null, unsendable);
            }
        }
    }

    private void fail(int callId, int ticket, Failure why) {
        if (ticket != 0) {
            answer(out -> out.fail(callId, ticket, why));
        }
    }

    private void answer(Consumer<FrameWriter> frame) {
        client.write(out -> {
            if (!ended) {
                frame.accept(out);
            }
        });
    }
}
