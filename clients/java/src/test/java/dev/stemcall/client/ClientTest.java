package dev.stemcall.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ClientTest {
    @AutoClose
    private final MockHost host = new MockHost("""
            ///@ Entity Door
            ///@ RemoteCall Server Note(string text) MaxBytes 16
            ///@ RemoteCall Server Open() On Door
            ///@ RemoteRequest Server Add(int32 a) -> int32
            ///@ RemoteRequest Server Quick() -> void Timeout 250ms
            ///@ RemoteCall Client Tick(int32 n)
            ///@ RemoteCall Client Creak() On Door
            ///@ RemoteRequest Client Ask(int32 n) -> int32
            """);

    private final BlockingQueue<Object> heard = new LinkedBlockingQueue<>();

    ClientTest() throws IOException {}

    private void tick(int n) throws IOException {
        host.send(FrameKind.CALL, out -> out.int32(host.id("Tick")).int32(n));
    }

    @Test
    void aHandlerMayMakeABlockingRequest() throws Exception {
        host.connect(host.builder().on("Tick", call -> heard.add(call.client().request("Add", call.argument(0)))));
        tick(1);
        int ticket = host.ticket();
        host.send(FrameKind.REPLY, out -> out.int32(ticket).int32(5));
        assertThat(heard.take()).isEqualTo(5);
    }

    @Test
    void callbacksWaitForTheUsersExecutorAndSeeTheWorldOfTheirFrame() throws Exception {
        Queue<Runnable> loop = new ConcurrentLinkedQueue<>();
        Client client = host.connect(host.builder()
                .executor(loop::add)
                .on("Creak", call -> heard.add(call.target().alive())));
        host.appear(20, 2, "Area", 0, 0);
        host.appear(21, 3, "Door", 20, 0);
        host.send(FrameKind.CALL, out -> out.int32(host.id("Creak")).int64(21));
        host.send(FrameKind.VANISH, out -> out.int64(21));
        host.roundTrip();
        assertThat(heard).isEmpty();
        assertThat(client.find(20)).isNull();

        while (!loop.isEmpty()) {
            loop.remove().run();
        }
        assertThat(heard).containsExactly(true);
        assertThat(client.find(20).entities()).isEmpty();
    }

    @Test
    void callbacksKeepTheirOrderOnAPool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        host.connect(host.builder().executor(pool).on("Tick", call -> heard.add(call.argument(0))));
        for (int n = 0; n < 2000; n++) {
            tick(n);
        }
        for (int n = 0; n < 2000; n++) {
            assertThat(heard.take()).isEqualTo(n);
        }
        pool.shutdown();
    }

    @Test
    void aMisusedCallThrowsAndSendsNothing() throws Exception {
        Client client = host.connect(host.builder());
        assertThatThrownBy(() -> client.call("Nope")).hasMessageContaining("there are [Add, Note, Open, Quick]");
        assertThatThrownBy(() -> client.call("Add", 1)).hasMessageContaining("is a request");
        assertThatThrownBy(() -> client.call("Open")).hasMessageContaining("declared On Door");
        assertThatThrownBy(() -> client.request("Add", "x"))
                .hasMessage("Add: argument a: expected int32, got a string");
        assertThatThrownBy(() -> client.call("Note", "x".repeat(13)))
                .hasMessage("Note: a payload of 17 bytes is over the limit of 16");
        client.call("Note", "x".repeat(12));
        assertThat(host.expect(FrameKind.CALL).remaining()).isEqualTo(4 + 16);
    }

    @Test
    void anUnansweredRequestTimesOutAndItsLateAnswerIsIgnored() throws Exception {
        Client client = host.connect(host.builder());
        CompletableFuture<Object> answer = client.requestAsync("Quick");
        int ticket = host.ticket();
        assertThatThrownBy(answer::get).hasCauseInstanceOf(RequestTimeout.class).hasMessageContaining("250 ms");
        host.send(FrameKind.REPLY, out -> out.int32(ticket));
        host.roundTrip();
        assertThat(client.online()).isTrue();
    }

    @Test
    void aRequestThatTimesOutIsNeverSentLater() throws Exception {
        BlockingQueue<Boolean> links = new LinkedBlockingQueue<>();
        Client client = host.connect(host.builder().listener(new ClientListener() {
            @Override
            public void link(boolean online) {
                links.add(online);
            }
        }));
        assertThatThrownBy(() -> client.request("Quick")).isInstanceOf(Failure.class);
        host.drop();
        assertThat(links.take()).isFalse();
        client.call("Note", "before");
        assertThatThrownBy(() -> client.request("Quick")).hasMessageStartingWith("Unavailable");
        client.call("Note", "after");

        host.accept();
        host.welcome(true, 0);
        assertThat(host.expect(FrameKind.CALL).remaining()).isEqualTo(8 + "before".length());
        assertThat(host.expect(FrameKind.CALL).remaining()).isEqualTo(8 + "after".length());
    }

    @Test
    void theServerLearnsOfARefusalButNotOfAnExceptionsText() throws Exception {
        host.connect(host.builder().listener(errors()).onRequest("Ask", call -> {
            throw call.argument(0).equals(1) ? new Refusal("no") : new IllegalStateException("private");
        }));
        for (int n = 1; n <= 2; n++) {
            int ticket = n;
            host.send(
                    FrameKind.REQUEST,
                    out -> out.int32(host.id("Ask")).int32(ticket).int32(ticket));
        }
        host.send(FrameKind.REQUEST, out -> out.int32(12345).int32(3));
        for (String expected : List.of(
                "Refused no",
                "ScriptError the client's handler failed",
                "UnknownCall the client has no handler for this call")) {
            WireReader fail = host.expect(FrameKind.FAIL);
            fail.skip(8);
            assertThat(Code.of(fail.uint8()) + " " + fail.string()).isEqualTo(expected);
        }
        assertThat(heard.take()).isEqualTo("private");
    }

    @Test
    void aFrameOfAnUnknownKindIsSkipped() throws Exception {
        host.connect(host.builder().on("Tick", call -> heard.add(call.argument(0))));
        host.send(99, out -> out.int32(1));
        tick(4);
        assertThat(heard.take()).isEqualTo(4);
    }

    @Test
    void aCallOnAnObjectOfAnotherKindRunsNoHandler() throws Exception {
        host.connect(host.builder().listener(errors()).on("Creak", heard::add));
        host.send(FrameKind.CALL, out -> out.int32(host.id("Creak")).int64(MockHost.PLAYER));
        assertThat(heard.take()).asString().startsWith("Creak NotFound");
    }

    @Test
    void anEntityKnowsItsOwner() throws Exception {
        Client client = host.connect(
                host.builder().on("Creak", call -> heard.add(call.target().owner())));
        host.appear(21, 3, "Door", 0, MockHost.PLAYER);
        host.send(FrameKind.CALL, out -> out.int32(host.id("Creak")).int64(21));
        assertThat(heard.take()).isSameAs(client.player());
    }

    @Test
    void trustForAnUnencryptedUrlIsAMistake() {
        assertThatThrownBy(() -> host.builder().tls(SSLContext.getDefault())).hasMessageContaining("not encrypted");
    }

    @Test
    void aFrameOverTheCeilingClosesTheConnection() throws Exception {
        Client client = host.connect(host.builder());
        host.send(FrameKind.CALL, out -> out.reserve(1024 + 31));
        host.roundTrip();
        host.send(FrameKind.CALL, out -> out.reserve(1024 + 32));
        assertThat(Code.of(host.expect(FrameKind.CLOSE).uint8())).isEqualTo(Code.TOO_LARGE);
        assertThat(client.closed().get().code()).isEqualTo(Code.TOO_LARGE);
    }

    @Test
    void unacknowledgedCallsAreBounded() throws Exception {
        Client client = host.connect(host.builder().maxBufferedBytes(100));
        for (int n = 0; n < 10; n++) {
            client.call("Note", "");
            host.expect(FrameKind.CALL);
        }
        assertThatThrownBy(() -> client.call("Note", "")).hasMessageStartingWith("Unavailable");
        host.send(FrameKind.ACK, out -> out.int64(1));
        host.roundTrip();
        client.call("Note", "");
        host.expect(FrameKind.CALL);
    }

    @Test
    void aClientWhoseCallbacksNeverRunClosesInsteadOfGrowing() throws Exception {
        host.connect(host.builder().executor(never -> {}).maxBufferedBytes(1000).on("Tick", heard::add));
        for (int n = 0; n < 20; n++) {
            tick(n);
        }
        assertThat(Code.of(host.expect(FrameKind.CLOSE).uint8())).isEqualTo(Code.SLOW_READER);
    }

    @Test
    void silenceMakesItResumeWithAFreshTokenAndSendOnlyWhatIsMissing() throws Exception {
        host.idleMillis = 300;
        AtomicInteger tokens = new AtomicInteger();
        Client client = host.connect(host.builder().token(() -> "token" + tokens.incrementAndGet()));
        client.call("Note", "first");
        client.call("Note", "second");
        CompletableFuture<Duration> ping = client.pingAsync();

        WireReader hello = host.accept();
        assertThat(List.of(hello.uint8(), hello.uint8(), hello.string(), hello.string(), hello.int64()))
                .isEqualTo(List.of(2, 3, "token2", "secret", 2L));
        host.idleMillis = 30_000;
        host.welcome(true, 1);
        WireReader call = host.expect(FrameKind.CALL);
        call.skip(4);
        assertThat(call.string()).isEqualTo("second");
        long echo = host.expect(FrameKind.PING).int64();
        host.send(FrameKind.PONG, out -> out.int64(echo));
        assertThat(ping.get()).isPositive();
    }

    @Test
    void itNeverReconnectsAfterAClose() throws Exception {
        Client client = host.connect(host.builder());
        CompletableFuture<Object> open = client.requestAsync("Add", 1);
        host.ticket();
        host.send(FrameKind.CLOSE, out -> out.int8(Code.REFUSED.number()).string("bye"));
        assertThat(client.closed().get()).hasMessage("Refused: bye");
        assertThatThrownBy(open::get).hasCauseInstanceOf(RequestTimeout.class);
        assertThatThrownBy(() -> client.request("Add", 1)).hasMessageStartingWith("Unavailable");
        assertThat(host.someoneConnectsWithin(200)).isFalse();
    }

    @Test
    void itGivesUpOnceTheResumeTimeIsOver() throws Exception {
        host.resumeMillis = 100;
        Client client = host.connect(host.builder());
        host.drop();
        host.close();
        assertThat(client.closed().get().code()).isEqualTo(Code.UNAVAILABLE);
    }

    private ClientListener errors() {
        return new ClientListener() {
            @Override
            public void failed(String subject, Failure failure) {
                heard.add(subject + " " + failure.getMessage());
            }

            @Override
            public void error(Throwable error) {
                heard.add(error.getMessage());
            }
        };
    }
}
