package dev.stemcall.scriptclient.testing;

import dev.stemcall.client.Client;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.TestDoubles;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.BasePlayer;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.api.MockResponse;
import dev.stemcall.host.api.MockedFetch;
import dev.stemcall.host.api.Restart;
import dev.stemcall.host.api.Storage;
import dev.stemcall.host.api.TestGame;
import dev.stemcall.host.api.TestLogin;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.net.Lag;
import dev.stemcall.host.net.Resource;
import dev.stemcall.scriptclient.ScriptLoop;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One test's host and clients. Belongs to the script thread; whatever blocks runs on a thread of its own. */
final class Game implements TestGame, AutoCloseable {
    /** A host that keeps asking its clients things never comes to rest. */
    private static final int MAX_SETTLING_ROUNDS = 100;

    private record Seat(TestClient kept, Client client) {}

    private final Map<BasePlayer, Seat> seats = new HashMap<>();
    private final List<Client> clients = new CopyOnWriteArrayList<>();
    private final ExecutorService blocking = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicLong answersGiven = new AtomicLong();
    private final RestartableHost host;
    private final Storage storage;
    private final ScriptLoop loop;
    private final ServerErrors errors;
    private final TestDoubles doubles;

    Game(RestartableHost host, Storage storage, ScriptLoop loop, ServerErrors errors, TestDoubles doubles) {
        this.doubles = doubles;
        this.errors = errors;
        this.host = host;
        this.storage = storage;
        this.loop = loop;
        loop.thread().offsetDate(doubles.advancedMillis()::get);
    }

    @Override
    public CompletableFuture<BasePlayer> connect(String token) {
        return connect(token, Lag.NONE);
    }

    private CompletableFuture<BasePlayer> connect(String token, Lag lag) {
        String address = "://127.0.0.1:" + host.server().address().getPort();
        String url = lag.equals(Lag.NONE)
                ? "tcp" + address
                : "ws" + address + "/ws?lag=" + lag.millis() + "&jitter=" + lag.jitterMillis();
        TestClient kept =
                new TestClient(loop.thread(), host.server().contract(), errors, answersGiven::incrementAndGet);
        return offThread(() -> {
                    Client client = Client.builder(url)
                            .contract(host.server().contract())
                            .token(token)
                            .executor(loop.executor())
                            .otherwise(kept::handle)
                            .listener(kept)
                            .connect();
                    clients.add(client);
                    comeToRest();
                    return client;
                })
                .thenApplyAsync(
                        client -> {
                            BasePlayer player = (BasePlayer) kept.world.of(client.player());
                            seats.put(player, new Seat(kept, client));
                            return player;
                        },
                        loop.executor());
    }

    @Override
    public CompletableFuture<BasePlayer> connect(TestLogin login) {
        Lag lag = new Lag(Objects.requireNonNullElse(login.lag(), 0), Objects.requireNonNullElse(login.jitter(), 0));
        String account = login.account();
        if (account == null && login.roles() == null) {
            return connect("", lag);
        } else if (account == null || account.isEmpty()) {
            throw new IllegalArgumentException("game.connect needs an account that is not empty");
        }
        return connect(doubles.logins().tokenFor(account, Objects.requireNonNullElse(login.roles(), List.of())), lag);
    }

    @Override
    public void mockFetch(String url, MockResponse response) {
        doubles.fetches().add(url, response);
    }

    @Override
    public List<MockedFetch> fetches() {
        return doubles.fetches().fetches();
    }

    @Override
    public CompletableFuture<@Nullable Void> disconnect(BasePlayer client) {
        return settleAfter(seat(client).client()::close);
    }

    @Override
    public CompletableFuture<List<Object>> next(BasePlayer client, String call) {
        return take(client, seat(client).kept().calls(call), call);
    }

    @Override
    public List<List<Object>> received(BasePlayer client, String call) {
        return seat(client).kept().calls(call).untaken();
    }

    @Override
    public CompletableFuture<Failure> nextFailure(BasePlayer client) {
        return take(client, seat(client).kept().failures, "refusal").thenApply(failure -> {
            errors.seen(failure);
            return failure;
        });
    }

    @Override
    public void expectError(String text) {
        errors.expect(text);
    }

    @Override
    public void answer(BasePlayer client, String call, @Nullable Object value) {
        if (host.server()
                .contract()
                .call(Target.CLIENT, call)
                .filter(Call::request)
                .isEmpty()) {
            throw new IllegalArgumentException("no RemoteRequest Client is named " + call);
        }
        seat(client).kept().answers.put(call, value);
    }

    @Override
    public @Nullable BaseObject find(BasePlayer client, long id) {
        return seat(client).kept().world.find(BaseObject.class, id);
    }

    @Override
    public CompletableFuture<@Nullable Void> settle() {
        return settleAfter(() -> {});
    }

    @Override
    public CompletableFuture<@Nullable Void> advance(long millis) {
        return settleAfter(() -> {
            host.server().advanceClock(millis, this::comeToRest);
            doubles.advancedMillis().addAndGet(Math.max(0, millis));
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> restart(Restart how) {
        return settleAfter(() -> {
            comeToRest();
            host.restart(how.crash(), this::closeClients);
        });
    }

    private void closeClients() {
        clients.forEach(Client::close);
        clients.clear();
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public CompletableFuture<@Nullable Object> admin(String name, Object... words) {
        List<String> arguments = texts(Arrays.asList(words)).toList();
        return offThread(() -> {
            comeToRest();
            byte[] json = host.server().admin(name, arguments).join().getBytes(StandardCharsets.UTF_8);
            comeToRest();
            return AnyJson.FORMAT.read(json, 0, json.length);
        });
    }

    @Override
    public CompletableFuture<FetchResponse> http(String method, String path, Map<String, ?> options) {
        if (!Set.of("headers", "body").containsAll(options.keySet())) {
            throw new IllegalArgumentException("game.http takes the options headers and body, not " + options.keySet());
        }
        Resource body = Resource.of(options.get("body"));
        Map<String, String> headers = new LinkedHashMap<>();
        if (options.get("body") != null) {
            headers.put("content-type", body.contentType());
        }
        if (options.get("headers") instanceof Map<?, ?> given) {
            given.forEach((name, value) -> headers.put(String.valueOf(name), String.valueOf(value)));
        }
        return offThread(() -> {
            comeToRest();
            FetchResponse response =
                    host.server().http(method, path, headers, body.body()).join();
            comeToRest();
            return response;
        });
    }

    /** From the thread that runs the tests. */
    @Override
    public void close() {
        blocking.shutdownNow();
        closeClients();
        // The disconnect hooks get a whole cluster, and not one that is shutting down.
        host.server().awaitRest();
    }

    private static Stream<String> texts(List<?> words) {
        return words.stream().flatMap(word -> switch (word) {
            case List<?> several -> texts(several);
            case CharSequence _, Number _, Boolean _ -> Stream.of(word.toString());
            case null, default -> throw BadValue.expected("a string", word).under("Game.admin, argument words");
        });
    }

    private Seat seat(BasePlayer client) {
        Seat seat = seats.get(client);
        if (seat == null) {
            throw new IllegalArgumentException(
                    client + " is how another client sees that player; pass what game.connect gave");
        }
        return seat;
    }

    private <T> CompletableFuture<T> take(BasePlayer client, AsyncQueue<T> mailbox, String what) {
        CompletableFuture<T> taken = mailbox.take();
        long millis = loop.settings().timeouts().requestMs();
        Cancellable limit = loop.thread()
                .realTime()
                .after(
                        millis,
                        () -> taken.completeExceptionally(new Failure(
                                Code.TIMEOUT,
                                client + " got no " + what + " within " + millis + " ms"
                                        + seat(client).kept().summary())));
        var _ = taken.whenComplete((_, _) -> limit.cancel());
        return taken;
    }

    private CompletableFuture<@Nullable Void> settleAfter(Runnable step) {
        return CompletableFuture.runAsync(
                () -> {
                    step.run();
                    comeToRest();
                },
                blocking);
    }

    private <T extends @Nullable Object> CompletableFuture<T> offThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, blocking).whenComplete((_, error) -> {
            if (error != null && error.getCause() instanceof Failure failure) {
                errors.seen(failure);
            }
        });
    }

    /** A Pong follows what its Ping followed, in both directions. An answer from a client may set the host going again. */
    private void comeToRest() {
        long before = -1;
        for (int round = 0; round < MAX_SETTLING_ROUNDS && before != answersGiven.get(); round++) {
            before = answersGiven.get();
            pingAll();
            host.server().awaitRest();
            pingAll();
        }
    }

    /** A client that has closed has nothing more to wait for. */
    private void pingAll() {
        clients.stream()
                .map(client -> client.pingAsync().exceptionally(_ -> Duration.ZERO))
                .toList()
                .forEach(CompletableFuture::join);
    }
}
