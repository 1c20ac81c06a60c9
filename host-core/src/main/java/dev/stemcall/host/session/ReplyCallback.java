package dev.stemcall.host.session;

import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import java.util.function.Consumer;

/** Callback for a request's answer. It must not run script code. */
public interface ReplyCallback {
    /** The reader holds the result, not yet validated, and is valid only during the call. */
    void replied(WireReader result);

    void failed(Failure failure);

    /** For a request whose answer has no value. */
    static ReplyCallback of(Runnable success, Consumer<Failure> failure) {
        return reading(_ -> success.run(), failure);
    }

    static ReplyCallback reading(Consumer<WireReader> success, Consumer<Failure> failure) {
        return new ReplyCallback() {
            @Override
            public void replied(WireReader result) {
                success.accept(result);
            }

            @Override
            public void failed(Failure reason) {
                failure.accept(reason);
            }
        };
    }
}
