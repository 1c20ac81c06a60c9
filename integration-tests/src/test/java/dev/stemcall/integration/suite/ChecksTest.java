package dev.stemcall.integration.suite;

import static dev.stemcall.integration.kit.Failures.assertCode;
import static dev.stemcall.integration.kit.Failures.assertFails;
import static dev.stemcall.integration.kit.RawClient.hex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.OnBothBackends;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Transport;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.Protocol;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checks on an inbound call, in their order. Each handler that runs tells the story its name. */
class ChecksTest extends OnBothBackends {
    private static final int CEILING = 4096;
    private static final byte[] NOTHING = {};

    @Override
    protected TestHost start(Project project) {
        return project.pair("Checks", language)
                .set("limits.max_payload_bytes=" + CEILING)
                .start(ServerBuilder::manualClock);
    }

    private static byte[] blob(int payloadBytes) {
        return new WireWriter()
                .int32(payloadBytes - 4)
                .bytes(new byte[payloadBytes - 4])
                .toBytes();
    }

    private static byte[] note(String text) {
        return new WireWriter().string(text).int32(7).toBytes();
    }

    private String refuses(RawClient client, String name, byte[] payload, Code code) {
        return assertCode(code, client.ask(host().id(name), payload).next().failure());
    }

    private void assertStillServed(RawClient client, String... story) {
        client.request(host().id("Alive"), NOTHING);
        assertThat(log.story()).containsExactly(story);
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenProtocolClosesTheConnection(Transport transport) {
        assertCode(
                Code.PROTOCOL,
                host().open(transport).call(host().id("Note"), note("")).closed());
        assertCode(
                Code.PROTOCOL,
                host().open(transport)
                        .send(
                                FrameKind.HELLO,
                                out -> out.int8(Protocol.VERSION + 1).int8(0).string(""))
                        .closed());
        assertCode(
                Code.PROTOCOL,
                host().open(transport).arrive("").write(RawClient.hello("")).closed());
        assertCode(
                Code.PROTOCOL,
                host().open(transport).arrive("").send(99, out -> out).closed());
        assertCode(
                Code.PROTOCOL,
                host().open(transport)
                        .arrive("")
                        .send(FrameKind.APPEAR, out -> out.int64(1))
                        .closed());
        assertCode(
                Code.PROTOCOL,
                host().open(transport).arrive("").write(hex("00")).closed());
        assertThat(log.story()).isEmpty();
    }

    @Test
    void aTicketThatIsZeroOrInUseClosesTheConnection() {
        assertCode(
                Code.PROTOCOL,
                host().raw()
                        .send(
                                FrameKind.REQUEST,
                                out -> out.int32(host().id("Alive")).int32(0))
                        .closed());
        byte[] slow = RawClient.frame(
                FrameKind.REQUEST, out -> out.int32(host().id("Slow")).int32(5));
        assertCode(Code.PROTOCOL, host().raw().write(slow).write(slow).closed());
        host().server().advanceClock(1000);
    }

    @ParameterizedTest
    @EnumSource
    void aFrameMayArriveAByteAtATime(Transport transport) {
        RawClient client = host().open(transport).arrive("");
        for (byte each : RawClient.frame(
                FrameKind.CALL, out -> out.int32(host().id("Note")).bytes(note("hi")))) {
            client.write(new byte[] {each});
        }
        assertStillServed(client, "Note");
    }

    @Test
    void theCeilingBoundsThePayloadAndThenTheFrame() {
        RawClient client = host().raw();
        client.request(host().id("Blob"), blob(CEILING));
        refuses(client, "Blob", blob(CEILING + 1), Code.TOO_LARGE);
        int largest = CEILING + 32 - 9;
        refuses(client, "Blob", blob(largest), Code.TOO_LARGE);
        assertStillServed(client, "Blob");
        assertCode(
                Code.TOO_LARGE, client.ask(host().id("Blob"), blob(largest + 1)).closed());
    }

    @Test
    void anOversizedFrameIsRefusedOnItsSizeAlone() {
        assertCode(Code.TOO_LARGE, host().raw().write(hex("ffffff7f 03")).closed());
    }

    @Test
    void onlyServerCallsInTheirOwnKindOfFrameAreKnown() {
        RawClient client = host().raw();
        for (int id : List.of(12345, host().id("Inside"), host().id("Chunk"), host().id("Limited"))) {
            assertCode(Code.UNKNOWN_CALL, client.call(id, NOTHING).failure());
        }
        refuses(client, "Note", note(""), Code.UNKNOWN_CALL);
        assertThat(host().server().contract().calls()).extracting(Call::name).doesNotContain("Secret");
        assertStillServed(client);
    }

    @Test
    void maxBytesBoundsThePayloadAndNothingQuotesIt() {
        RawClient client = host().raw().call(host().id("Note"), note("12345678"));
        String reason = assertCode(
                Code.TOO_LARGE,
                client.call(host().id("Note"), note("my secret")).failure());
        assertThat(reason).contains("MaxBytes", "16");
        assertStillServed(client, "Note");
        assertThat(log.text() + reason)
                .contains("Note", "player " + client.playerId())
                .doesNotContain("secret");
    }

    @Test
    void everyPrefixOfAPayloadAndAByteMoreAreMalformed() {
        RawClient client = host().raw();
        byte[] whole = note("héllo");
        for (int length = 0; length < whole.length; length++) {
            Failure failure =
                    client.call(host().id("Note"), Arrays.copyOf(whole, length)).failure();
            assertThat(assertCode(Code.MALFORMED, failure))
                    .containsPattern(length < whole.length - 4 ? "\\btext\\b" : "\\bn\\b");
        }
        assertCode(
                Code.MALFORMED,
                client.call(host().id("Note"), Arrays.copyOf(whole, whole.length + 1))
                        .failure());
        assertStillServed(client);
    }

    @Test
    void noPrefixOfAFrameRunsItsHandler() {
        byte[] frame = RawClient.frame(
                FrameKind.CALL, out -> out.int32(host().id("Note")).bytes(note("hi")));
        for (int length = 1; length < frame.length; length++) {
            host().raw().write(Arrays.copyOf(frame, length)).close();
        }
        host().awaitConnections(0);
        assertStillServed(host().raw());
    }

    @Test
    void aCountIsProvedAgainstTheBytesThatAreLeft() {
        RawClient client = host().raw();
        for (String payload : List.of("ffffff7f", "ffffffff", "01000000 ffffff7f", "01000000 ffffffff")) {
            assertThat(refuses(client, "Grid", hex(payload), Code.MALFORMED)).contains("rows");
        }
        assertStillServed(client);
    }

    @Test
    void maxCollectionSizeHoldsAtEveryDepth() {
        RawClient client = host().raw();
        String two = "02000000 01000000 02000000";
        String three = "03000000 01000000 02000000 03000000";
        client.request(host().id("Pack"), hex(two + "01" + two + "00 02000000 010000006100 010000006200"));
        assertThat(refuses(client, "Pack", hex(two + "01" + three + "00 00000000"), Code.TOO_LARGE))
                .contains("bag", "MaxCollectionSize");
        assertThat(refuses(
                        client,
                        "Pack",
                        hex(two + "00 03000000 010000006100 010000006200 010000006300"),
                        Code.TOO_LARGE))
                .contains("flags");
        assertStillServed(client, "Pack");
    }

    @Test
    void sizeComesBeforeRateAndRateBeforeFormAndFormBeforeRoleAndRoleBeforeTheObject() {
        RawClient client = host().raw();
        String noDoor = "0000000000000000";
        refuses(client, "Strict", hex(noDoor + "01"), Code.FORBIDDEN);
        refuses(client, "Strict", hex(noDoor + "02"), Code.MALFORMED);
        refuses(client, "Strict", hex(noDoor + "02"), Code.RATE_LIMITED);
        refuses(client, "Strict", hex(noDoor + "02".repeat(10)), Code.TOO_LARGE);
        assertStillServed(client);
    }

    @Test
    void maxRateAllowsABurstForEachPlayerAndEarnsItBack() {
        TestPlayer ann = host().connect();
        IntStream.range(0, 3).forEach(_ -> ann.request("Limited"));
        assertFails(Code.RATE_LIMITED, () -> ann.request("Limited"));
        host().connect().request("Limited");
        host().server().advanceClock(334);
        ann.request("Limited");
        assertFails(Code.RATE_LIMITED, () -> ann.request("Limited"));
        assertThat(log.story()).hasSize(5);
    }

    @Test
    void aLateOrUnknownReplyIsIgnored() {
        assertStillServed(
                host().raw().send(FrameKind.REPLY, out -> out.int32(77).int32(1)));
    }
}
