package dev.stemcall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.stemcall.client.internal.sync.Assignment;
import dev.stemcall.client.internal.sync.WorldDecoder;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The Java client's decoder of world frames, starting from the frames that all clients share. */
class WorldFramesFuzzTest {
    private static final Path SCENARIO = Path.of(System.getProperty("stemcall.root"), "clients/scenario");
    private static final Payloads CODEC = new Payloads(Host.SETTINGS.limits());
    private static final Contract CONTRACT = contract();

    static Stream<byte[]> seeds() {
        JsonNode vectors = JsonMapper.shared().readTree(SCENARIO.resolve("world-frames.json"));
        return vectors.get("cases").valueStream().map(each -> {
            WireWriter stream = new WireWriter();
            Stream.concat(Stream.of(vectors.get("setup")), each.findValues("frames").stream())
                    .flatMap(JsonNode::valueStream)
                    .map(hex -> HexFormat.of().parseHex(hex.asString().replace(" ", "")))
                    .forEach(frame -> stream.varint(frame.length).bytes(frame));
            return stream.toBytes();
        });
    }

    /** A stream is refused as Malformed, or gives values of the declared types that no later frame changes. */
    @MethodSource("seeds")
    @FuzzTest
    void worldFrames(byte[] input) {
        WorldDecoder decoder = new WorldDecoder(
                CONTRACT,
                CODEC.hstrings(),
                (property, why) -> assertThat(why.code()).isIn(Code.MALFORMED, Code.OUTDATED));
        IdentityHashMap<Assignment, byte[]> given = new IdentityHashMap<>();
        WireReader stream = new WireReader(input);
        try {
            while (stream.remaining() > 0) {
                WireReader frame = new WireReader(stream.copy((int) stream.varint()));
                decode(decoder, frame).forEach(value -> given.put(value, encode(value)));
            }
        } catch (Failure refused) {
            assertThat(refused.code()).isEqualTo(Code.MALFORMED);
        }
        given.forEach((value, bytes) -> assertThat(encode(value)).isEqualTo(bytes));
    }

    private static List<Assignment> decode(WorldDecoder decoder, WireReader frame) {
        List<Assignment> values = List.of();
        switch (frame.uint8()) {
            case FrameKind.KIND -> decoder.kind(frame);
            case FrameKind.APPEAR -> values = decoder.appear(frame).values();
            case FrameKind.CHANGE -> values = decoder.change(frame);
            case FrameKind.PLACE -> values = decoder.place(frame.int64(), frame.int64(), 7);
            case FrameKind.JUMP -> decoder.jump(frame.int64());
            case FrameKind.VANISH -> decoder.vanish(frame.int64());
            default -> {}
        }
        return values;
    }

    private static byte[] encode(Assignment value) {
        WireWriter out = new WireWriter();
        new Encoder(CODEC.hstrings(), AnyJson.FORMAT).value(value.property().type(), value.value(), out, 0);
        return out.toBytes();
    }

    private static Contract contract() {
        try {
            return Contracts.parse(Files.readString(SCENARIO.resolve("scripts/Frames.js")), new Problems());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
