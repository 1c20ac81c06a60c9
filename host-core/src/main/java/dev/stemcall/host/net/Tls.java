package dev.stemcall.host.net;

import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.PemFile;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SetupError;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The main port's certificate and key, read again when their files change. It belongs to the accepting thread. */
final class Tls {
    private static final Logger LOG = LoggerFactory.getLogger(Tls.class);

    private final PemFile certificateFile;
    private final PemFile keyFile;
    private List<String> lastRead;
    private SslContext context;
    private Instant warnAt = Instant.MAX;

    private Tls(PemFile certificateFile, PemFile keyFile) {
        this.certificateFile = certificateFile;
        this.keyFile = keyFile;
        lastRead = versions();
        context = load();
    }

    /** Null if the settings ask for no TLS. */
    static @Nullable Tls of(Settings settings) {
        String certificate = settings.listen().tlsCertificateFile();
        String key = settings.listen().tlsKeyFile();
        if (certificate.isEmpty() != key.isEmpty()) {
            throw new BadSetting("TLS needs both listen.tls_certificate_file and listen.tls_key_file");
        }
        return key.isEmpty()
                ? null
                : new Tls(
                        new PemFile(
                                "listen.tls_certificate_file",
                                settings.directory().resolve(certificate)),
                        new PemFile("listen.tls_key_file", settings.directory().resolve(key)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the loop.
    void watch(EventLoop loop) {
        loop.scheduleWithFixedDelay(this::renewIfChanged, 1, 1, TimeUnit.SECONDS);
    }

    void addTo(PendingSocket pending) {
        new TlsLayer(context.newEngine(pending.socket().alloc()), pending::drop)
                .addTo(pending.socket().pipeline());
    }

    private void renewIfChanged() {
        List<String> versions = versions();
        if (!versions.equals(lastRead)) {
            lastRead = versions;
            try {
                context = load();
                LOG.info("New connections get the renewed certificate");
            } catch (SetupError e) {
                LOG.warn("Keeping the old certificate: {}", e.getMessage());
            }
        }
        if (Instant.now().isAfter(warnAt)) {
            warnAt = Instant.now().plus(Duration.ofHours(1));
            LOG.error("The certificate in use has expired, so clients can't connect; renew {}", certificateFile.path());
        }
    }

    private List<String> versions() {
        return List.of(certificateFile.version(), keyFile.version());
    }

    private SslContext load() {
        try {
            List<X509Certificate> chain = certificateFile.certificates();
            Instant expiry = chain.getFirst().getNotAfter().toInstant();
            if (expiry.isBefore(Instant.now())) {
                throw certificateFile.fault("expired at " + expiry);
            }
            PublicKey certified = chain.getFirst().getPublicKey();
            PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(keyFile.privateKey());
            if (!arePair(certified, key)) {
                throw keyFile.fault("is not the key of the certificate");
            }
            SslContext loaded = SslContextBuilder.forServer(key, chain).build();
            warnAt = expiry;
            return loaded;
        } catch (InvalidKeySpecException e) {
            throw keyFile.fault("is damaged, or is not the key of the certificate");
        } catch (GeneralSecurityException | IOException e) {
            throw certificateFile.fault("and its key can't be used: " + e.getMessage());
        }
    }

    /** A renewal writes the two files one after the other, and between them they don't match. */
    private static boolean arePair(PublicKey certified, PrivateKey key) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        return signature.verify(signed);
    }
}
