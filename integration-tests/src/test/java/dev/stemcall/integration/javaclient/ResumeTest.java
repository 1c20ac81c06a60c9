package dev.stemcall.integration.javaclient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.client.ClientListener;
import dev.stemcall.client.RequestTimeout;
import dev.stemcall.client.WorldObject;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"js", "groovy"})
@Timeout(180)
class ResumeTest {
    private static final String SECRET = "a secret of thirty-two bytes or more";
    /** With two backends and two transports, that makes over a thousand. */
    private static final int CUTS = 260;

    @Parameter
    String language;

    @AutoClose
    private final Project project = new Project();

    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private final BlockingQueue<Boolean> links = new LinkedBlockingQueue<>();
    private final Queue<Object> receipts = new ConcurrentLinkedQueue<>();
    private TestHost host;
    private CuttingProxy proxy;

    private void start(String... settings) throws IOException {
        host = project.set(settings)
                .serve(Project.ROOT.resolve("integration-tests/src/test/resources/javaclient/" + language));
        proxy = kept(new CuttingProxy(host.port()));
    }

    private <T extends AutoCloseable> T kept(T thing) {
        open.push(thing);
        return thing;
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable thing : open) {
            thing.close();
        }
    }

    private ClientBuilder proxied(String scheme) {
        return Client.builder(proxy.url(scheme))
                .contract(host.server().contract())
                .backoff(Duration.ofMillis(1), Duration.ofMillis(4))
                .on("Receipt", call -> receipts.add(call.argument(0)))
                .listener(new ClientListener() {
                    @Override
                    public void link(boolean up) {
                        links.add(up);
                    }
                });
    }

    private Client direct() {
        return kept(Client.builder(host.url("tcp")).connect());
    }

    private static List<Integer> upTo(int last) {
        return IntStream.rangeClosed(1, last).boxed().toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp", "ws"})
    void cutsAtRandomBytesLoseAndDoubleNothing(String scheme) throws Exception {
        start("limits.calls_per_second=0");
        Queue<Object> asked = new ConcurrentLinkedQueue<>();
        Client client = kept(proxied(scheme)
                .onRequest("Twice", call -> {
                    asked.add(call.argument(0));
                    return 2 * (int) call.argument(0);
                })
                .connect());
        long seed = Long.getLong("stemcall.seed", (language + scheme).hashCode());
        proxy.cutAtRandom(seed, 1500);
        proxy.cut();

        int rounds = 0;
        int bought = 0;
        while (proxy.randomCuts() < CUTS) {
            for (int i = 0; i < 20; i++) {
                client.call("Buy", ++bought, "x".repeat(i * i % 150));
            }
            assertThat(client.request("Ask", ++rounds)).as("seed " + seed).isEqualTo(2 * rounds);
        }

        assertThat(List.copyOf(receipts)).as("seed " + seed).isEqualTo(upTo(bought));
        assertThat(List.copyOf(asked)).isEqualTo(upTo(rounds));
        assertThat(client.player().get("Bought")).isEqualTo(bought);
        assertThat(client.player().get("Disorder")).isEqualTo(0);
        assertThat(direct().request("Events", client.player().id())).isEqualTo(List.of("connect"));
        System.out.printf(
                "%s over %s: %d cuts, %d calls and %d requests each way, none lost or doubled%n",
                language, scheme, proxy.randomCuts(), bought, rounds);
    }

    @Test
    void aLinkThatFallsSilentIsReplacedWhileItStillLooksAlive() throws Exception {
        start();
        Client client = kept(proxied("tcp").connect());
        for (int n = 1; n <= 3; n++) {
            proxy.freeze();
            client.call("Buy", n, "");
            client.dropLink();
            assertThat(List.of(links.take(), links.take())).containsExactly(false, true);
        }
        assertThat(client.request("Events", client.player().id())).isEqualTo(List.of("connect"));
        assertThat(List.copyOf(receipts)).isEqualTo(upTo(3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void silenceInEitherDirectionLeadsToAResume(boolean bothWays) throws Exception {
        start("timeouts.idle_ms=1000");
        Client client = kept(proxied("ws").connect());
        if (bothWays) {
            proxy.freeze();
        } else {
            proxy.muteClients();
        }
        assertThat(client.request("Slow", 1)).isEqualTo(1);
        assertThat(links).startsWith(false, true);
        assertThat(client.request("Events", client.player().id())).isEqualTo(List.of("connect"));
    }

    @Test
    void resumingAfterNoTrafficKeepsIdentityAndAreas() throws Exception {
        start();
        Client client = kept(proxied("tcp").connect());
        String account = client.account();
        proxy.cut();
        assertThat(List.of(links.take(), links.take())).containsExactly(false, true);
        WorldObject area = client.find((long) client.request("Enter", "hall"));
        proxy.cut();
        assertThat(List.of(links.take(), links.take())).containsExactly(false, true);

        Client other = direct();
        other.request("Enter", "hall");
        client.ping();
        assertThat(client.account()).isEqualTo(account);
        assertThat(area.players())
                .extracting(WorldObject::id)
                .containsExactly(client.player().id(), other.player().id());
    }

    @Test
    void aKickWhileTheLinkIsDownHolds() throws Exception {
        start();
        Client client = kept(proxied("tcp").connect());
        proxy.down(true);
        links.take();
        direct().request("Kick", client.player().id());
        proxy.down(false);
        assertThat(client.closed().get()).hasMessage("Refused: out");
    }

    @Test
    void anExpiredTokenCannotResumeButARenewedOneCan() throws Exception {
        start("auth.jwt_secret=" + SECRET);
        AtomicLong life = new AtomicLong(600);
        Client client = kept(proxied("tcp").token(() -> token(life.get())).connect());
        life.set(900);
        proxy.cut();
        assertThat(List.of(links.take(), links.take())).containsExactly(false, true);
        life.set(-1);
        proxy.cut();
        assertThat(client.closed().get().code()).isEqualTo(Code.UNAUTHENTICATED);
    }

    private static String token(long seconds) {
        JWSObject token = new JWSObject(
                new JWSHeader(JWSAlgorithm.HS256),
                new Payload(Map.<String, Object>of(
                        "sub", "ann", "exp", Instant.now().getEpochSecond() + seconds)));
        try {
            token.sign(new MACSigner(SECRET));
        } catch (JOSEException e) {
            throw new AssertionError(e);
        }
        return token.serialize();
    }

    @Test
    void pastTheHostsBufferTheClientIsToldToStartAfresh() throws Exception {
        start("limits.max_resume_bytes=65536");
        Client client = kept(proxied("tcp").connect());
        proxy.down(true);
        links.take();
        CompletableFuture<Object> waiting = client.requestAsync("Slow", 1);
        direct().request("Pour", client.player().id(), 5000);
        proxy.down(false);
        assertThat(client.closed().get().code()).isEqualTo(Code.NOT_FOUND);
        assertThatThrownBy(waiting::get).hasCauseInstanceOf(RequestTimeout.class);
        assertThat(receipts).isEmpty();
    }

    @Test
    void tenOpenRequestsAreAnsweredAfterAResumeAndFailWithoutOne() throws Exception {
        start("timeouts.shutdown_ms=100");
        Client resuming = kept(proxied("tcp").connect());
        Client plain = kept(proxied("tcp").resume(false).connect());
        List<CompletableFuture<Object>> answered = upTo(10).stream()
                .map(n -> resuming.requestAsync("Slow", 200 + n))
                .toList();
        List<CompletableFuture<Object>> lost =
                upTo(10).stream().map(_ -> plain.requestAsync("Slow", 20_000)).toList();
        plain.ping();
        proxy.cut();
        assertThat(answered)
                .map(CompletableFuture::join)
                .isEqualTo(upTo(10).stream().map(n -> 200 + n).toList());
        lost.forEach(request -> assertThatThrownBy(request::join).hasCauseInstanceOf(RequestTimeout.class));
    }

    @Test
    void tenThousandUnansweredRequestsSettleInEachDirection() throws Exception {
        start("limits.calls_per_second=0", "timeouts.script_ms=60000");
        Client client = kept(proxied("tcp")
                .onRequest("Ignored", _ -> new CompletableFuture<>())
                .connect());
        assertThat(client.request("Pester", 10_000)).isEqualTo(10_000);

        proxy.down(true);
        List<CompletableFuture<Object>> requests =
                upTo(10_000).stream().map(_ -> client.requestAsync("Late")).toList();
        // The first ones may go out before the client notices the cut.
        assertThat(requests.stream()
                        .map(request -> request.handle((_, error) -> ((Failure) error).code())
                                .join()))
                .isSubsetOf(Code.TIMEOUT, Code.UNAVAILABLE);
    }
}
