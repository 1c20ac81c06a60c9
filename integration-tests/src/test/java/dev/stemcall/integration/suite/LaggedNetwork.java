package dev.stemcall.integration.suite;

import dev.stemcall.client.Client;
import dev.stemcall.contract.json.ClientView;
import dev.stemcall.integration.kit.PausableClock;
import dev.stemcall.integration.kit.RawClient;
import dev.stemcall.integration.kit.RawClient.Frame;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Transport;
import dev.stemcall.integration.kit.Wait;
import dev.stemcall.wire.FrameKind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Real clients and a real host on real sockets, with a round trip of 150 ms and 30 ms of jitter between them. They all read
 * one clock, which moves only when each has handled what it was sent, so a busy machine changes nothing.
 */
final class LaggedNetwork implements AutoCloseable {
    private static final int STEP_MILLIS = 4;
    private static final int MIN_DELAY_MILLIS = 60;
    private static final int MAX_DELAY_MILLIS = 90;

    /** The value of the Pings by which it waits for either side. */
    private static final long BARRIER = -1;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Delayed(long dueMillis, byte[] bytes) {}

    private final List<Link> links = new ArrayList<>();
    private final Queue<Runnable> callbacks = new ConcurrentLinkedQueue<>();
    private final Random random = new Random(18);
    private final PausableClock clock;
    private final TestHost host;

    /** The host must have this clock, and manual timers. */
    LaggedNetwork(TestHost host, PausableClock clock) {
        this.host = host;
        this.clock = clock;
        clock.stop();
    }

    Client connect() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<Client> client = CompletableFuture.supplyAsync(TestPlayer.builder(listener.getLocalPort())
                    .contract(ClientView.of(host.server().contract()))
                    .clock(clock::nanos)
                    .executor(callbacks::add)::connect);
            Link link = new Link(RawClient.over(listener.accept()), host.open(Transport.TCP));
            link.host.write(bytes(link.client.next()));
            collect(link.host, link.toClient);
            clock.advance(MAX_DELAY_MILLIS);
            deliver(link.toClient, link.client);
            links.add(link);
            Wait.until(() -> runCallbacks() && client.isDone(), () -> "no login");
            return client.join();
        }
    }

    void run(int millis) {
        for (int passed = 0; passed < millis; passed += STEP_MILLIS) {
            links.forEach(link -> collect(link.client, link.toHost));
            clock.advance(STEP_MILLIS);
            host.server().advanceClock(STEP_MILLIS, () -> {});
            for (Link link : links) {
                deliver(link.toHost, link.host);
                collect(link.host, link.toClient);
            }
            for (Link link : links) {
                deliver(link.toClient, link.client);
                collect(link.client, link.toHost);
            }
            runCallbacks();
        }
    }

    private boolean runCallbacks() {
        while (!callbacks.isEmpty()) {
            callbacks.remove().run();
        }
        return true;
    }

    private void deliver(Queue<Delayed> frames, RawClient to) {
        while (!frames.isEmpty() && frames.peek().dueMillis() <= clock.epochMillis()) {
            to.write(frames.remove().bytes());
        }
    }

    /** Takes all that one side has to say. It travels as one packet, which overtakes no earlier one. */
    private void collect(RawClient from, Queue<Delayed> frames) {
        long dueMillis = clock.epochMillis() + random.nextInt(MIN_DELAY_MILLIS, MAX_DELAY_MILLIS + 1);
        from.send(FrameKind.PING, out -> out.int64(BARRIER));
        byte[] pong = RawClient.frame(FrameKind.PONG, out -> out.int64(BARRIER));
        for (byte[] frame = bytes(from.next()); !Arrays.equals(frame, pong); frame = bytes(from.next())) {
            frames.add(new Delayed(dueMillis, frame));
        }
    }

    private static byte[] bytes(Frame frame) {
        return RawClient.frame(
                frame.kind(), out -> out.bytes(frame.body().copy(frame.body().remaining())));
    }

    @Override
    public void close() {
        clock.start();
        links.forEach(link -> link.client.close());
    }

    private record Link(RawClient client, RawClient host, Queue<Delayed> toHost, Queue<Delayed> toClient) {
        Link(RawClient client, RawClient host) {
            this(client, host, new ArrayDeque<>(), new ArrayDeque<>());
        }
    }
}
