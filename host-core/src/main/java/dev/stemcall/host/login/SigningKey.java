package dev.stemcall.host.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jwt.SignedJWT;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import org.jspecify.annotations.Nullable;

/**
 * A key that tokens may be signed with. The key decides the family of algorithms, never the token.
 *
 * @param id its {@code kid}, or null if it has none
 */
record SigningKey(@Nullable String id, JWSVerifier verifier) {
    static SigningKey of(@Nullable String id, PublicKey key) throws JOSEException {
        return switch (key) {
            case RSAPublicKey rsa -> new SigningKey(id, new RSASSAVerifier(rsa));
            case ECPublicKey ec -> new SigningKey(id, new ECDSAVerifier(ec));
            default -> throw new JOSEException("it is neither an RSA nor an EC key");
        };
    }

    boolean fits(JWSHeader header) {
        return (id == null || header.getKeyID() == null || id.equals(header.getKeyID()))
                && verifier.supportedJWSAlgorithms().contains(header.getAlgorithm());
    }

    boolean signed(SignedJWT jwt) {
        try {
            return fits(jwt.getHeader()) && jwt.verify(verifier);
        } catch (JOSEException malformed) {
            return false;
        }
    }

    /** Whether this is the token's key: by its id where that tells, which is cheaper than by the signature. */
    boolean isKeyOf(SignedJWT jwt) {
        String named = jwt.getHeader().getKeyID();
        return (id == null || named == null) ? signed(jwt) : id.equals(named);
    }
}
