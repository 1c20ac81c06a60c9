package dev.stemcall.adapters.nats;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** TLS that also checks the broker's name. The NATS client by itself takes any certificate from a trusted issuer. */
final class NatsTls extends X509ExtendedTrustManager {
    private final X509ExtendedTrustManager standard;

    private NatsTls(X509ExtendedTrustManager standard) {
        this.standard = standard;
    }

    /** Takes PEM files by option: {@code ca} replaces the JDK's issuers; {@code cert} and {@code key} identify us. */
    static SSLContext context(Map<String, Path> files) throws IOException {
        SslContextBuilder builder = SslContextBuilder.forClient().sslProvider(SslProvider.JDK);
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(files.containsKey("ca") ? issuers(files.get("ca")) : null);
            builder.trustManager(new NatsTls((X509ExtendedTrustManager) trust.getTrustManagers()[0]));
        } catch (GeneralSecurityException unreadable) {
            throw new IOException("the ca file: " + unreadable.getMessage(), unreadable);
        }
        if (files.containsKey("cert") && files.containsKey("key")) {
            builder.keyManager(files.get("cert").toFile(), files.get("key").toFile());
        }
        return ((JdkSslContext) builder.build()).context();
    }

    private static KeyStore issuers(Path file) throws GeneralSecurityException, IOException {
        KeyStore issuers = KeyStore.getInstance(KeyStore.getDefaultType());
        issuers.load(null, null);
        try (InputStream in = Files.newInputStream(file)) {
            for (Certificate issuer : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                issuers.setCertificateEntry("issuer" + issuers.size(), issuer);
            }
        }
        return issuers;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        SSLParameters parameters = ((SSLSocket) socket).getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        ((SSLSocket) socket).setSSLParameters(parameters);
        standard.checkServerTrusted(chain, type, socket);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return standard.getAcceptedIssuers();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw unused();
    }

    private static CertificateException unused() {
        return new CertificateException("only a server's certificate on a socket can be verified");
    }
}
