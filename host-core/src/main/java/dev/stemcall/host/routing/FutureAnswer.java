package dev.stemcall.host.routing;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.ReplyCallback;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns the answer to a script's request into its future. */
public record FutureAnswer(CompletableFuture<@Nullable Object> future, Call call, Payloads payloads)
        implements ReplyCallback {
    FutureAnswer(Call call, Payloads payloads) {
        this(new CompletableFuture<>(), call, payloads);
    }

    @Override
    public void replied(WireReader result) {
        try {
            future.complete(payloads.readResult(call, result));
        } catch (Failure malformed) {
            failed(malformed);
        }
    }

    /** A node's Refusal stays one, so it reaches the client if nobody catches it. A client's text is not passed on unasked. */
    @Override
    public void failed(Failure failure) {
        boolean refusal = failure.code() == Code.REFUSED && call.target() == Target.NODE;
        future.completeExceptionally(
                refusal ? new Refusal(failure.reason()) : new Failure(failure.code(), failure.reason()));
    }
}
