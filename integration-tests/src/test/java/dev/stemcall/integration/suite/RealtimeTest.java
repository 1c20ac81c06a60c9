package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.PausableClock;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.RawClient.Frame;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Transport;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Inputs, teleports and past views, frame by frame. Both of the host's clocks move only when a test moves them. */
class RealtimeTest extends OnBothBackends {
    /** At Input 20: the one that is due, and those of the time that may be made up for. */
    private static final int BURST = 5;

    private PausableClock clock;
    private int fields;

    @Override
    protected TestHost start(Project project) {
        clock = new PausableClock();
        return project.pair(stem(), language)
                .set("cluster.nodes=2", "limits.calls_per_second=0", "timeouts.login_ms=600000")
                .start(builder -> builder.manualClock().clock(clock));
    }

    @BeforeEach
    void stopClock() {
        host();
        clock.stop();
        fields++;
    }

    @AfterEach
    void startClock() {
        clock.start();
    }

    private void advance(int millis) {
        clock.advance(millis);
        host().server().advanceClock(millis);
    }

    private static byte[] floats(float... values) {
        WireWriter out = new WireWriter();
        for (float value : values) {
            out.int32(Float.floatToIntBits(value));
        }
        return out.toBytes();
    }

    /** Players go to the two nodes in turn, so of two, one has its avatar on another node. */
    private List<Walker> oneOnEachNode() {
        return List.of(new Walker(0), new Walker(0));
    }

    @Test
    void aFloodOfInputsGainsNothingAndIsConfirmed() {
        for (Walker ann : oneOnEachNode()) {
            advance(2000);
            for (int tick = 0; tick < 20; tick++) {
                ann.steps(50, 0).frames();
                advance(50);
            }
            ann.frames();
            assertThat(ann.confirmed).containsKey(1000L);
            assertThat(ann.look(BURST + 19, 0.1f)).isEqualTo(BURST + 19 + " walking");
            ann.warp(-50);
        }
    }

    @Test
    void aConfirmFollowsItsValuesAtTheAreasOwnPace() {
        for (Walker ann : oneOnEachNode()) {
            advance(200);
            ann.frames();
            assertThat(ann.steps(1, 0).frames()).containsExactly("Change", "Confirm 1");
            assertThat(ann.steps(2, 0).frames()).isEmpty();
            assertThat(ann.steps(9, 0).frames()).isEmpty();
            advance(50);
            assertThat(ann.frames()).containsExactly("Change", "Confirm 12");
        }
    }

    @Test
    void aClientThatIsBehindGetsFewConfirmsEachWithExactlyItsValues() {
        for (int node = 0; node < 2; node++) {
            Walker ann = new Walker(host().open(Transport.TCP).arriveResumable(), 0);
            for (int step = 0; step < 20; step++) {
                advance(50);
                ann.steps(1, 20_000).frames();
            }
            advance(50);
            assertThat(ann.confirmed).as("while it acknowledges nothing").hasSizeLessThan(5);
            Wait.until(
                    () -> {
                        ann.raw.acknowledge();
                        ann.frames();
                        return ann.confirmed.containsKey(20L);
                    },
                    () -> ann.confirmed);
            assertThat(ann.confirmed)
                    .hasSizeLessThan(7)
                    .allSatisfy((sequence, x) -> assertThat(x).isEqualTo((float) sequence));
            ann.warp(-500);
        }
    }

    @Test
    void aConfirmFollowsAValueThatWaitsForItsCommit() {
        RawClient raw = host().raw()
                .send(FrameKind.INPUT, out -> out.int32(host().id("Jump")).int32(1));
        raw.next(FrameKind.CHANGE);
        assertThat(raw.next(FrameKind.CONFIRM).varint()).isEqualTo(1);
    }

    @Test
    void anInputThatIsRefusedOrFailsIsConfirmedToo() {
        for (Walker ann : oneOnEachNode()) {
            ann.frames();
            assertThat(ann.input("Step", ann.avatar, new byte[5]).frames())
                    .containsExactly("Fail TooLarge", "Confirm 1");
            assertThat(ann.input("Step", ann.avatar, new byte[3]).frames())
                    .containsExactly("Fail Malformed", "Confirm 2");
            assertThat(ann.input("Sleep", 0, new byte[0]).frames()).containsExactly("Fail UnknownCall", "Confirm 3");
            assertThat(ann.input("Step", 999_999, new byte[4]).frames()).containsExactly("Confirm 4");
            assertThat(ann.input("Dawdle", ann.avatar, new byte[0]).frames())
                    .containsExactly("Fail ScriptError", "Confirm 5");
            assertThat(ann.look(0, 1)).doesNotContain("dawdling");
        }
        assertThat(log.text()).contains("must not await");
    }

    @Test
    void inputsPassACallThatAwaitsAndMayComeAsPlainCalls() {
        TestPlayer ann = host().connect();
        CompletableFuture<Object> sleep = ann.client().requestAsync("Sleep");
        for (int i = 0; i <= BURST; i++) {
            ann.call("Jump");
        }
        assertCode(Code.RATE_LIMITED, ann.nextFailure());
        Wait.until(() -> ann.get("Jumps").equals(BURST), () -> ann.get("Jumps"));
        assertThat(sleep).isNotDone();
        advance(1000);
        Wait.of(sleep);
    }

    @Test
    void inputsAreConfirmedWhileTheirPlayerMovesBetweenNodes() {
        clock.start();
        RawClient raw = host().raw();
        for (int zone = 0; zone < 6; zone++) {
            int last = 3 * zone + 3;
            raw.ask(host().id("Move"), new WireWriter().string("z" + zone).toBytes());
            IntStream.rangeClosed(last - 2, last)
                    .forEach(sequence -> raw.send(
                            FrameKind.INPUT, out -> out.int32(host().id("Jump")).int32(sequence)));
            Wait.until(() -> raw.next(FrameKind.CONFIRM).varint() == last, () -> "no Confirm of " + last);
            host().server().advanceClock(200);
        }
        assertThat(log.text()).doesNotContain("ERROR", "WARN  CallQueue");
    }

    @Test
    void aTeleportIsPartOfItsStep() {
        List<Walker> both = oneOnEachNode();
        Walker ann = both.getFirst();
        both.forEach(Walker::frames);
        ann.raw.ask(
                host().id("Warp"), ann.toAvatar().bytes(floats(9, 0)).int8(1).toBytes());
        assertThat(ann.frames()).containsExactly("Fail Refused");
        assertThat(ann.steps(1, 0).frames()).doesNotContain("Jump");
        advance(50);
        both.forEach(Walker::frames);

        ann.raw.ask(
                host().id("Warp"), ann.toAvatar().bytes(floats(9, 0)).int8(0).toBytes());
        both.forEach(each -> assertThat(each.frames()).startsWith("Jump", "Change", "Call"));
        ann.raw.ask(
                host().id("WarpPlayer"), new WireWriter().bytes(floats(1, 2)).toBytes());
        both.forEach(each -> assertThat(each.frames()).startsWith("Jump", "Change"));
    }

    @Test
    void aClaimedDelayIsBoundedByTheMeasuredOne() {
        List<Walker> watchers = List.of(new Walker(-9), new Walker(-9));
        Walker slow = new Walker(-9);
        slow.answerPingAfter(100);
        Walker runner = new Walker(0);
        advance(1000);
        for (int step = 0; step < 20; step++) {
            runner.steps(1, 0).frames();
            advance(50);
        }
        // It reached x = 20 at 50 ms ago, and moves by 1 in 50 ms.
        for (Walker ann : watchers) {
            assertThat(ann.claim(150).look(20, 20)).isEqualTo("18 walking");
            assertThat(ann.claim(900).look(20, 20)).as("with a ping of 0").isEqualTo("17 walking");
            assertThat(ann.claim(-900).look(20, 20)).isEqualTo("20 walking");
        }
        assertThat(runner.claim(150).look(20, 20)).as("its own").isEqualTo("20 walking");

        assertThat(Double.longBitsToDouble(new WireReader(slow.raw.request(host().id("Ping"), new byte[0])).int64()))
                .isEqualTo(100);
        assertThat(slow.claim(900).look(20, 20)).isEqualTo("15 walking");
    }

    @Test
    void aPastValueLiesBetweenTwoUpdatesAndWithinItsHistory() {
        Walker ann = new Walker(0);
        for (Walker glider : oneOnEachNode()) {
            for (int step = 0; step < 6; step++) {
                advance(50);
                glider.raw.request(host().id("Glide"), new byte[0]);
                glider.frames();
            }
            byte[] question = ann.toField().int64(glider.raw.playerId()).toBytes();
            assertThat(ann.claim(25).raw.request(host().id("SpotOf"), question)).isEqualTo(floats(5.5f));
            assertThat(ann.claim(190).raw.request(host().id("SpotOf"), question))
                    .isEqualTo(floats(4));
        }
    }

    @Test
    void whatAPlayerCouldNotSeeIsAbsent() {
        List<Walker> watchers = List.of(new Walker(-9), new Walker(-9));
        Walker hidden = new Walker(1);
        Walker warped = new Walker(2);
        new Walker(3);
        new Walker(150);
        hidden.hide(true);
        watchers.forEach(ann -> ann.answerPingAfter(100));
        advance(1000);
        hidden.hide(false);
        warped.warp(4);
        new Walker(5);
        // With a ping of 100 ms, none of that has reached the watchers.

        for (Walker ann : watchers) {
            assertThat(ann.claim(100).look(100, 100)).isEqualTo("3 new");
        }
        advance(300);
        for (Walker ann : watchers) {
            assertThat(ann.claim(100).look(100, 100)).isEqualTo("5 new, 4 new, 3 new, 1 new");
        }
        assertThatThrownBy(() -> hidden.raw.request(
                        host().id("LookAs"),
                        hidden.toField().int64(warped.raw.playerId()).toBytes()))
                .isInstanceOf(Failure.class);
        assertThat(log.text()).contains("asSeenBy works only in the handler of a call that Player");
    }

    /** A client with an avatar in the test's field. */
    private final class Walker {
        final RawClient raw;
        final long field;
        final long avatar;
        private int sequence;
        /** At each Confirm, its sequence and the latest x in a Change. */
        final Map<Long, Float> confirmed = new LinkedHashMap<>();

        private float x;

        Walker(float x) {
            this(host().raw(), x);
        }

        Walker(RawClient raw, float x) {
            this.raw = raw;
            field = new WireReader(raw.request(
                            host().id("Enter"),
                            new WireWriter().string("f" + fields).toBytes()))
                    .int64();
            avatar = new WireReader(raw.request(
                            host().id("Spawn"), toField().bytes(floats(x, 0)).toBytes()))
                    .int64();
        }

        WireWriter toField() {
            return new WireWriter().int64(field);
        }

        WireWriter toAvatar() {
            return new WireWriter().int64(avatar);
        }

        Walker input(String call, long object, byte[] arguments) {
            raw.send(
                    FrameKind.INPUT,
                    out -> out.int32(host().id(call))
                            .int32(++sequence)
                            .int64(object)
                            .bytes(arguments));
            return this;
        }

        Walker steps(int count, int padding) {
            for (int i = 0; i < count; i++) {
                input("Step", avatar, new WireWriter().int32(padding).toBytes());
            }
            return this;
        }

        void warp(float x) {
            raw.request(
                    host().id("Warp"), toAvatar().bytes(floats(x, 0)).int8(0).toBytes());
        }

        void hide(boolean hidden) {
            raw.request(host().id("Hide"), toAvatar().int8(hidden ? 1 : 0).toBytes());
        }

        Walker claim(int millisAgo) {
            raw.send(FrameKind.SEEN, out -> out.int32((int) clock.epochMillis() - millisAgo));
            return this;
        }

        String look(float x, float radius) {
            return new WireReader(raw.request(
                            host().id("Look"),
                            toField().bytes(floats(x, 0, radius)).toBytes()))
                    .string();
        }

        void answerPingAfter(int millis) {
            advance(500);
            long value = clock.epochMillis();
            raw.send(FrameKind.PING, out -> out.int64(0));
            Wait.until(() -> raw.next(FrameKind.PING).int64() == value, () -> "no Ping");
            clock.advance(millis);
            raw.send(FrameKind.PONG, out -> out.int64(value));
            frames();
        }

        /** What has come since the last time, once the nodes have handled all that was sent. */
        List<String> frames() {
            List<String> names = new ArrayList<>();
            readUntilPong(names);
            host().server().awaitRest();
            readUntilPong(names);
            return names;
        }

        private void readUntilPong(List<String> names) {
            raw.send(FrameKind.PING, out -> out.int64(0));
            for (Frame frame = raw.next(); frame.kind() != FrameKind.PONG; frame = raw.next()) {
                switch (frame.kind()) {
                    case FrameKind.CHANGE -> {
                        names.add("Change");
                        if (raw.secret().length() > 0 && frame.body().varint() % 2 == 0) {
                            x = Float.intBitsToFloat(frame.body().int32());
                        }
                    }
                    case FrameKind.JUMP -> names.add("Jump");
                    case FrameKind.CALL -> names.add("Call");
                    case FrameKind.CONFIRM -> {
                        long last = frame.body().varint();
                        names.add("Confirm " + last);
                        confirmed.put(last, x);
                    }
                    case FrameKind.FAIL -> names.add("Fail " + frame.failure().code());
                    default -> {}
                }
            }
        }
    }
}
