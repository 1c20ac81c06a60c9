package dev.stemcall.adapters.pulsar;

import dev.stemcall.host.bus.BrokerOptions;
import dev.stemcall.host.storage.ServiceUrl;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.api.AuthenticationFactory;
import org.apache.pulsar.client.api.ClientBuilder;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.impl.auth.AuthenticationBasic;

/** Makes the client that a URL describes. */
final class PulsarClients {
    private PulsarClients() {}

    static PulsarClient of(ServiceUrl url, Path directory) throws PulsarClientException {
        Map<String, Path> files =
                BrokerOptions.files(url, directory, url.scheme().endsWith("+ssl"));
        ClientBuilder builder = PulsarClient.builder()
                .serviceUrl(url.toString())
                .enableTlsHostnameVerification(true)
                // A starting or busy broker gets more time than one that refuses connections.
                .operationTimeout(30, TimeUnit.SECONDS)
                .lookupTimeout(5, TimeUnit.SECONDS)
                .keepAliveInterval(5, TimeUnit.SECONDS)
                .maxBackoffInterval(1, TimeUnit.SECONDS)
                .ioThreads(1)
                .listenerThreads(1);
        if (files.containsKey("ca")) {
            builder.tlsTrustCertsFilePath(files.get("ca").toString());
        }
        if (files.containsKey("cert") && files.containsKey("key")) {
            String certificate = files.get("cert").toString();
            String key = files.get("key").toString();
            builder.tlsCertificateFilePath(certificate).tlsKeyFilePath(key);
            builder.authentication(AuthenticationFactory.TLS(certificate, key));
        }
        if (!url.password().isEmpty()) {
            builder.authentication(
                    AuthenticationBasic.class.getName(), Map.of("userId", url.user(), "password", url.password()));
        } else if (!url.user().isEmpty()) {
            builder.authentication(AuthenticationFactory.token(url.user()));
        }
        return builder.build();
    }
}
