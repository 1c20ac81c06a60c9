package dev.stemcall.client;

import dev.stemcall.contract.model.RelayAudience;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sends calls by name, from any thread. A {@link Client} sends the plain ones, and a {@link WorldObject} those that are
 * addressed to it. An unknown name or an argument that doesn't fit throws IllegalArgumentException, and sends nothing.
 */
public interface Sender {
    /**
     * Sends a one-way call without waiting. If the host refuses it, {@link ClientListener#failed} is called.
     *
     * @throws Failure Unavailable, if the client has closed or its buffer is full
     */
    void call(String name, @Nullable Object... arguments);

    /**
     * Sends a request and waits for its answer, which is null for {@code void}. A callback may do this too.
     *
     * @throws RequestTimeout if the outcome is unknown
     * @throws Failure if the request failed
     */
    @Nullable
    Object request(String name, @Nullable Object... arguments);

    /** Sends a request. The future completes in order with the callbacks, so a callback must not wait for it. */
    CompletableFuture<@Nullable Object> requestAsync(String name, @Nullable Object... arguments);

    /** Sends a call that is declared with {@code Relay} to other clients. */
    void relay(RelayAudience audience, String name, @Nullable Object... arguments);

    /** Sends a call that is declared with {@code Relay SingleClient} to one player. */
    void relayTo(long player, String name, @Nullable Object... arguments);
}
