package dev.stemcall.host.fetch;

import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** {@code Host.fetch}. Any thread may call, under this object's lock; each {@link Exchange} gets a virtual thread. */
public final class Fetcher implements AutoCloseable {
    public static final int MAX_OPEN_REQUESTS = 1024;

    private static final int MAX_IDLE_CONNECTIONS = 64;

    /** Less than common servers keep a connection, so that no POST is sent on one that has just been closed. */
    private static final long KEEP_ALIVE_MILLIS = 1500;

    private final long timeoutMillis;
    private final int maxBytes;
    private final Destination.Resolver resolver;
    private final @Nullable FetchMocks mocks;
    private final IdentityHashMap<FetchRequest, CompletableFuture<FetchResponse>> open = new IdentityHashMap<>();

    /** A look-up can't be interrupted, and would keep a virtual thread's carrier for as long as it takes. */
    private final ExecutorService lookUps = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("stemcall-fetch-names").daemon().factory());

    /** Making the client takes a while, for which the script threads must not wait. */
    private final Object clientLock = new Object();

    private @Nullable OkHttpClient client;

    public Fetcher(Settings settings) {
        this(settings, Destination::resolve);
    }

    /** One whose requests a test may answer. */
    public static Fetcher mockable(Settings settings, FetchMocks mocks) {
        return new Fetcher(settings, Destination::resolve, mocks);
    }

    Fetcher(Settings settings, Destination.Resolver resolver) {
        this(settings, resolver, null);
    }

    private Fetcher(Settings settings, Destination.Resolver resolver, @Nullable FetchMocks mocks) {
        this.mocks = mocks;
        timeoutMillis = settings.timeouts().fetchMs();
        maxBytes = settings.limits().maxFetchBytes();
        this.resolver = resolver;
    }

    /** A bad URL or option throws at once. Any status is an answer; only the lack of one fails the future. */
    public CompletableFuture<FetchResponse> fetch(String url, Map<String, ?> options) {
        return prepare(url, options).get();
    }

    /** Checks and copies a request now, and gives the way to {@link #fetch} it later. */
    public Supplier<CompletableFuture<FetchResponse>> prepare(String url, Map<String, ?> options) {
        FetchRequest request = FetchRequest.of(url, options, timeoutMillis);
        return () -> mocks == null ? start(request) : mocks.answer(request).orElseGet(() -> start(request));
    }

    private CompletableFuture<FetchResponse> start(FetchRequest request) {
        CompletableFuture<FetchResponse> result = new CompletableFuture<>();
        synchronized (this) {
            if (lookUps.isShutdown()) {
                return CompletableFuture.failedFuture(stopping());
            } else if (open.size() == MAX_OPEN_REQUESTS) {
                return CompletableFuture.failedFuture(
                        new Failure(Code.RATE_LIMITED, MAX_OPEN_REQUESTS + " fetches are already running"));
            }
            open.put(request, result);
        }
        Thread.startVirtualThread(() -> run(request, result));
        return result;
    }

    private void run(FetchRequest request, CompletableFuture<FetchResponse> result) {
        try {
            FetchResponse response = new Exchange(request, client(), this::resolve, maxBytes).run();
            if (take(request)) {
                result.complete(response);
            }
        } catch (RuntimeException | OutOfMemoryError error) {
            if (take(request)) {
                Failure failure = error instanceof Failure known ? known : Exchange.brokeOff(error);
                result.completeExceptionally(failure.in("fetch from " + request.host()));
            }
        }
    }

    /** Frees the fetch's slot before its result is delivered. False if closing has taken it. */
    private synchronized boolean take(FetchRequest request) {
        return open.remove(request) != null;
    }

    private Future<Destination> resolve(String host) {
        return lookUps.submit(() -> resolver.resolve(host));
    }

    private OkHttpClient client() {
        synchronized (clientLock) {
            if (lookUps.isShutdown()) {
                throw stopping();
            } else if (client == null) {
                client = new OkHttpClient.Builder()
                        .followRedirects(false)
                        .connectTimeout(Duration.ZERO)
                        .readTimeout(Duration.ZERO)
                        .writeTimeout(Duration.ZERO)
                        .connectionPool(
                                new ConnectionPool(MAX_IDLE_CONNECTIONS, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS))
                        .build();
            }
            return client;
        }
    }

    private static Failure stopping() {
        return new Failure(Code.SHUTDOWN, "the host is stopping");
    }

    /** Fails the fetches that are open. */
    @Override
    public void close() {
        List<CompletableFuture<FetchResponse>> cut;
        synchronized (this) {
            lookUps.shutdown();
            cut = List.copyOf(open.values());
            open.clear();
        }
        cut.forEach(result -> result.completeExceptionally(stopping()));
        synchronized (clientLock) {
            if (client != null) {
                client.dispatcher().cancelAll();
                client.connectionPool().evictAll();
            }
        }
    }
}
