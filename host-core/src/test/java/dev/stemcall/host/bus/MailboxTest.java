package dev.stemcall.host.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MailboxTest {
    private final FaultyNetwork network = new FaultyNetwork(0);
    private final List<byte[]> received = new ArrayList<>();
    private Consumer<byte[]> alsoOnReceipt = _ -> {};
    private final Mailbox one = network.mailbox(1, (_, _) -> {});
    private final Mailbox two = network.mailbox(2, (_, message) -> {
        received.add(message);
        alsoOnReceipt.accept(message);
    });

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMessageArrivesOnceAndInOrder(int seed) {
        Random random = new Random(seed);
        FaultyNetwork faulty = new FaultyNetwork(seed);
        faulty.faultRate = seed % 5 * 0.1;
        Map<List<Long>, List<ByteBuffer>> sent = new HashMap<>();
        Map<List<Long>, List<ByteBuffer>> arrived = new HashMap<>();
        List<Mailbox> nodes = new ArrayList<>();
        BiConsumer<Long, Long> send = (from, to) -> {
            byte[] message = new byte[random.nextInt(200) == 0 ? random.nextInt(300_000) : random.nextInt(40)];
            random.nextBytes(message);
            sent.computeIfAbsent(List.of(from, to), _ -> new ArrayList<>()).add(ByteBuffer.wrap(message));
            nodes.get((int) (from - 1)).send(to, message);
            nodes.get((int) (from - 1)).flush();
        };
        for (long node = 1; node <= 3; node++) {
            long self = node;
            nodes.add(faulty.mailbox(self, (from, message) -> {
                arrived.computeIfAbsent(List.of(from, self), _ -> new ArrayList<>())
                        .add(ByteBuffer.wrap(message));
                if (message.length % 4 == 1) {
                    send.accept(self, from);
                }
            }));
        }
        for (int step = 0; step < 200; step++) {
            faulty.down = step % 100 > 60;
            for (int i = random.nextInt(step % 50 == 0 ? 3000 : 20); i > 0; i--) {
                send.accept(random.nextLong(1, 4), random.nextLong(1, 4));
            }
            faulty.step();
        }
        faulty.down = false;
        faulty.steps(20_000);

        assertThat(arrived.equals(sent)).as("what arrived is what was sent").isTrue();
        int published = faulty.published;
        faulty.steps(100);
        assertThat(faulty.published).as("packets once all is acknowledged").isEqualTo(published);
    }

    @Test
    void aTurnIsOnePacket() {
        IntStream.range(0, 1000).forEach(i -> one.send(2, new byte[i % 20]));
        assertThat(network.published).isZero();
        one.flush();
        assertThat(network.published).isOne();
        assertThat(one.unackedBytes(2)).isPositive();
        network.steps(2);
        assertThat(received).hasSize(1000);
        assertThat(one.unackedBytes(2)).isZero();
    }

    @Test
    void sizesAroundAPacketsEndArriveWhole() {
        List<Integer> sizes = new ArrayList<>();
        for (int size = Bus.MAX_MESSAGE_BYTES - 50; size < Bus.MAX_MESSAGE_BYTES - 30; size++) {
            for (int each : List.of(size, 0, 1)) {
                sizes.add(each);
                one.send(2, new byte[each]);
            }
            network.step();
        }
        network.step();
        assertThat(received).extracting(message -> message.length).isEqualTo(sizes);
    }

    @Test
    void aSilentPeerGetsOneWindowAndThenTheBoundIsReported() {
        network.down = true;
        one.send(2, new byte[Mailbox.MAX_UNACKED_BYTES]);
        one.flush();
        assertThat(network.publishedBytes).isLessThan(SendWindow.WINDOW_BYTES + 2 * Bus.MAX_MESSAGE_BYTES);
        assertThatThrownBy(() -> one.send(2, new byte[1])).hasMessageStartingWith("Unavailable");
        network.down = false;
        network.steps(200);
        assertThat(received).extracting(message -> message.length).containsExactly(Mailbox.MAX_UNACKED_BYTES);
        assertThatThrownBy(() -> one.send(2, new byte[Mailbox.MAX_UNACKED_BYTES + 1]))
                .isInstanceOf(Failure.class);
    }

    @Test
    void aForgottenNodeIsNeverHeardAgain() {
        alsoOnReceipt = _ -> two.forget(1);
        one.send(2, new byte[1]);
        one.send(2, new byte[2]);
        network.steps(5);
        one.send(2, new byte[3]);
        network.steps(50);
        assertThat(received).hasSize(1);
        assertThatThrownBy(() -> two.send(1, new byte[1])).hasMessage("Unavailable: node 1 is gone");
        one.forget(2);
        assertThat(one.unackedBytes(2)).isZero();
    }

    @Test
    void aReceiverThatThrowsLosesNoOtherMessage() {
        alsoOnReceipt = _ -> {
            throw new Failure(Code.PROTOCOL, "thrown by the test");
        };
        one.send(2, new byte[1]);
        one.send(2, new byte[2]);
        network.steps(50);
        assertThat(received).hasSize(2);
    }

    @Test
    void theEnvelopeIsFixedAndOnlyWholePacketsOfItsVersionCount() {
        String envelope = "0900000000000000" + "0100000000000000" + "00".repeat(16);
        for (String packet : List.of(
                "",
                "01" + envelope + "0200000001",
                "02" + envelope + "02000000020400000003",
                "02" + envelope + "0200000004")) {
            network.publish("node.2", HexFormat.of().parseHex(packet));
        }
        network.step();
        assertThat(received).containsExactly(new byte[] {4});
    }
}
