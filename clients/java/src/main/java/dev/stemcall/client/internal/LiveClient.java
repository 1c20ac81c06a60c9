package dev.stemcall.client.internal;

import dev.stemcall.client.Client;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements the client by wiring its parts together. Safe for any thread. */
public final class LiveClient extends NamedSender implements Client {
    private final Options options;
    private final Codec codec;
    private final CallbackQueue inbox;
    private final World world;
    private final Realtime realtime;
    private final FrameRouter router;
    private final Session session;
    private final FrameWriter outgoing;
    private final Connection connection;
    private final Requests requests;

    private LiveClient(Options options) {
        this.options = options;
        this.codec = new Codec(options.contract());
        this.inbox = new CallbackQueue(options);
        this.world = new World(this, inbox, options.listener());
        PendingRequests tickets = new PendingRequests(codec);
        this.realtime = new Realtime(this, options, inbox);
        this.router = new FrameRouter(this, options, inbox, tickets, world, realtime);
        this.session = new Session(router, options.resume(), options.maxBufferedBytes());
        this.outgoing = new FrameWriter(session, codec, options.maxBufferedBytes(), realtime::shownTime);
        this.connection = new Connection(options, session, inbox, router, outgoing);
        this.requests = new Requests(options, connection, session, outgoing, tickets, inbox);
    }

    public static Client connect(Options options) {
        LiveClient client = new LiveClient(options);
        client.connection.start();
        // The link's own time-outs come first, and say more. This one is for a host that welcomes and then stalls.
        long patienceMillis = 3 * options.connectTimeout().toMillis();
        try {
            client.world.arrival().get(patienceMillis, TimeUnit.MILLISECONDS);
            return client;
        } catch (ExecutionException e) {
            throw Requests.failure(e);
        } catch (TimeoutException | InterruptedException e) {
            Failure why = new Failure(Code.UNAVAILABLE, "the login did not finish in time");
            client.connection.leave(why, 0);
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw why;
        }
    }

    @Override
    public Contract contract() {
        return options.contract();
    }

    @Override
    public WorldObject player() {
        return world.player();
    }

    @Override
    public String account() {
        return connection.locked(session::welcome).account();
    }

    @Override
    public List<String> roles() {
        return connection.locked(session::welcome).roles();
    }

    @Override
    public @Nullable WorldObject find(long id) {
        return world.find(id);
    }

    @Override
    public List<WorldObject> objects(Family family) {
        return world.all(family);
    }

    @Override
    public boolean online() {
        return connection.locked(session::state) == Session.State.OPEN;
    }

    @Override
    public Duration ping() {
        long start = System.nanoTime();
        requests.await(null, FrameWriter::ping);
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public CompletableFuture<Duration> pingAsync() {
        long start = System.nanoTime();
        return requests.inOrder(null, FrameWriter::ping).thenApply(pong -> Duration.ofNanos(System.nanoTime() - start));
    }

    @Override
    public Duration smoothedPing() {
        return Duration.ofNanos(
                Math.round(connection.locked(() -> realtime.measuredClock().pingMillis()) * 1e6));
    }

    @Override
    public Instant serverTime() {
        double millis = connection.locked(() -> realtime.measuredClock().serverMillis(options.nowMillis()));
        return Double.isNaN(millis) ? Instant.now() : Instant.ofEpochMilli(Math.round(millis));
    }

    @Override
    public void dropLink() {
        connection.dropLink();
    }

    @Override
    public CompletableFuture<Failure> closed() {
        return router.closed().copy();
    }

    @Override
    public void close() {
        connection.leave(new Failure(Code.SHUTDOWN, "the client left"), requests.defaultTimeoutMillis());
    }

    @Override
    LiveClient through() {
        return this;
    }

    @Override
    @Nullable
    WorldObject addressee() {
        return null;
    }

    Codec codec() {
        return codec;
    }

    Requests requests() {
        return requests;
    }

    Realtime realtime() {
        return realtime;
    }

    <T> T send(Function<FrameWriter, T> frame) {
        return connection.locked(() -> frame.apply(outgoing));
    }

    void write(Consumer<FrameWriter> frame) {
        connection.change(() -> frame.accept(outgoing));
    }

    void report(Throwable error) {
        connection.change(() -> inbox.add(() -> options.listener().error(error)));
    }
}
