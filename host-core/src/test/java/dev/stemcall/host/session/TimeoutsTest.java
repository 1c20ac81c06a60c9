package dev.stemcall.host.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A session's default time-outs, each at its limit and one step past it. */
class TimeoutsTest {
    /** How often the host looks for late logins and silent links. */
    private static final int SWEEP_MILLIS = 500;

    @AutoClose
    private final Rig rig = new Rig();

    private void advance(long millis) {
        rig.loop.advance(millis);
    }

    @Test
    void loginMsRunsFromTheAcceptUntilWelcome() {
        Peer mute = rig.connect();
        Peer hanging = rig.connect();
        Peer justInTime = rig.connect();
        advance(10_000);
        assertThat(List.of(mute, hanging, justInTime)).allMatch(peer -> peer.open);
        hanging.hello(0, "?");
        justInTime.arrive();
        advance(SWEEP_MILLIS);
        assertThat(List.of(mute.farewell, hanging.farewell))
                .containsOnly("Timeout: login took longer than 10000 ms (timeouts.login_ms)");
        assertThat(justInTime.open).isTrue();
    }

    @Test
    void aSilentClientGetsAPingAfterEachThirdOfIdleMs() {
        Peer silent = rig.connect().arrive();
        for (int pings = 0; pings < 3; pings++) {
            advance(9999);
            assertThat(silent.pings).isEqualTo(pings);
            advance(1);
            assertThat(silent.pings).isEqualTo(pings + 1);
        }
    }

    /** Wherever between two sweeps the silence begins. */
    @ParameterizedTest
    @CsvSource({"0", "1", "499"})
    void idleMs(int startMillis) {
        advance(startMillis);
        Peer silent = rig.connect().arrive();
        advance(30_000);
        assertThat(silent.open).isTrue();
        advance(SWEEP_MILLIS);
        assertThat(silent.farewell).isEqualTo("Timeout: the client sent nothing for 30000 ms (timeouts.idle_ms)");
    }

    /** Such as a tab in the background, whose own timers stand still. */
    @Test
    void aClientThatOnlyAnswersPingsStays() {
        Peer peer = rig.connect().arrive();
        for (int round = 1; round <= 4; round++) {
            advance(10_000);
            assertThat(peer.pings).isEqualTo(round);
            peer.write(FrameKind.PONG, out -> out.int64(0));
        }
        assertThat(peer.open).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"4999, answered", "5000, Timeout: no answer came within 5000 ms"})
    void requestMs(long millis, String outcome) {
        Peer asked = rig.connect().arrive();
        List<String> outcomes = new ArrayList<>();
        ReplyCallback answer =
                ReplyCallback.of(() -> outcomes.add("answered"), failure -> outcomes.add(failure.getMessage()));
        asked.session.requests().add(1, rig.loop.settings.timeouts().requestMs(), answer);
        advance(millis);
        asked.write(FrameKind.REPLY, out -> out.int32(1));
        advance(1);
        assertThat(outcomes).containsExactly(outcome);
        assertThat(asked.open).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"59999, true", "60000, false"})
    void resumeMs(long millis, boolean resumes) {
        Peer gone = rig.connect().hello(Protocol.CAN_RESUME, "");
        gone.vanish();
        advance(millis);
        assertThat(rig.connect().resume(gone).welcomed).isEqualTo(resumes);
        advance(1);
        assertThat(gone.session.hasEnded()).isEqualTo(!resumes);
    }

    @Test
    void aSilentClientThatCanResumeLosesItsLinkFirstAndItsPlayerResumeMsLater() {
        Peer silent = rig.connect().hello(Protocol.CAN_RESUME, "");
        advance(30_000 + SWEEP_MILLIS);
        assertThat(silent.open).isFalse();
        assertThat(silent.farewell).isNull();
        advance(59_999);
        assertThat(silent.session.hasEnded()).isFalse();
        advance(1);
        assertThat(silent.session.endCode()).isEqualTo(Code.TIMEOUT);
    }
}
