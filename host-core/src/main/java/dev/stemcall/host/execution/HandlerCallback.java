package dev.stemcall.host.execution;

import dev.stemcall.wire.Failure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Callback for a handler's result or failure. It must not run script code. */
public interface HandlerCallback {
    /** For a handler whose end nobody waits for. */
    HandlerCallback IGNORED = either(() -> {});

    /**
     * Called inside the handler's last step, which then commits. If it throws {@code BadValue} because the value doesn't fit,
     * the step is rolled back and {@link #failed} is called.
     */
    void succeeded(@Nullable Object value);

    /** Called after the step has ended. The failure is safe to send to a client; the details have been logged. */
    void failed(Failure failure);

    /** Takes out of an error's message what must not be logged. */
    default String censor(String message) {
        return message;
    }

    /** The step that is running is about to change something that is saved. */
    default void saving() {}

    static HandlerCallback of(Consumer<@Nullable Object> success, Consumer<Failure> failure) {
        return hiding("", success, failure);
    }

    /** For a handler that is given a token, which an engine may quote when the handler fails. */
    static HandlerCallback hiding(String token, Consumer<@Nullable Object> success, Consumer<Failure> failure) {
        return new HandlerCallback() {
            @Override
            public String censor(String message) {
                // A short one is no secret, and would match by chance.
                return token.length() < 8 ? message : message.replace(token, "<token>");
            }

            @Override
            public void succeeded(@Nullable Object value) {
                success.accept(value);
            }

            @Override
            public void failed(Failure reason) {
                failure.accept(reason);
            }
        };
    }

    static HandlerCallback either(Runnable ended) {
        return of(value -> ended.run(), failure -> ended.run());
    }
}
