package dev.stemcall.graaljs.web;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Value;
import org.graalvm.shadowed.com.ibm.icu.text.IDNA;
import org.graalvm.shadowed.com.ibm.icu.util.ICUInputTooLongException;
import org.jspecify.annotations.Nullable;

/**
 * What the files of {@code library/} call. They have checked the arguments. A method that can still fail gives the reason as a
 * string, because a script that caught Java's exceptions would catch its own stop too. Any thread.
 */
public final class WebPlatform {
    private interface Operation {
        Object run() throws GeneralSecurityException;
    }

    /** The errors that the URL standard lets pass. */
    private static final Set<String> LENIENT = Set.of(
            "EMPTY_LABEL", "LABEL_TOO_LONG", "DOMAIN_NAME_TOO_LONG", "LEADING_HYPHEN", "TRAILING_HYPHEN", "HYPHEN_3_4");

    private final SecureRandom random;

    public WebPlatform(SecureRandom random) {
        this.random = random;
    }

    @HostAccess.Export
    public String encodeBase64(String bytes) {
        return Base64.getEncoder().encodeToString(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    @HostAccess.Export
    public String decodeBase64(String digits) {
        return new String(Base64.getDecoder().decode(digits), StandardCharsets.ISO_8859_1);
    }

    /** Null if it is no valid name. */
    @HostAccess.Export
    public @Nullable String domainToAscii(String domain) {
        IDNA.Info info = new IDNA.Info();
        StringBuilder ascii = new StringBuilder();
        try {
            IDNA.getUTS46Instance(IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ | IDNA.NONTRANSITIONAL_TO_ASCII)
                    .nameToASCII(domain, ascii, info);
        } catch (ICUInputTooLongException e) {
            return null;
        }
        return info.getErrors().stream().allMatch(error -> LENIENT.contains(error.name())) ? ascii.toString() : null;
    }

    @HostAccess.Export
    public String randomUuid() {
        long high = (random.nextLong() & ~0xF000L) | 0x4000L;
        return new UUID(high, (random.nextLong() >>> 2) | Long.MIN_VALUE).toString();
    }

    @HostAccess.Export
    public void fillRandom(Value buffer, int offset, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        for (int i = 0; i < length; i++) {
            buffer.writeBufferByte((long) offset + i, bytes[i]);
        }
    }

    @HostAccess.Export
    public byte[] digest(String hash, Value data) throws NoSuchAlgorithmException {
        return MessageDigest.getInstance(hash).digest(bytes(data));
    }

    @HostAccess.Export
    public Object importKey(String family, String format, Value data) {
        return attempt(() -> KeyFormats.read(family, format, bytes(data)));
    }

    @HostAccess.Export
    public Object exportKey(KeyMaterial key, String format) {
        return attempt(() -> KeyFormats.write(key, format));
    }

    @HostAccess.Export
    public Object generateKey(String family, int bits, Value exponent) {
        return attempt(() -> KeyMaterial.generate(family, bits, new BigInteger(1, bytes(exponent)), random));
    }

    @HostAccess.Export
    public Signer signer(String algorithm, String hash, int saltBytes, KeyMaterial key) {
        return new Signer(algorithm, hash, saltBytes, key);
    }

    @HostAccess.Export
    public Object sign(Signer signer, Value data) {
        return attempt(() -> signer.sign(bytes(data), random));
    }

    @HostAccess.Export
    public Object verify(Signer signer, Value signature, Value data) {
        return attempt(() -> signer.verify(bytes(signature), bytes(data)));
    }

    private static Object attempt(Operation operation) {
        try {
            return operation.run();
        } catch (GeneralSecurityException | IllegalArgumentException | IllegalStateException e) {
            return Objects.requireNonNullElse(e.getMessage(), e.toString());
        }
    }

    private static byte[] bytes(Value buffer) {
        byte[] bytes = new byte[(int) buffer.getBufferSize()];
        buffer.readBuffer(0, bytes, 0, bytes.length);
        return bytes;
    }
}
