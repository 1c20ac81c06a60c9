package dev.stemcall.host.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stemcall.host.api.FetchResponse;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class FetcherTest {
    private static final int CAP = 100_000;

    private final CountDownLatch dripping = new CountDownLatch(1);
    private final CountDownLatch hungUp = new CountDownLatch(1);
    private final List<HttpServer> servers = new ArrayList<>();
    private final Queue<String> paths = new ConcurrentLinkedQueue<>();

    /** Where the next servers count as being, though all are on loopback. */
    private final Queue<AddressScope> pretended = new ConcurrentLinkedQueue<>();

    private final Queue<String> lookedUp = new ConcurrentLinkedQueue<>();

    private Fetcher fetcher;
    private String base;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        Settings settings = SettingsLoader.load(
                directory, Map.of(), List.of("limits.max_fetch_bytes=" + CAP, "timeouts.fetch_ms=60000"));
        fetcher = new Fetcher(settings, host -> {
            lookedUp.add(host);
            return new Destination(
                    host,
                    Objects.requireNonNullElse(pretended.poll(), AddressScope.PRIVATE),
                    List.of(InetAddress.getLoopbackAddress()));
        });
        base = serve();
    }

    @AfterEach
    void stop() {
        fetcher.close();
        servers.forEach(server -> server.stop(0));
    }

    private String serve() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", this::answer);
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) {
        String query = exchange.getRequestURI().getQuery();
        paths.add(exchange.getRequestURI().getPath());
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/echo" -> {
                    exchange.getResponseHeaders().add("X-Seen", exchange.getRequestMethod());
                    exchange.getResponseHeaders()
                            .add("X-Seen", "" + exchange.getRequestHeaders().getFirst("Authorization"));
                    exchange.getResponseHeaders()
                            .add("X-Key", "" + exchange.getRequestHeaders().getFirst("X-Key"));
                    exchange.sendResponseHeaders(query == null ? 200 : Integer.parseInt(query), 0);
                    exchange.getRequestBody().transferTo(exchange.getResponseBody());
                }
                case "/host" -> {
                    exchange.getResponseHeaders()
                            .add("X-Seen", exchange.getRequestHeaders().getFirst("Host"));
                    exchange.sendResponseHeaders(200, -1);
                }
                case "/hang-up" -> {}
                case "/redirect" -> {
                    exchange.getResponseHeaders().add("Location", query == null ? "/redirect" : query);
                    exchange.sendResponseHeaders(302, -1);
                }
                default -> {
                    exchange.sendResponseHeaders(200, 0);
                    dripping.countDown();
                    for (int i = 0; i < 12_000; i++) {
                        exchange.getResponseBody().write(new byte[Integer.parseInt(query)]);
                        exchange.getResponseBody().flush();
                        Thread.sleep(10);
                    }
                }
            }
        } catch (IOException | InterruptedException clientLeft) {
            hungUp.countDown();
        }
    }

    private static Failure failure(CompletableFuture<FetchResponse> future) {
        return (Failure) catchThrowable(future::join).getCause();
    }

    @Test
    void sendsAndReceives() {
        FetchResponse response = fetcher.fetch(
                        base + "/echo",
                        Map.of("method", "post", "headers", Map.of("Authorization", "key"), "body", "[\"é\"]"))
                .join();
        assertThat(response.ok()).isTrue();
        assertThat(response.headers()).containsEntry("x-seen", "POST, key");
        assertThat(response.json()).isEqualTo(List.of("é"));
        assertThat(fetcher.fetch(base + "/echo?404", Map.of()).join().status()).isEqualTo(404);
    }

    @Test
    void aRedirectToAnotherServerLosesTheCredentials() throws IOException {
        Map<String, ?> options = Map.of("headers", Map.of("Authorization", "key", "X-Key", "key"));
        assertThat(fetcher.fetch(base + "/redirect?/echo", options).join().headers())
                .containsEntry("x-seen", "GET, key")
                .containsEntry("x-key", "key");
        assertThat(fetcher.fetch(base + "/redirect?" + serve() + "/echo", options)
                        .join()
                        .headers())
                .containsEntry("x-seen", "GET, null")
                .containsEntry("x-key", "null");
    }

    @Test
    void aRefusedAddressIsSentNothing() {
        pretended.add(AddressScope.CREDENTIALS);
        assertThat(failure(fetcher.fetch(base + "/echo", Map.of()))).hasMessageContainingAll("Forbidden", "link-local");
        pretended.addAll(List.of(AddressScope.PRIVATE, AddressScope.CREDENTIALS));
        assertThat(failure(fetcher.fetch(base + "/redirect?/echo", Map.of()))).hasMessageContaining("link-local");
        pretended.add(AddressScope.PUBLIC);
        assertThat(failure(fetcher.fetch(base + "/redirect?" + base.replace("http", "https"), Map.of())))
                .hasMessageContainingAll("Forbidden", "from a public address to a private one");
        assertThat(paths).containsExactly("/redirect", "/redirect");
    }

    /** Only the mock knows this name, so a second look-up by the client would fail. */
    @Test
    void theAddressThatWasCheckedIsTheOneThatIsUsed() {
        String named = base.replace("127.0.0.1", "shop.invalid");
        assertThat(fetcher.fetch(named + "/host", Map.of()).join().headers())
                .containsEntry("x-seen", named.substring("http://".length()));
        pretended.add(AddressScope.CREDENTIALS);
        assertThat(failure(fetcher.fetch(named + "/host", Map.of())).code()).isEqualTo(Code.FORBIDDEN);
        assertThat(lookedUp).containsExactly("shop.invalid", "shop.invalid");
        assertThat(paths).containsExactly("/host");
    }

    @Test
    void aPostIsNeverSentTwice() {
        var _ = fetcher.fetch(base + "/echo", Map.of()).join();
        assertThat(failure(fetcher.fetch(base + "/hang-up", Map.of("method", "POST")))
                        .code())
                .isEqualTo(Code.TIMEOUT);
        assertThat(paths).containsExactly("/echo", "/hang-up");
    }

    @Test
    void redirectsAreLimited() {
        assertThat(failure(fetcher.fetch(base + "/redirect", Map.of())).code()).isEqualTo(Code.FORBIDDEN);
        assertThat(paths).hasSize(Redirects.MAX + 1);
    }

    @Test
    void aFailureAfterARedirectDoesNotClaimThatNothingWasSent() throws IOException {
        String stopped = serve();
        servers.getLast().stop(0);
        assertThat(failure(fetcher.fetch(base + "/redirect?" + stopped, Map.of("method", "POST"))))
                .hasMessageContainingAll("Timeout", "after a redirect");
    }

    @Test
    void theCapIsExact() {
        assertThat(fetcher.fetch(base + "/echo", Map.of("method", "PUT", "body", new byte[CAP]))
                        .join()
                        .bytes())
                .hasSize(CAP);
        assertThat(failure(fetcher.fetch(base + "/echo", Map.of("method", "PUT", "body", new byte[CAP + 1])))
                        .code())
                .isEqualTo(Code.TOO_LARGE);
    }

    @Test
    void anEndlessAnswerIsCutOff() throws InterruptedException {
        assertThat(failure(fetcher.fetch(base + "/drip?60000", Map.of())).code())
                .isEqualTo(Code.TOO_LARGE);
        assertThat(hungUp.await(60, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void theTimeOutCoversTheBody() throws InterruptedException {
        // On a slow machine the time may be up before the body has begun.
        do {
            assertThat(failure(fetcher.fetch(base + "/drip?1", Map.of("timeout", 300)))
                            .code())
                    .isEqualTo(Code.TIMEOUT);
        } while (dripping.getCount() > 0);
        assertThat(hungUp.await(60, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void fetchMsIsTheTimeOutOfAFetchThatNamesNone(@TempDir Path directory) {
        try (Fetcher hasty = new Fetcher(SettingsLoader.load(directory, Map.of(), List.of("timeouts.fetch_ms=50")))) {
            Failure failure = failure(hasty.fetch(base + "/drip?1", Map.of()));
            assertThat(failure.code()).isEqualTo(Code.TIMEOUT);
            assertThat(failure).hasMessageContaining(" 50 ms");
        }
    }

    @Test
    void aStoppedServerIsUnavailable() {
        servers.getFirst().stop(0);
        Failure failure = failure(fetcher.fetch(base + "/echo?secret", Map.of()));
        assertThat(failure.code()).isEqualTo(Code.UNAVAILABLE);
        assertThat(failure).hasMessageContaining("127.0.0.1").hasMessageNotContaining("secret");
    }

    @Test
    void closingFailsWhatIsOpen() {
        CompletableFuture<FetchResponse> open = fetcher.fetch(base + "/drip?1", Map.of());
        var _ = fetcher.fetch(base + "/echo", Map.of()).join();
        fetcher.close();
        assertThat(failure(open).code()).isEqualTo(Code.SHUTDOWN);
        assertThat(failure(fetcher.fetch(base + "/echo", Map.of())).code()).isEqualTo(Code.SHUTDOWN);
    }

    @Test
    void misuseThrowsAtOnce() {
        for (String url :
                List.of(base.replace("http", "ftp"), "/echo", base + "/a secret", base.replace("//", "//a:secret@"))) {
            assertThatThrownBy(() -> fetcher.fetch(url, Map.of()))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageNotContaining("secret");
        }
        for (Map<String, ?> options : List.<Map<String, ?>>of(
                Map.of("header", Map.of()),
                Map.of("body", "with a GET"),
                Map.of("method", "POST", "body", Map.of()),
                Map.of("timeout", 0),
                Map.of("headers", Map.of("X", "secret\r\nY: 1")))) {
            assertThatThrownBy(() -> fetcher.fetch(base, options))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageNotContaining("secret");
        }
    }
}
