package dev.stemcall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.payload.FrameBuffer;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class PayloadsFuzzTest {
    private static final Contract CONTRACT = Contracts.withEveryTag();
    private static final Payloads CODEC = new Payloads(Host.SETTINGS.limits());

    static {
        CONTRACT.hstrings().forEach(CODEC.hstrings()::learn);
    }

    static Stream<byte[]> seeds() {
        Map<String, Object> cell = Map.of("x", -1, "at", Map.of("x", 0.5, "y", 2), "side", "Blue");
        Map<String, Object> item = Map.of("name", "é世😀", "marks", Map.of("Sword", Arrays.asList(cell, null)));
        return Stream.of(
                seed("Keep", Map.of("name", "", "inner", item, "marks", Map.of())),
                seed("Knock", new byte[] {1, 2}, List.of(List.of(1, 2), List.of())),
                seed("Count", true, -1, 2, 3, 4, 5, 6, 7.5, "High"),
                seed(
                        "Sort",
                        Map.of(1, Map.of("Red", List.of(true))),
                        Map.of("a", Map.of(1, List.of(2))),
                        Map.of(true, List.of(1))),
                seed("Chat", "plain words, long enough for two steps"),
                seed("Reset", Map.of("a", Arrays.asList(1.5e300, -7, null, true, "\n😀"), "b", Map.of())));
    }

    private static byte[] seed(String name, Object... arguments) {
        int index = CONTRACT.calls().stream().map(Call::name).toList().indexOf(name);
        return new WireWriter()
                .int8(index)
                .bytes(encode(CONTRACT.calls().get(index), arguments))
                .toBytes();
    }

    /** The first byte picks the call. What the validator passes decodes, and encodes to the same bytes. */
    @MethodSource("seeds")
    @FuzzTest
    void payloads(byte[] input) {
        if (input.length == 0) {
            return;
        }
        Call call =
                CONTRACT.calls().get(Math.floorMod(input[0], CONTRACT.calls().size()));
        byte[] payload = Arrays.copyOfRange(input, 1, input.length);
        try {
            CODEC.validateArguments(call, new WireReader(payload));
        } catch (Failure refused) {
            assertThat(refused.code()).isIn(Code.MALFORMED, Code.TOO_LARGE);
            return;
        }
        // Only an any has several spellings, of which the encoder writes one.
        byte[] spelled = call.name().equals("Reset") ? echo(call, payload) : payload;
        CODEC.validateArguments(call, new WireReader(spelled));
        assertThat(echo(call, spelled)).isEqualTo(spelled);
    }

    private static byte[] echo(Call call, byte[] payload) {
        WireReader in = new WireReader(payload);
        Object[] arguments = CODEC.readArguments(call, in, 0);
        in.requireEnd();
        return encode(call, arguments);
    }

    private static byte[] encode(Call call, Object[] arguments) {
        FrameBuffer out = CODEC.borrow();
        out.encoder()
                .arguments(
                        call.parameters(),
                        arguments,
                        out.bytes(),
                        call.options().maxCollectionSize());
        return out.bytes().toBytes();
    }
}
