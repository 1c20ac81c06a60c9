package dev.stemcall.graaljs.web;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.util.BigIntegerUtils;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.Key;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.NamedParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.graalvm.polyglot.HostAccess;

/**
 * The inside of a {@code CryptoKey}.
 *
 * @param family HMAC, RSA, Ed25519, or an ECDSA curve such as P-256
 */
public record KeyMaterial(String family, Key key) {
    /** A larger RSA key would hold up its node for minutes. */
    private static final int MAX_GENERATED_BITS = 4096;

    static KeyMaterial secret(byte[] bytes) {
        return new KeyMaterial("HMAC", new SecretKeySpec(bytes, "HMAC"));
    }

    /** A secret or private key. */
    static KeyMaterial generate(String family, int bits, BigInteger exponent, SecureRandom random)
            throws GeneralSecurityException {
        if (bits < 0 || bits > MAX_GENERATED_BITS) {
            throw new InvalidAlgorithmParameterException("a generated key has at most " + MAX_GENERATED_BITS + " bits");
        } else if (family.equals("HMAC")) {
            byte[] bytes = new byte[Math.ceilDiv(bits, 8)];
            random.nextBytes(bytes);
            return secret(bytes);
        }
        KeyPairGenerator generator = KeyPairGenerator.getInstance(jdkName(family));
        generator.initialize(
                switch (family) {
                    case "RSA" -> new RSAKeyGenParameterSpec(bits, exponent);
                    case "Ed25519" -> NamedParameterSpec.ED25519;
                    default -> Curve.parse(family).toECParameterSpec();
                },
                random);
        return new KeyMaterial(family, generator.generateKeyPair().getPrivate());
    }

    static String jdkName(String family) {
        return family.startsWith("P-") ? "EC" : family;
    }

    @HostAccess.Export
    public String type() {
        return key instanceof PrivateKey ? "private" : key instanceof PublicKey ? "public" : "secret";
    }

    /** Of an RSA or HMAC key. */
    @HostAccess.Export
    public int bits() {
        return key instanceof RSAKey rsa ? rsa.getModulus().bitLength() : 8 * key.getEncoded().length;
    }

    /** Of an RSA key. */
    @HostAccess.Export
    public byte[] exponent() throws GeneralSecurityException {
        return BigIntegerUtils.toBytesUnsigned(((RSAPublicKey) publicHalf().key).getPublicExponent());
    }

    @HostAccess.Export
    public KeyMaterial publicHalf() throws GeneralSecurityException {
        return key instanceof PrivateKey secret ? new KeyMaterial(family, PublicKeys.of(secret)) : this;
    }
}
