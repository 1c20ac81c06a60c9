package dev.stemcall.integration.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawHttp;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Wait;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the host does around a route, whatever its language. */
class HttpLimitsTest {
    private final AtomicInteger calls = new AtomicInteger();
    private final CompletableFuture<String> gate = new CompletableFuture<>();

    @AutoClose
    private final Project project = new Project().write("public/index.html", "home");

    private TestHost start(String... settings) {
        JavaNamespace web = JavaNamespace.of("Web", """
                ///@ Http POST /small Small MaxBytes 10
                ///@ Http POST /rare Rare MaxRate 1
                ///@ Http POST /slow Slow
                ///@ RemoteRequest Server One() -> int32""")
                .http(
                        "Small",
                        call -> call.answer(Map.of(
                                "body", calls.incrementAndGet() + call.request().text())))
                .http("Rare", _ -> calls.incrementAndGet())
                .http("Slow", call -> {
                    calls.incrementAndGet();
                    call.await(gate, body -> call.answer(Map.of("body", body)));
                })
                .server("One", call -> call.answer(1));
        return project.set(settings).start(builder -> builder.namespace(web));
    }

    @Test
    void aLargeBodyIsRefusedBeforeItIsSent() throws IOException {
        int port = start().port();
        try (RawHttp declared = new RawHttp(port, "POST /small", "Content-Length: 11", "Expect: 100-continue");
                RawHttp chunked = new RawHttp(port, "POST /small", "Transfer-Encoding: chunked");
                RawHttp fitting =
                        new RawHttp(port, "POST /small", "Transfer-Encoding: chunked", "Expect: 100-continue")) {
            assertThat(declared.readToEnd()).startsWith("HTTP/1.1 413");
            assertThat(chunked.write("6\r\n012345\r\n5\r\n6789a\r\n").readToEnd())
                    .startsWith("HTTP/1.1 413");
            assertThat(RawHttp.send(port, "POST /small", "x".repeat(500_000))).startsWith("HTTP/1.1 413");
            assertThat(fitting.read(12)).isEqualTo("HTTP/1.1 100");
            assertThat(fitting.write("6\r\n012345\r\n4\r\n6789\r\n0\r\n\r\n").readToEnd())
                    .endsWith("10123456789");
        }
    }

    @Test
    void aFloodFromOneAddressGets429OnAllNodes() {
        TestHost host = start("cluster.nodes=2", "listen.proxies=127.0.0.1", "auth.guests=true");
        long begin = System.nanoTime();
        List<String> answers = Stream.generate(
                        () -> RawHttp.send(host.port(), "POST /rare", "", "X-Forwarded-For: 192.0.2.1"))
                .limit(40)
                .toList();
        long seconds = Duration.ofNanos(System.nanoTime() - begin).toSeconds();
        assertThat(calls.get()).isBetween(1, 1 + (int) seconds);
        assertThat(answers)
                .filteredOn(answer -> answer.startsWith("HTTP/1.1 429") && answer.contains("retry-after: 1"))
                .hasSize(40 - calls.get());
        assertThat(RawHttp.send(host.port(), "POST /rare", "", "X-Forwarded-For: 192.0.2.2"))
                .startsWith("HTTP/1.1 204");
    }

    @Test
    void aSlowSenderIsClosedAndNoScriptHearsOfIt() throws IOException {
        try (RawHttp slow = new RawHttp(start("timeouts.login_ms=700").port(), "POST /small", "Content-Length: 2")) {
            assertThat(slow.write("1").readToEnd()).isEmpty();
            assertThat(calls).hasValue(0);
        }
    }

    @Test
    void openRequestsShareATotalAndPlayersGoOn() throws IOException {
        TestHost host = start("limits.total_argument_bytes=20000");
        try (RawHttp waiting = new RawHttp(host.port(), "POST /slow")) {
            Wait.until(() -> calls.get() == 1, calls::get);
            assertThat(RawHttp.send(host.port(), "POST /small", "")).startsWith("HTTP/1.1 503");
            assertThat(host.connect().request("One")).isEqualTo(1);
            gate.complete("done");
            assertThat(waiting.readToEnd()).endsWith("done");
            assertThat(RawHttp.send(host.port(), "POST /small", "")).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void aRunningRequestIsAnsweredDuringAShutdown() throws IOException {
        TestHost host = start("timeouts.shutdown_ms=60000");
        CompletableFuture<Void> closed;
        try (RawHttp waiting = new RawHttp(host.port(), "POST /slow");
                RawHttp unfinished =
                        new RawHttp(host.port(), "POST /small", "Content-Length: 1", "Expect: 100-continue")) {
            Wait.until(() -> calls.get() == 1, calls::get);
            assertThat(unfinished.read(12)).endsWith("100");
            closed = CompletableFuture.runAsync(host::close, Thread::startVirtualThread);
            unfinished.readToEnd();
            gate.complete("done");
            assertThat(waiting.readToEnd()).endsWith("done");
        }
        Wait.of(closed);
    }

    @Test
    void onlyAllowedPagesPassAPreflight() {
        int port = start("listen.origins=https://game.example").port();
        String asking = "Access-Control-Request-Method: POST";
        assertThat(RawHttp.send(port, "OPTIONS /small", "", asking, "Origin: https://game.example"))
                .contains("200 OK", "allow-origin: https://game.example", "allow-methods: POST");
        assertThat(RawHttp.send(port, "OPTIONS /small", "", asking, "Origin: https://other.example"))
                .doesNotContain("allow-origin");
        assertThat(calls).hasValue(0);
    }
}
