package dev.stemcall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.FrameSplitter;
import dev.stemcall.wire.WireReader;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class FramesFuzzTest {
    private static final int SEND = 0;
    private static final int OPEN = 1;
    private static final int RESUME = 2;
    private static final int CUT = 3;
    private static final int RELEASE = 4;

    static Stream<byte[]> seeds() {
        String arrive = "0100" + "0008 0701 0201 00000000";
        return Stream.of(
                        arrive + "0007 0603 01000000 ff" + "000a 0904 02000000 07000000" + "000a 090a 0100000000000000"
                                + "0400",
                        arrive + "0006 0503 01000000" + "0006 0503 03000000" + "0300" + "0201 01"
                                + "000a 0907 0102030405060708",
                        arrive + "0009 0806 00000000 010000" + "0006 0505 01000000" + "0007 0609 0f 00000000",
                        "8101 03 00000000 00000000")
                .map(digits -> HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    @MethodSource("seeds")
    @FuzzTest
    void frames(byte[] input) {
        assertThat(split(input, 1 + input.length % 7)).isEqualTo(split(input, input.length));
        try (Host host = new Host()) {
            play(new WireReader(input), host);
        }
    }

    /** What a splitter makes of the stream, which must not depend on how that is sliced. */
    private static List<String> split(byte[] stream, int sliceBytes) {
        List<String> seen = new ArrayList<>();
        FrameSplitter splitter = new FrameSplitter();
        FrameSplitter.Listener listener = new FrameSplitter.Listener() {
            @Override
            public void check(int kind, int size) {}

            @Override
            public boolean admit(int kind, int bodyBytes, WireReader head) {
                seen.add(kind + " of " + bodyBytes);
                return kind % 2 == 1;
            }

            @Override
            public void frame(int kind, WireReader body) {
                seen.add(HexFormat.of().formatHex(body.copy(body.remaining())));
            }
        };
        try {
            for (int at = 0; at < stream.length; at += sliceBytes) {
                splitter.feed(stream, at, Math.min(sliceBytes, stream.length - at), listener);
            }
        } catch (Failure broken) {
            seen.add(broken.getMessage());
        }
        return seen;
    }

    /** Reads the input as a client's steps: one byte for what it does, one for a length, and that many bytes. */
    private static void play(WireReader steps, Host host) {
        Peer peer = host.open();
        while (steps.remaining() >= 2) {
            int step = steps.uint8() % 5;
            byte[] bytes = steps.copy(Math.min(steps.uint8(), steps.remaining()));
            switch (step) {
                case SEND -> peer.write(bytes);
                case OPEN -> peer = host.open();
                case RESUME -> peer = host.open().resume(peer, bytes.length == 0 ? 0 : bytes[0]);
                case CUT -> peer.abort();
                case RELEASE -> host.release();
                default -> throw new AssertionError(step);
            }
            host.turn();
        }
    }
}
