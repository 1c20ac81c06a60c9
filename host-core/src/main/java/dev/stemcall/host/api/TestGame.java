package dev.stemcall.host.api;

import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A fresh host, and real clients of it. Each client is known by its own player, and has its own view of the world. */
public interface TestGame {
    /** Connects one more client, as a new guest. */
    default CompletableFuture<BasePlayer> connect() {
        return connect("");
    }

    /** Connects one more client. An empty token makes a new guest. */
    CompletableFuture<BasePlayer> connect(String token);

    /** Connects one more client with these options. An account needs no token, and skips the {@code login} hook. */
    CompletableFuture<BasePlayer> connect(TestLogin login);

    /** Waits until the player has left the host. */
    CompletableFuture<@Nullable Void> disconnect(BasePlayer client);

    /** Takes the values of the oldest call of this name that the client has received, or waits for one. */
    CompletableFuture<List<Object>> next(BasePlayer client, String call);

    /** The values of each call of this name that the client has received and {@link #next} has not taken. */
    List<List<Object>> received(BasePlayer client, String call);

    /** Takes the oldest refusal of one of the client's one-way calls or relays, or waits for one. */
    CompletableFuture<Failure> nextFailure(BasePlayer client);

    /** Makes the test need, and allow, errors on the server whose place, handler or message holds this text. */
    void expectError(String text);

    /** Answers each {@code Host.fetch} whose URL starts like this one. The latest match wins, and other fetches now fail. */
    void mockFetch(String url, MockResponse response);

    /** What the scripts have fetched since the first {@link #mockFetch}, oldest first. */
    List<MockedFetch> fetches();

    default void answer(BasePlayer client, String call) {
        answer(client, call, null);
    }

    /** Sets what the client answers to the server's requests of this name. */
    void answer(BasePlayer client, String call, @Nullable Object value);

    /** The client's view of a player, an area or an entity, or null if it doesn't see it. */
    @Nullable
    BaseObject find(BasePlayer client, long id);

    /** Waits until the host has handled what the clients have sent, and they have received what it sent. */
    CompletableFuture<@Nullable Void> settle();

    /** Settles, moves the host's clock on, and settles again. */
    CompletableFuture<@Nullable Void> advance(@Script.Millis long millis);

    default CompletableFuture<@Nullable Void> restart() {
        return restart(new Restart(false));
    }

    /** Settles, stops the host, and starts it again on the same storage. Every client is closed. */
    CompletableFuture<@Nullable Void> restart(Restart how);

    /** The host's {@code Host.storage}, to fill or to read. */
    @Script.Constant
    Storage storage();

    /** Runs an admin handler, and gives its result. Each word is passed as text. */
    CompletableFuture<@Nullable Object> admin(String name, Object... words);

    default CompletableFuture<FetchResponse> http(String method, String path) {
        return http(method, path, Map.of());
    }

    /** Calls an HTTP route. The options are {@code headers} and {@code body}, which goes as JSON unless it is text or bytes. */
    CompletableFuture<FetchResponse> http(String method, String path, Map<String, ?> options);
}
