package dev.stemcall.host.settings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.jspecify.annotations.Nullable;

/** A file of keys or certificates that a setting names. Reading it throws {@link SetupError}. */
public record PemFile(String setting, Path path) {
    /** The file's certificates in order, of which there is at least one. */
    public List<X509Certificate> certificates() {
        return read(
                "certificate",
                block -> block instanceof X509CertificateHolder certificate
                        ? new JcaX509CertificateConverter().getCertificate(certificate)
                        : null);
    }

    /** The file's public keys and those of its certificates, of which there is at least one. */
    public List<PublicKey> publicKeys() {
        return read("public key or certificate", block -> switch (block) {
            case SubjectPublicKeyInfo key -> new JcaPEMKeyConverter().getPublicKey(key);
            case X509CertificateHolder certificate ->
                new JcaPEMKeyConverter().getPublicKey(certificate.getSubjectPublicKeyInfo());
            default -> null;
        });
    }

    /** The file's first private key, in PKCS #8, PKCS #1 or SEC1, encoded as PKCS #8. */
    public PKCS8EncodedKeySpec privateKey() {
        return read("unencrypted private key", block -> switch (block) {
                    case PrivateKeyInfo key -> new PKCS8EncodedKeySpec(key.getEncoded());
                    case PEMKeyPair pair ->
                        new PKCS8EncodedKeySpec(pair.getPrivateKeyInfo().getEncoded());
                    default -> null;
                })
                .getFirst();
    }

    /** Gives null for a block of another kind. */
    private interface Converter<T> {
        @Nullable
        T convert(Object block) throws IOException, GeneralSecurityException;
    }

    private <T> List<T> read(String wanted, Converter<T> converter) {
        String text = text();
        List<T> found = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                T value = converter.convert(block);
                if (value != null) {
                    found.add(value);
                }
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw fault("is incomplete or damaged: " + e.getMessage());
        }
        if (found.isEmpty()) {
            throw fault("has no " + wanted + hint(text));
        }
        return found;
    }

    /** Without a byte order mark or indents, which editors and YAML add. */
    private String text() {
        try {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replaceAll("(?m)^[\\h\uFEFF]+", "");
        } catch (IOException e) {
            throw fault("can't be read (" + e.getClass().getSimpleName() + ")");
        }
    }

    private static String hint(String text) {
        if (text.indexOf('\0') >= 0) {
            return "; it is binary or UTF-16, and must be PEM in ASCII";
        } else if (text.contains("\\n")) {
            return "; it has \\n in place of line breaks";
        }
        return text.contains("ENCRYPTED") ? "; `openssl pkey` removes a key's password" : " in PEM";
    }

    /** Differs after the file, or what it links to, has changed. */
    public String version() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size() + " "
                    + Files.isReadable(path);
        } catch (IOException missing) {
            return "";
        }
    }

    public SetupError fault(String what) {
        return new SetupError(setting + ": " + path + " " + what);
    }
}
