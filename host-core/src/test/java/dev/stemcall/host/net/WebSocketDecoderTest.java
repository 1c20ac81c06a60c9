package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WebSocketDecoderTest {
    @Test
    void anyFramingCutAnywhereGivesTheSameStream() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            ByteArrayOutputStream stream = new ByteArrayOutputStream();
            ByteArrayOutputStream wire = new ByteArrayOutputStream();
            boolean first = true;
            for (int i = 0; i < 20; i++) {
                byte[] payload = Peer.random(random.nextInt(1 << random.nextInt(18)));
                boolean last = random.nextBoolean();
                stream.writeBytes(payload);
                wire.writeBytes(Peer.frame((last ? 0x80 : 0) | (first ? 2 : 0), payload));
                wire.writeBytes(Peer.frame(random.nextBoolean() ? 0x89 : 0x8a, Peer.random(random.nextInt(126))));
                first = last;
            }
            wire.writeBytes(Peer.frame(0x89, Peer.random(99)));

            WebSocketDecoder unmasker = new WebSocketDecoder();
            ByteArrayOutputStream unmasked = new ByteArrayOutputStream();
            ByteBuffer in = ByteBuffer.wrap(wire.toByteArray());
            while (in.hasRemaining()) {
                byte[] slice = new byte[Math.min(in.remaining(), 1 + random.nextInt(1 << random.nextInt(12)))];
                in.get(slice);
                unmasked.write(slice, 0, unmasker.unmask(slice, slice.length));
            }
            assertThat(unmasked.toByteArray()).as("seed %d", seed).isEqualTo(stream.toByteArray());
            assertThat(unmasker.takePing()).isEqualTo(Peer.random(99));
        }
    }

    @Test
    void idleFramesHaveALimit() throws Throwable {
        Rig.within(1000, () -> {
            WebSocketDecoder unmasker = new WebSocketDecoder();
            byte[] pong = Peer.frame(0x8a, new byte[0]);
            for (int i = 0; i < WebSocketDecoder.MAX_IDLE_FRAMES_PER_SECOND; i++) {
                unmasker.unmask(pong, pong.length);
            }
            assertThat(unmasker.ending()).isNull();
            unmasker.unmask(pong, pong.length);
            assertThat(unmasker.ending()).isNotNull();
        });
    }
}
