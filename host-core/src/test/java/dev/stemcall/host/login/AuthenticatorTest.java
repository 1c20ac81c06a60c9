package dev.stemcall.host.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.ECPrivateKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v1CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthenticatorTest {
    private static final String SECRET = "s".repeat(32);

    private final long now = Instant.now().getEpochSecond();

    @TempDir
    Path directory;

    private Authenticator with(String... settings) {
        return Authenticator.of(SettingsLoader.load(directory, Map.of(), List.of(settings)));
    }

    private JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder().subject("ann").claim("exp", now + 600);
    }

    private static String sign(JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, JWSSigner signer) throws Exception {
        SignedJWT jwt = new SignedJWT(new JWSHeader(algorithm), claims.build());
        jwt.sign(signer);
        return jwt.serialize();
    }

    private static String sign(JWTClaimsSet.Builder claims) throws Exception {
        return sign(claims, JWSAlgorithm.HS256, new MACSigner(SECRET));
    }

    private static void assertRefused(Authenticator authenticator, String token, String why) {
        assertThatThrownBy(() -> authenticator.verify(token))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(Code.UNAUTHENTICATED))
                .hasMessageContaining(why)
                .hasMessageNotContaining(token);
    }

    @Test
    void aGuestKeepsAnAccountByKeepingItsToken() {
        Authenticator guests = with();
        assertThat(guests.usesJwt()).isFalse();
        assertThat(guests.verify("x".repeat(16)))
                .isEqualTo(with().verify("x".repeat(16)))
                .isNotEqualTo(guests.verify("y".repeat(16)));
        assertThat(guests.verify("")).isNotEqualTo(guests.verify(""));
        assertRefused(guests, "x".repeat(15), "at least 16");
    }

    @Test
    void aTokenGivesAccountRolesAndClaims() throws Exception {
        Identity identity = with("auth.jwt_secret=" + SECRET)
                .verify(sign(claims().claim("roles", List.of("gm")).claim("level", 7)));
        assertThat(identity.account()).isEqualTo("ann");
        assertThat(identity.roles()).containsExactly("gm");
        assertThat(identity.claims()).containsEntry("level", 7.0);
    }

    @Test
    void eachClaimIsChecked() throws Exception {
        Authenticator jwt = with("auth.jwt_secret=" + SECRET);
        assertRefused(jwt, sign(claims().claim("exp", now)), "expired");
        assertRefused(jwt, sign(claims().claim("exp", null)), "no exp");
        assertRefused(jwt, sign(claims().claim("nbf", now + 300)), "not valid yet");
        assertRefused(jwt, sign(claims().subject("")), "no sub");
        assertRefused(jwt, sign(claims().claim("roles", 7)), "wrong type");
        assertRefused(jwt, sign(claims().audience("another game")), "audience");
    }

    @Test
    void issuerAndAudienceMustMatch() throws Exception {
        Authenticator jwt = with("auth.jwt_secret=" + SECRET, "auth.jwt_issuer=us", "auth.jwt_audience=game");
        assertThat(jwt.verify(sign(claims().issuer("us").audience(List.of("shop", "game"))))
                        .account())
                .isEqualTo("ann");
        assertRefused(jwt, sign(claims().issuer("them").audience("game")), "auth.jwt_issuer");
        assertRefused(jwt, sign(claims().issuer("us")), "auth.jwt_audience");
    }

    @Test
    void onlyTheKeysSignatureCounts() throws Exception {
        Authenticator jwt = with("auth.jwt_secret=" + SECRET);
        assertRefused(jwt, sign(claims(), JWSAlgorithm.HS256, new MACSigner("t".repeat(32))), "wrong signature");
        assertRefused(jwt, new PlainJWT(claims().build()).serialize(), "not a signed JWT");
        assertRefused(jwt, "bnVsbA.e30.AAAA", "not a signed JWT");
        assertRefused(jwt, "a-guests-long-random-text", "not a signed JWT");
    }

    @Test
    void aPublicKeyTakesOnlyItsOwnFamily() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        KeyPair rsa = generator.generateKeyPair();
        String pem = publish(rsa);
        Authenticator jwt = with("auth.jwt_public_key_file=key.pem");
        assertThat(jwt.verify(sign(claims(), JWSAlgorithm.RS256, new RSASSASigner(rsa.getPrivate())))
                        .account())
                .isEqualTo("ann");
        assertRefused(jwt, sign(claims(), JWSAlgorithm.HS256, new MACSigner(pem)), "kind of key");

        KeyPair ec = KeyPairGenerator.getInstance("EC").generateKeyPair();
        publish(ec);
        String token = sign(ec);
        assertThat(with("auth.jwt_public_key_file=key.pem").verify(token).account())
                .isEqualTo("ann");
    }

    @Test
    void aKeyFileMayHoldSeveralKeysAndCertificatesAndMayChange() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        KeyPair old = generator.generateKeyPair();
        KeyPair bare = generator.generateKeyPair();
        KeyPair certified = generator.generateKeyPair();
        publish(old);
        Authenticator jwt = with("auth.jwt_public_key_file=key.pem");
        X500Name name = new X500Name("CN=login");
        Date date = Date.from(Instant.ofEpochSecond(now));
        byte[] certificate = new JcaX509v1CertificateBuilder(
                        name, BigInteger.ONE, date, date, name, certified.getPublic())
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(certified.getPrivate()))
                .getEncoded();
        Files.writeString(directory.resolve("key.pem"), publish(bare) + pem("CERTIFICATE", certificate));
        for (KeyPair keys : List.of(bare, certified)) {
            String token = sign(keys);
            jwt.keysFor(token).join();
            assertThat(jwt.verify(token).account()).isEqualTo("ann");
        }
        assertRefused(jwt, sign(old), "wrong signature");
    }

    private String sign(KeyPair ec) throws Exception {
        return sign(claims(), JWSAlgorithm.ES384, new ECDSASigner((ECPrivateKey) ec.getPrivate()));
    }

    private String publish(KeyPair keys) throws IOException {
        String pem = pem("PUBLIC KEY", keys.getPublic().getEncoded());
        Files.writeString(directory.resolve("key.pem"), pem);
        return pem;
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN %s-----\r\n%s\r\n-----END %s-----\r\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content), label);
    }

    @Test
    void unsafeSettingsStopTheStart() {
        assertThatThrownBy(() -> with("auth.jwt_secret=" + "s".repeat(31))).hasMessageContaining("at least 32 bytes");
        assertThatThrownBy(() -> with("auth.jwks_url=http://login.example/keys"))
                .hasMessageContaining("https");
        assertThatThrownBy(() -> with("auth.jwks_url=https://localhost", "auth.jwt_secret=" + SECRET))
                .hasMessageContaining("only one");
        assertThatThrownBy(() -> with("auth.jwt_issuer=us")).hasMessageContaining("need auth.jwt_secret");
        assertThatThrownBy(() -> with("auth.jwt_public_key_file=none.pem"))
                .hasMessageContaining("none.pem can't be read");
    }
}
