package dev.stemcall.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireReader;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class ReconnectTest implements ClientListener {
    @AutoClose
    private final MockHost host = new MockHost("""
            ///@ Entity Door
            ///@ RemoteCall Server Note()
            ///@ RemoteRequest Client Ask() -> int32
            """);

    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<Integer> lateAnswer = new CompletableFuture<>();
    private final Client client =
            host.connect(host.builder().reconnect(true).listener(this).onRequest("Ask", call -> lateAnswer));

    ReconnectTest() throws IOException {}

    @Test
    void afterARestartItLogsInAgainWithANewWorld() throws Exception {
        WorldObject first = client.player();
        host.appear(20, 2, "Area", 0, 0);
        host.appear(21, 3, "Door", 20, 0);
        host.send(FrameKind.REQUEST, out -> out.int32(host.id("Ask")).int32(1));
        close(Code.SHUTDOWN);
        expect("ready", "vanish 21", "vanish 20", "reconnecting Shutdown");
        assertThatThrownBy(() -> client.call("Note")).hasMessageStartingWith("Unavailable");

        String token = fresh(host.accept());
        close(Code.UNAVAILABLE);
        expect("reconnecting Unavailable");
        assertThat(fresh(host.accept())).isEqualTo(token).isNotEmpty();
        host.welcome(false, 0);
        host.appear(MockHost.PLAYER, 1, "Player", 0, 0);
        expect("ready");
        assertThat(client.player()).isNotSameAs(first).isSameAs(client.find(MockHost.PLAYER));

        lateAnswer.complete(1);
        client.call("Note");
        host.expect(FrameKind.CALL);
        close(Code.SHUTDOWN);
        expect("reconnecting Shutdown");
        client.close();
        expect("closed Shutdown");
    }

    @ParameterizedTest
    @EnumSource(names = {"REFUSED", "REPLACED", "UNAUTHENTICATED", "PROTOCOL"})
    void itNeverFollowsAnEndingThatIsAboutThePlayer(Code code) throws Exception {
        close(code);
        expect("ready", "closed " + code);
    }

    /** The token of a Hello that doesn't resume. */
    private static String fresh(WireReader hello) {
        hello.uint8();
        assertThat(hello.uint8()).isEqualTo(Protocol.CAN_RESUME);
        return hello.string();
    }

    private void close(Code code) throws IOException {
        host.send(FrameKind.CLOSE, out -> out.int8(code.number()).string("why"));
    }

    private void expect(String... expected) throws InterruptedException {
        for (String event : expected) {
            assertThat(events.take()).isEqualTo(event);
        }
    }

    @Override
    public void ready(WorldObject player) {
        events.add("ready");
    }

    @Override
    public void vanish(WorldObject object) {
        events.add("vanish " + object.id());
    }

    @Override
    public void reconnecting(Code code, String reason, Duration delay) {
        events.add("reconnecting " + code);
    }

    @Override
    public void closed(Code code, String reason) {
        events.add("closed " + code);
    }
}
