package dev.stemcall.integration.hostile;

import static dev.stemcall.integration.hostile.Payload.NOTHING;
import static dev.stemcall.integration.hostile.Payload.pour;
import static dev.stemcall.integration.hostile.Payload.text;
import static dev.stemcall.integration.hostile.Payload.zeros;
import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.host.StartFailed;
import dev.stemcall.integration.kit.Language;
import dev.stemcall.integration.kit.Log;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Transport;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireWriter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client can do to the host with its session alone, whatever the scripts' language. */
class SessionsTest {
    /** Time, Kind and Appear. */
    private static final int ARRIVAL_FRAMES = 3;

    private final Project project = new Project().pair("Target", Language.JAVASCRIPT);
    private TestHost host;

    @AfterEach
    void close() {
        project.close();
    }

    private void start(String... settings) {
        host = project.set("timeouts.shutdown_ms=100").set(settings).start();
    }

    private RawClient open() {
        return host.open(Transport.TCP);
    }

    /** Returns once the host has noticed. */
    private RawClient abandon(RawClient client, int socketsLeft) {
        client.close();
        Wait.until(() -> host.server().stats().connections() == socketsLeft, host.server()::stats);
        return client;
    }

    private void assertResumes(RawClient earlier, long received) {
        assertThat(open().resume(earlier.secret(), received)
                        .next(FrameKind.WELCOME)
                        .int64())
                .isEqualTo(earlier.playerId());
    }

    @Test
    void aGuessedSecretGetsNothingAndCostsTheSessionNothing() {
        start("cluster.nodes=2");
        RawClient victim = open().arriveResumable();
        String secret = victim.secret();
        String nearly = secret.substring(0, secret.length() - 1);
        for (String guess :
                List.of("", ".", nearly, nearly + "!", secret + " ", "0" + secret, "9".repeat(19) + ".x", "1.", "2.")) {
            assertCode(Code.NOT_FOUND, open().resume(guess, 1).closed());
        }
        victim.request(host.id("Alive"), NOTHING);
        assertResumes(victim, 2);
    }

    @Test
    void forgedCountsCostOnlyTheirOwnSession() {
        start();
        RawClient forger = open().arriveResumable();
        for (long count : new long[] {Long.MIN_VALUE, -1, Long.MAX_VALUE, 0}) {
            forger.send(FrameKind.ACK, out -> out.int64(count)).request(host.id("Alive"), NOTHING);
        }
        assertCode(Code.NOT_FOUND, open().resume(forger.secret(), 0).closed());
        // That could be a Hello which a later one has overtaken, so the session goes on.
        forger.request(host.id("Alive"), NOTHING);
        for (long count : new long[] {-1, ARRIVAL_FRAMES + 1, Long.MAX_VALUE}) {
            assertCode(
                    Code.NOT_FOUND,
                    open().resume(open().arriveResumable().secret(), count).closed());
        }
        host.raw().request(host.id("Alive"), NOTHING);
        host.awaitPlayers(2);
    }

    @Test
    void noMorePlayersWaitToResumeThanMaxConnections() {
        start("limits.max_connections=3");
        List<RawClient> gone = Stream.generate(() -> abandon(open().arriveResumable(), 0))
                .limit(20)
                .toList();
        host.awaitPlayers(3);
        assertThat(assertCode(
                        Code.NOT_FOUND, open().resume(gone.get(16).secret(), 1).closed()))
                .contains("limits.max_connections");
        assertResumes(gone.get(17), 1);
    }

    @Test
    void playersWhoseCallsOutliveThemAreBoundedToo() {
        start("limits.max_connections=2");
        for (int i = 0; i < 6; i++) {
            abandon(host.raw().ask(host.id("Stall"), zeros(0)), 0);
        }
        assertThat(assertFails(Code.UNAVAILABLE, host::raw)).contains("limits.max_connections");
    }

    @Test
    void aPlayerLeavesAfterResumeMs() {
        start("timeouts.resume_ms=300");
        RawClient client = open().arriveResumable();
        host.awaitPlayers(1);
        client.close();
        host.awaitPlayers(0);
        assertCode(Code.NOT_FOUND, open().resume(client.secret(), 1).closed());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void maxResumeBytes(int over) {
        start("limits.max_resume_bytes=1000");
        RawClient client = open().arriveResumable();
        client.send(FrameKind.ACK, out -> out.int64(ARRIVAL_FRAMES))
                .send(FrameKind.PING, out -> out.int64(0))
                .next(FrameKind.PONG);
        abandon(client, 0);
        // The frame's size, kind, id and count take 11 bytes.
        host.raw().request(host.id("Pour"), pour(client, 1, 1000 - 11 + over));
        assertThat(open().resume(client.secret(), ARRIVAL_FRAMES).next().kind())
                .isEqualTo(over == 0 ? FrameKind.WELCOME : FrameKind.CLOSE);
    }

    @Test
    void maxQueuedCalls() {
        start("limits.max_queued_calls=3");
        RawClient client = host.raw();
        IntStream.range(0, 4).forEach(_ -> client.ask(host.id("Hold"), zeros(0)));
        IntStream.range(0, 3).forEach(_ -> client.next(FrameKind.REQUEST));
        host.raw().request(host.id("Pour"), pour(client, 1, 0));
        assertThat(client.next().kind()).as("the fourth has not started").isEqualTo(FrameKind.CALL);
    }

    @Test
    void anUnansweredRequestFailsAfterRequestMs() {
        start("timeouts.request_ms=100");
        try (Log log = new Log()) {
            assertFails(Code.SCRIPT_ERROR, () -> host.raw().request(host.id("Hold"), zeros(0)));
            log.await("no answer came within 100 ms");
        }
    }

    @Test
    void maxHstrings() {
        start("limits.max_hstrings=2");
        RawClient client = host.raw();
        Stream.of("one", "two", "one").forEach(word -> client.request(host.id("Intern"), text(word)));
        try (Log log = new Log()) {
            assertFails(Code.SCRIPT_ERROR, () -> client.request(host.id("Intern"), text("three")));
            log.await("limits.max_hstrings");
        }
    }

    @Test
    void aHelloHoldsEightKibibytes() {
        start();
        // Its kind, version, flags and the token's count take 7 bytes.
        String token = "t".repeat(Protocol.MAX_HELLO_BYTES - 7);
        open().arrive(token);
        assertCode(Code.TOO_LARGE, open().write(RawClient.hello(token + "t")).closed());
    }

    @Test
    void aRelayCountsAgainstTheRateForEachKibibyte() {
        project.write("Voice.js", "///@ RemoteCall Client Hear(uint8[] sound) Relay OtherClients");
        start("limits.calls_per_second=100");
        TestPlayer listener = host.connect();
        TestPlayer speaker = host.connect();
        long startNanos = System.nanoTime();
        speaker.client().relay(RelayAudience.OTHER_CLIENTS, "Hear", (Object) new byte[130 * 1024]);
        speaker.settle();
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(300));
        assertThat(listener.nextCall()).startsWith("Hear(");
    }

    private byte[] requests(int count, String name, byte[] payload) {
        WireWriter out = new WireWriter();
        for (int i = 1; i <= count; i++) {
            int ticket = i;
            out.bytes(RawClient.frame(
                    FrameKind.REQUEST,
                    body -> body.int32(host.id(name)).int32(ticket).bytes(payload)));
        }
        return out.toBytes();
    }

    @Test
    void aClientThatLoopsOnACallIsSlowedDownAndLosesNone() {
        start();
        RawClient looper = host.raw();
        long start = System.nanoTime();
        looper.write(requests(2000, "Alive", NOTHING));
        IntStream.range(0, 2000).forEach(_ -> looper.answer());
        // The default is a burst of 1000 and then 1000 a second. A busy machine can only make it take longer.
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(900));
    }

    @Test
    void othersAreServedWhileItWaits() {
        start("limits.calls_per_second=1");
        try (Log log = new Log()) {
            host.raw().write(requests(500, "Say", text("> again"))).answer();
            host.raw().request(host.id("Alive"), NOTHING);
            assertThat(log.story()).hasSizeBetween(1, 499);
        }
    }

    @Test
    void aConnectionThatNeverLogsInIsClosed() {
        start("timeouts.login_ms=1000");
        assertThat(assertCode(Code.TIMEOUT, open().closed())).contains("login_ms");
    }

    @Test
    void aSilentClientIsPingedAndThenClosed() {
        start("timeouts.idle_ms=200");
        RawClient silent = host.raw();
        silent.next(FrameKind.PING);
        assertThat(assertCode(Code.TIMEOUT, silent.closed())).contains("idle_ms");
    }

    @Test
    void theIdleClockStandsStillWhileTheHostIsNotReading() {
        host = project.set("timeouts.shutdown_ms=100", "timeouts.idle_ms=300", "limits.max_queued_calls=1")
                .start(ServerBuilder::manualClock);
        // In one write, so that the client is never silent while the host does read.
        RawClient waiting = open().write(new WireWriter()
                .bytes(RawClient.hello(""))
                .bytes(requests(2, "Stall", zeros(20_000)))
                .toBytes());
        waiting.next(FrameKind.APPEAR);
        assertCode(Code.TIMEOUT, host.raw().closed());
        host.server().advanceClock(100_000);
        assertThat(waiting.answer()).isEmpty();
    }

    @Test
    void aHostBehindAProxyAdmitsGuestsOnlyIfToldTo() {
        assertThatThrownBy(() -> start("listen.proxies=127.0.0.2"))
                .isInstanceOf(StartFailed.class)
                .hasMessageContaining("auth.guests");
        start("auth.guests=true");
        host.raw().request(host.id("Alive"), NOTHING);
    }

    @Test
    void anUnawaitedErrorOfTheLoginHookDoesNotQuoteTheToken() {
        String token = "a-token-that-is-not-a-number";
        try (Log log = new Log()) {
            project.script(
                            "Door",
                            Language.JAVASCRIPT,
                            "",
                            "on: { login(token) { Promise.reject(new Error('audit ' + token)); return { account: 'ann' }; } }",
                            "")
                    .start()
                    .connect(token);
            assertThat(log.await("audit")).contains("<token>").doesNotContain(token);
        }
    }

    @Test
    void refusedLoginsAreCountedAndLogged() {
        start();
        try (Log log = new Log()) {
            for (int i = 0; i < 2; i++) {
                assertCode(
                        Code.UNAUTHENTICATED,
                        open().write(RawClient.hello("short")).closed());
            }
            host.server().awaitRest();
            assertThat(log.text())
                    .contains("Closed a connection with Unauthenticated, at 127.0.0.1: a guest's token")
                    .doesNotContain("short");
            assertThat(host.server().stats().nodes().getFirst().traffic().closes(Code.UNAUTHENTICATED))
                    .isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'PROXY TCP4 ', listen.proxy_protocol",
        "'\u0016', listen.tls_certificate_file",
        "'GET /ws HTTP/1.1|Host: other.example||', listen.origins"
    })
    void aSocketThatAWrongSettingTurnsAwayIsLoggedWithTheSetting(String greeting, String setting) throws IOException {
        start();
        try (Log log = new Log();
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), host.port())) {
            socket.getOutputStream().write(greeting.replace("|", "\r\n").getBytes(StandardCharsets.US_ASCII));
            assertThat(log.await(setting)).contains("Refused 127.0.0.1");
        }
    }
}
