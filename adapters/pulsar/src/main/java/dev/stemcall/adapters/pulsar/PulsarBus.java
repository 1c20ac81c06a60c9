package dev.stemcall.adapters.pulsar;

import dev.stemcall.host.bus.Bus;
import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.storage.ServiceUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;

/** One non-persistent topic for each subject. Any thread. */
final class PulsarBus implements Bus {
    private static final long IDLE_MINUTES = 5;

    private final PulsarClient client;
    private final String topicPrefix;
    private final Map<String, Publisher> publishers = new ConcurrentHashMap<>();

    private PulsarBus(PulsarClient client, String topicPrefix) {
        this.client = client;
        this.topicPrefix = topicPrefix;
    }

    static Bus connect(ServiceUrl url, Path directory) throws IOException {
        String namespace = url.path().isEmpty() ? "public/default" : url.path();
        if (!namespace.matches("[\\w.-]+/[\\w.-]+")) {
            throw new BadSetting("the path of cluster.bus must be /tenant/namespace, or absent");
        }
        PulsarBus bus = new PulsarBus(PulsarClients.of(url, directory), "non-persistent://" + namespace + "/");
        try {
            // Proves the address, the credentials and the right to make topics, while the start can still fail.
            bus.client
                    .newProducer()
                    .topic(bus.topicPrefix + "stemcall-probe")
                    .create()
                    .close();
        } catch (PulsarClientException failed) {
            bus.close();
            throw failed;
        }
        bus.closeIdlePublishers();
        return bus;
    }

    @Override
    public void publish(String subject, byte[] message) {
        Publisher publisher = publishers.get(subject);
        if (publisher == null) {
            publisher = publishers.computeIfAbsent(subject, _ -> new Publisher(client, topicPrefix + subject));
        }
        publisher.publish(message);
    }

    @Override
    public Subscription subscribe(String subject, Consumer<byte[]> receiver) {
        Subscriber subscriber = new Subscriber(client, topicPrefix + subject, receiver);
        subscriber.start();
        return subscriber;
    }

    /** Subjects come and go with nodes, and a producer would keep its topic on the broker forever. */
    private void closeIdlePublishers() {
        publishers.values().removeIf(Publisher::closeIfIdle);
        if (!client.isClosed()) {
            CompletableFuture.delayedExecutor(IDLE_MINUTES, TimeUnit.MINUTES).execute(this::closeIdlePublishers);
        }
    }

    @Override
    public void close() {
        CompletableFuture.allOf(
                        publishers.values().stream().map(Publisher::flush).toArray(CompletableFuture<?>[]::new))
                .exceptionally(_ -> null)
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
        // Not awaited: the client's event loop idles for two seconds before it ends.
        var _ = client.closeAsync();
    }
}
