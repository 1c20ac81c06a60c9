package dev.stemcall.client;

import dev.stemcall.client.internal.GuestTokens;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.wire.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One player's connection to a host. Every method may be called from any thread. */
public interface Client extends Sender, AutoCloseable {
    /**
     * Starts to describe a connection.
     *
     * @param url {@code tcp://}, {@code tls://}, {@code ws://}, {@code wss://}, {@code http://} or {@code https://}; the
     *     last two mean WebSocket
     */
    static ClientBuilder builder(String url) {
        return new ClientBuilder(url);
    }

    /**
     * The guest token that a file keeps, made on first use, so that a guest has the same account at every start. Whoever
     * reads the file has the account, and a second client with it replaces the first.
     *
     * @throws java.io.UncheckedIOException if the file can't be used, or holds something else; it is left as it is
     */
    static String guestToken(Path file) {
        return GuestTokens.keptIn(file);
    }

    Contract contract();

    /** The client's own player. After a new login it is a new object. */
    WorldObject player();

    String account();

    List<String> roles();

    /** The player, area or entity with this id, if the client sees it. */
    @Nullable
    WorldObject find(long id);

    /** What the client sees of one family, in the order of appearing. */
    List<WorldObject> objects(Family family);

    /** False while the link is down, and once the client has closed. */
    boolean online();

    /** Waits for a round trip to the host, and says how long it took. It fails as {@link #request} does. */
    Duration ping();

    CompletableFuture<Duration> pingAsync();

    /** The smoothed round trip, which is measured every 2 s. It is zero until the first answer. */
    Duration smoothedPing();

    /** The host's clock, as this client estimates it. */
    Instant serverTime();

    /** Gives up the socket and resumes on a new one, as is wise when the device has changed networks. */
    void dropLink();

    /** Completes with the code and reason of the end, after the last callback. */
    CompletableFuture<Failure> closed();

    /** Leaves the host. It waits, for the request time-out at most, until what was sent has gone out. */
    @Override
    void close();
}
