package dev.stemcall.client;

import dev.stemcall.client.internal.Endpoint;
import dev.stemcall.client.internal.GuestTokens;
import dev.stemcall.client.internal.LiveClient;
import dev.stemcall.client.internal.Options;
import dev.stemcall.contract.model.Contract;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Describes a connection. One thread at a time; it may connect any number of clients. */
public final class ClientBuilder {
    private final Map<String, RequestHandler> handlers = new LinkedHashMap<>();
    private Endpoint endpoint;
    private @Nullable Contract contract;
    private @Nullable Supplier<String> token;
    private @Nullable RequestHandler otherwise;
    private ClientListener listener = new ClientListener() {};
    private @Nullable Executor executor;
    private ThreadFactory threads = ClientBuilder::daemon;
    private boolean resume = true;
    private boolean reconnect;
    private LongSupplier nanoClock = System::nanoTime;
    private Duration connectTimeout = Duration.ofSeconds(15);
    private @Nullable Duration requestTimeout;
    private Duration firstRetry = Duration.ofMillis(100);
    private Duration longestRetry = Duration.ofSeconds(5);
    private int maxBufferedBytes = 32 << 20;

    ClientBuilder(String url) {
        this.endpoint = Endpoint.parse(url);
    }

    /** The contract to speak. Without one, each {@link #connect} fetches the host's. */
    public ClientBuilder contract(Contract value) {
        contract = value;
        return this;
    }

    /** A login's token, or a {@link Client#guestToken}. Without one the player is a new guest each time. */
    public ClientBuilder token(String value) {
        return token(() -> value);
    }

    /** For tokens that expire: it is asked at each connect and each resume, on the client's own thread. */
    public ClientBuilder token(Supplier<String> source) {
        token = source;
        return this;
    }

    /** Handles a one-way call, or a request that answers {@code void}. */
    public ClientBuilder on(String name, Consumer<IncomingCall> handler) {
        return onRequest(name, call -> {
            handler.accept(call);
            return null;
        });
    }

    public ClientBuilder onRequest(String name, RequestHandler handler) {
        handlers.put(name, handler);
        return this;
    }

    /** Handles the calls and requests that have no handler of their own. What it returns for a call is ignored. */
    public ClientBuilder otherwise(RequestHandler handler) {
        otherwise = handler;
        return this;
    }

    public ClientBuilder listener(ClientListener value) {
        listener = value;
        return this;
    }

    /**
     * Where callbacks run, such as a game's main loop. They run one at a time and in order even on a pool. It must not
     * run them on the calling thread if they make blocking calls. Without one, each client has a thread for them.
     */
    public ClientBuilder executor(Executor value) {
        executor = value;
        return this;
    }

    /** Makes the client's threads, which are daemons otherwise. Give virtual threads to run thousands of clients. */
    public ClientBuilder threads(ThreadFactory factory) {
        threads = factory;
        return this;
    }

    /** Whether to resume after a lost link, as it does unless told otherwise. */
    public ClientBuilder resume(boolean value) {
        resume = value;
        return this;
    }

    /**
     * Whether to log in again when the player is lost, as after a restart of the host. It never follows a kick, a ban or
     * a login elsewhere.
     */
    public ClientBuilder reconnect(boolean value) {
        reconnect = value;
        return this;
    }

    /** Replaces {@link System#nanoTime} for smoothing, prediction and the estimate of the host's clock. */
    public ClientBuilder clock(LongSupplier nanos) {
        nanoClock = nanos;
        return this;
    }

    /** The pause between attempts to resume doubles from {@code first} to {@code longest}, less a random part. */
    public ClientBuilder backoff(Duration first, Duration longest) {
        firstRetry = positive(first);
        longestRetry = positive(longest);
        return this;
    }

    /** How long opening a socket may take, and then logging in. */
    public ClientBuilder connectTimeout(Duration value) {
        connectTimeout = positive(value);
        return this;
    }

    /** Replaces the host's default for the requests that declare no {@code Timeout}. */
    public ClientBuilder requestTimeout(Duration value) {
        requestTimeout = positive(value);
        return this;
    }

    /**
     * The most that may wait in each direction. Past it a send fails with Unavailable, and a client whose callbacks have
     * fallen that far behind closes with SlowReader.
     */
    public ClientBuilder maxBufferedBytes(int value) {
        if (value < 1 || value > 1 << 30) {
            throw new IllegalArgumentException("maxBufferedBytes must be from 1 to 2^30, not " + value);
        }
        maxBufferedBytes = value;
        return this;
    }

    /** Whom to trust for an encrypted URL, instead of the JVM's default. The host's name is always checked. */
    public ClientBuilder tls(SSLContext context) {
        endpoint = endpoint.trusting(context);
        return this;
    }

    /**
     * Reads the host's {@code /contract.json}.
     *
     * @throws Failure Unavailable, if it can't
     */
    public Contract fetchContract() {
        return endpoint.fetchContract(connectTimeout);
    }

    /**
     * Connects, logs in and waits until the player has arrived.
     *
     * @throws Failure with the host's code if it turns the player away, and Unavailable if it can't be reached
     */
    public Client connect() {
        // Without a token, each login would be a new account.
        String guest = reconnect ? GuestTokens.random() : "";
        return LiveClient.connect(new Options(
                endpoint,
                contract == null ? fetchContract() : contract,
                token == null ? () -> guest : token,
                Map.copyOf(handlers),
                otherwise,
                listener,
                executor,
                threads,
                resume,
                reconnect,
                nanoClock,
                connectTimeout,
                requestTimeout,
                firstRetry,
                longestRetry,
                maxBufferedBytes));
    }

    private static Duration positive(Duration time) {
        if (time.toMillis() < 1) {
            throw new IllegalArgumentException("expected a millisecond or more, got " + time);
        }
        return time;
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "stemcall-client");
        thread.setDaemon(true);
        return thread;
    }
}
