package dev.stemcall.host.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stemcall.host.net.Rig.Recorder;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.ASN1Object;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    private static final char[] PASSWORD = "password".toCharArray();
    private static final String[] SETTINGS = {"listen.tls_certificate_file=cert.pem", "listen.tls_key_file=key.pem"};

    private static KeyStore keys;

    @TempDir
    Path directory;

    @BeforeAll
    static void makeKeys(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        for (String name : List.of("RSA", "EC", "Expired")) {
            String key = name.equals("Expired") ? "EC -startdate -2d -validity 1" : name;
            List<String> command = new ArrayList<>(
                    List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", store.toString()));
            command.addAll(List.of("-genkeypair -storepass password -alias %s -dname CN=%1$s -keyalg %s"
                    .formatted(name, key)
                    .split(" ")));
            assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        }
        keys = KeyStore.getInstance(store.toFile(), PASSWORD);
    }

    private void install(String certificate, String key) throws Exception {
        save("cert.pem", "CERTIFICATE", keys.getCertificate(certificate).getEncoded());
        save("key.pem", "PRIVATE KEY", keys.getKey(key, PASSWORD).getEncoded());
    }

    private void save(String name, String label, byte[] content) throws IOException {
        String base64 = Base64.getMimeEncoder().encodeToString(content);
        Files.writeString(
                directory.resolve(name), "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, base64, label));
    }

    private static Peer secure(Rig rig) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return new Peer(context.getSocketFactory().createSocket(rig.connect().socket, "localhost", 0, true));
    }

    private static String subject(Rig rig) throws Exception {
        return ((SSLSocket) secure(rig).socket).getSession().getPeerPrincipal().getName();
    }

    @Test
    void everyTransportIsEncrypted() throws Exception {
        install("EC", "EC");
        try (Rig rig = new Rig(directory, SETTINGS)) {
            Peer peer = secure(rig).write("STEM").write(Peer.random(100_000));
            Recorder node = rig.nextLink();
            assertThat(node.awaitBytes(100_000)).isEqualTo(Peer.random(100_000));
            node.send(Peer.bytes("bye"));
            node.act(Link::close);
            assertThat(peer.readToEnd()).isEqualTo("bye");

            assertThat(secure(rig).upgrade()).isEqualTo(101);
            node = rig.nextLink();
            node.send(new byte[16 << 20]);
            assertThat(node.unsentBytes()).isPositive();

            assertThat(secure(rig).request("GET /thread")).startsWith("HTTP/1.1 200");
            assertThat(rig.connect().write(Peer.upgradeRequest()).readToEnd()).doesNotContain("HTTP");
        }
    }

    @Test
    void aRenewalIsTakenOnceBothFilesMatch() throws Exception {
        install("RSA", "RSA");
        try (Rig rig = new Rig(directory, SETTINGS)) {
            Peer old = secure(rig).write("STEM");
            install("EC", "RSA");
            Thread.sleep(1500);
            assertThat(subject(rig)).isEqualTo("CN=RSA");
            install("EC", "EC");
            Rig.await(() -> subject(rig).equals("CN=EC"));
            old.write("x");
            assertThat(rig.nextLink().awaitBytes(1)).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.3", "TLSv1.2"})
    void endlessKeyUpdatesAndRenegotiationsEndTheSocket(String protocol) throws Exception {
        install("EC", "EC");
        try (Rig rig = new Rig(directory, SETTINGS)) {
            Peer peer = secure(rig);
            SSLSocket socket = (SSLSocket) peer.socket;
            socket.setEnabledProtocols(new String[] {protocol});
            peer.write("STEM");
            Recorder node = rig.nextLink();
            socket.startHandshake();
            peer.write("x");
            assertThat(node.awaitBytes(1)).hasSize(1);

            try {
                for (int i = 0; i < TlsLayer.MAX_IDLE_BYTES / 16; i++) {
                    socket.startHandshake();
                    // Reading is what takes a renegotiation to its end.
                    node.send(new byte[1]);
                    socket.getInputStream().read();
                }
            } catch (IOException dropped) {
                assertThat(dropped).isNotInstanceOf(SocketTimeoutException.class);
            }
            Rig.await(() -> rig.listener.connections() == 0);
        }
    }

    @Test
    void badFilesStopTheStart() throws Exception {
        assertThatThrownBy(() -> new Rig(directory, SETTINGS[0])).hasMessageContaining("needs both");
        assertThatThrownBy(() -> new Rig(directory, SETTINGS)).hasMessageContaining("cert.pem can't be read");
        install("Expired", "Expired");
        assertThatThrownBy(() -> new Rig(directory, SETTINGS)).hasMessageContaining("cert.pem expired at");
        install("EC", "EC");
        save(
                "key.pem",
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        assertThatThrownBy(() -> new Rig(directory, SETTINGS)).hasMessageContaining("not the key of the certificate");
        save("key.pem", "EC PRIVATE KEY", new byte[8]);
        assertThatThrownBy(() -> new Rig(directory, SETTINGS)).hasMessageContaining("damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC"})
    void keysInPkcs1AndSec1AreRead(String algorithm) throws Exception {
        install(algorithm, algorithm);
        PrivateKeyInfo key =
                PrivateKeyInfo.getInstance(keys.getKey(algorithm, PASSWORD).getEncoded());
        ASN1Object traditional = algorithm.equals("RSA")
                ? key.parsePrivateKey().toASN1Primitive()
                : new ECPrivateKey(
                        384,
                        ECPrivateKey.getInstance(key.parsePrivateKey()).getKey(),
                        key.getPrivateKeyAlgorithm().getParameters());
        save("key.pem", algorithm + " PRIVATE KEY", traditional.getEncoded());
        try (Rig rig = new Rig(directory, SETTINGS)) {
            assertThat(subject(rig)).isEqualTo("CN=" + algorithm);
        }
    }
}
