package dev.stemcall.integration.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.bus.Bus;
import dev.stemcall.host.bus.Buses;
import dev.stemcall.host.settings.SetupError;
import dev.stemcall.integration.services.TestSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds on every bus. */
@Timeout(300)
abstract class BusSuite {
    @TempDir
    Path directory;

    private final List<Bus> opened = new ArrayList<>();
    private final String cluster = "c" + UUID.randomUUID();

    abstract String url();

    /** Crashes the broker, runs the action while it is down, and starts it again. */
    abstract void restartBroker(Runnable meanwhile) throws Exception;

    /** The cluster's bus, as one more host would reach it. */
    Bus connect() {
        return open(url(), cluster);
    }

    Bus open(String url, String name) {
        opened.add(Buses.open(TestSettings.of(directory, "cluster.bus=" + url, "cluster.name=" + name)));
        return opened.getLast();
    }

    @AfterEach
    void close() {
        opened.forEach(Bus::close);
    }

    /** Publishes until a message arrives, since a subscription takes a moment to work. */
    static void reach(Bus from, String subject, byte[] message, BlockingQueue<byte[]> arrivals)
            throws InterruptedException {
        byte[] arrived;
        do {
            from.publish(subject, message);
            arrived = arrivals.poll(100, TimeUnit.MILLISECONDS);
        } while (!Arrays.equals(arrived, message));
    }

    static BlockingQueue<byte[]> listen(Bus bus, String subject) {
        BlockingQueue<byte[]> arrivals = new LinkedBlockingQueue<>();
        bus.subscribe(subject, arrivals::add);
        return arrivals;
    }

    void assertWorks(String url) throws InterruptedException {
        Bus bus = open(url, cluster);
        reach(bus, "s", new byte[] {1}, listen(bus, "s"));
    }

    void assertRefused(String url, String secret) {
        assertThatThrownBy(() -> open(url, cluster))
                .isInstanceOf(SetupError.class)
                .hasMessageStartingWith("cluster.bus")
                .hasMessageNotContaining(secret);
    }

    @Test
    void aMessageReachesTheSubscribersOfItsSubjectInItsCluster() throws InterruptedException {
        Bus one = connect();
        Bus stranger = open(url(), "another");
        BlockingQueue<byte[]> ofAnotherCluster = listen(stranger, "area.7");
        BlockingQueue<byte[]> ofAnotherSubject = listen(one, "area");
        reach(stranger, "area.7", new byte[0], ofAnotherCluster);
        reach(one, "area", new byte[0], ofAnotherSubject);

        byte[] largest = new byte[Bus.MAX_MESSAGE_BYTES];
        new Random(1).nextBytes(largest);
        for (BlockingQueue<byte[]> arrivals : List.of(listen(one, "area.7"), listen(connect(), "area.7"))) {
            reach(one, "area.7", largest, arrivals);
        }
        assertThat(ofAnotherCluster).allMatch(message -> message.length == 0);
        assertThat(ofAnotherSubject).allMatch(message -> message.length == 0);
    }

    @Test
    void aClosedSubscriptionGetsNothingMore() throws InterruptedException {
        Bus bus = connect();
        BlockingQueue<byte[]> ended = new LinkedBlockingQueue<>();
        Bus.Subscription subscription = bus.subscribe("s", ended::add);
        reach(bus, "s", new byte[0], ended);
        subscription.close();
        subscription.close();
        reach(bus, "s", new byte[1], listen(bus, "s"));
        assertThat(ended).allMatch(message -> message.length == 0);
    }

    @Test
    void misuseThrowsAndAClosedBusDoesNot() {
        Bus bus = connect();
        for (String subject : List.of("", "a b", "a.*", ">", ".a", "a.", "a..b", "a/b", "é")) {
            assertThatThrownBy(() -> bus.publish(subject, new byte[0])).isInstanceOf(IllegalArgumentException.class);
        }
        assertThatThrownBy(() -> bus.publish("s", new byte[Bus.MAX_MESSAGE_BYTES + 1]))
                .isInstanceOf(IllegalArgumentException.class);
        assertRefused("amqp://game:s3cret@localhost", "s3cret");
        Bus.Subscription subscription = bus.subscribe("s", _ -> {});
        bus.close();
        bus.publish("s", new byte[0]);
        subscription.close();
    }

    @Test
    void mailboxesLoseNothingThroughABrokerRestart() throws Exception {
        try (MailNode one = new MailNode(1, connect());
                MailNode two = new MailNode(2, connect())) {
            Runnable exchange = () -> {
                one.send(2, 2000);
                two.send(1, 2000);
            };
            exchange.run();
            one.expect(1000);
            two.expect(1000);
            exchange.run();
            restartBroker(exchange);
            exchange.run();
            one.expect(7000);
            two.expect(7000);
            one.expectAllAcknowledged(2);
            two.expectAllAcknowledged(1);
        }
    }
}
