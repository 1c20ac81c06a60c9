package dev.stemcall.host.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.settings.SettingsLoader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins with {@code auth.jwks_url}, against a key server on loopback. */
@Timeout(120)
class KeyServerTest implements Clock {
    private static RSAKey rsa;
    private static ECKey ec;
    private static ECKey next;

    private final AtomicLong nanos = new AtomicLong();
    private final AtomicInteger fetches = new AtomicInteger();

    /** A pause ends when the test allows it. */
    private final Semaphore pauses = new Semaphore(0);

    private volatile List<JWK> published = List.of(rsa, ec);
    private volatile int status = 200;
    private volatile CompletableFuture<?> answering = KeyCache.READY;
    private HttpServer server;

    @TempDir
    Path directory;

    @BeforeAll
    static void makeKeys() throws JOSEException {
        rsa = new RSAKeyGenerator(2048)
                .keyID("public:1")
                .keyUse(KeyUse.SIGNATURE)
                .generate();
        ec = new ECKeyGenerator(Curve.P_256).keyID("2").generate();
        next = new ECKeyGenerator(Curve.P_256).keyID("3").generate();
    }

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                fetches.incrementAndGet();
                answering.join();
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody()
                        .write(new JWKSet(published).toString(false).getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Override
    public long nanos() {
        return nanos.get();
    }

    @Override
    public long epochMillis() {
        return nanos() / 1_000_000;
    }

    @Override
    public void pause(long millis) {
        pauses.acquireUninterruptibly();
        advance(Duration.ofMillis(millis));
    }

    private void advance(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    private Authenticator start(String... settings) {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/jwks.json";
        return Authenticator.of(
                SettingsLoader.load(directory, Map.of("STEMCALL_AUTH_JWKS_URL", url), List.of(settings)), this);
    }

    private static String token(JWK key, String id, String claims) throws Exception {
        JWSAlgorithm algorithm = key instanceof RSAKey
                ? JWSAlgorithm.RS256
                : key instanceof ECKey ? JWSAlgorithm.ES256 : JWSAlgorithm.HS256;
        SignedJWT jwt = new SignedJWT(
                new JWSHeader.Builder(algorithm)
                        .keyID(id)
                        .type(JOSEObjectType.JWT)
                        .build(),
                new JWTClaimsSet.Builder(JWTClaimsSet.parse(claims.replace('\'', '"')))
                        .claim("exp", Instant.now().getEpochSecond() + 3600)
                        .build());
        jwt.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        return jwt.serialize();
    }

    private static String token(JWK key) throws Exception {
        return token(key, key.getKeyID(), "{'sub':'ann'}");
    }

    private static Identity logIn(Authenticator authenticator, String token) {
        authenticator.keysFor(token).join();
        return authenticator.verify(token);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
        Auth0; https://api.game.example; https://game.example/roles; {'sub':'auth0|1','aud':['https://api.game.example','https://t.example/userinfo'],'https://game.example/roles':['gm']}
        Firebase; my-game; role; {'sub':'1','aud':'my-game','role':'gm','firebase':{'identities':{},'sign_in_provider':'anonymous'}}
        Supabase; authenticated; app_metadata.roles; {'sub':'1','aud':'authenticated','role':'authenticated','app_metadata':{'roles':['gm']},'amr':[{'method':'otp'}]}
        Keycloak; account; realm_access.roles; {'sub':'1','aud':'account','typ':'Bearer','realm_access':{'roles':['gm']}}
        Keycloak client; account; resource_access.my.game.roles; {'sub':'1','aud':'account','resource_access':{'my.game':{'roles':['gm']}}}
        Unity; upid:42; roles; {'sub':'1','aud':['idd:7','envName:production','upid:42'],'project_id':'42','nbf':1,'roles':'gm'}
        """)
    void theProvidersTokensLogIn(String provider, String audience, String rolesClaim, String claims) throws Exception {
        JWK key = provider.equals("Supabase") ? ec : rsa;
        String token = token(key, key.getKeyID(), claims);
        Identity identity = logIn(start("auth.jwt_audience=" + audience, "auth.roles_claim=" + rolesClaim), token);
        assertThat(identity.account()).endsWith("1");
        assertThat(identity.roles()).containsExactly("gm");
        // Firebase and Unity sign every customer's tokens with the same keys.
        assertThatThrownBy(() -> logIn(start(), token)).hasMessageContaining("auth.jwt_audience");
    }

    @Test
    void rotationAddsAndWithdrawsKeys() throws Exception {
        Authenticator jwt = start();
        logIn(jwt, token(ec));
        published = List.of(next);
        advance(Duration.ofSeconds(5));
        assertThat(logIn(jwt, token(next)).account()).isEqualTo("ann");
        assertThat(fetches).hasValue(2);

        published = List.of(rsa);
        advance(Duration.ofMinutes(11));
        assertThatThrownBy(() -> logIn(jwt, token(next))).hasMessageContainingAll("Unauthenticated", "names a key");
    }

    @Test
    void madeUpIdsShareOneFetchAndDoNotLockOutANewKey() throws Exception {
        Authenticator jwt = start();
        logIn(jwt, token(ec));
        for (int i = 0; i < 50; i++) {
            assertThat(jwt.keysFor(token(ec, "made-up-" + i, "{}"))).isNotDone();
        }
        assertThat(jwt.keysFor(token(ec))).isDone();
        assertThat(fetches).hasValue(1);
        published = List.of(next);
        CompletableFuture<?> waiting = jwt.keysFor(token(next));
        pauses.release();
        waiting.join();
        assertThat(jwt.verify(token(next)).account()).isEqualTo("ann");
        assertThat(fetches).hasValue(2);
    }

    @Test
    void knownKeysWorkWhileTheProviderHangsOrFails() throws Exception {
        Authenticator jwt = start();
        logIn(jwt, token(ec));
        status = 503;
        answering = new CompletableFuture<>();
        advance(Duration.ofMinutes(6));
        assertThat(jwt.keysFor(token(ec))).isDone();
        assertThat(jwt.verify(token(ec)).account()).isEqualTo("ann");
        CompletableFuture<?> waiting = jwt.keysFor(token(next));
        answering.complete(null);
        pauses.release();
        waiting.join();
        assertThatThrownBy(() -> jwt.verify(token(next))).hasMessageStartingWith("Unavailable");

        server.stop(0);
        advance(Duration.ofDays(7));
        assertThat(logIn(jwt, token(ec)).account()).isEqualTo("ann");
    }

    @Test
    void aHostThatStartsDuringAnOutageRecovers() throws Exception {
        pauses.release(2);
        status = 503;
        Authenticator jwt = start();
        assertThatThrownBy(() -> logIn(jwt, token(ec))).hasMessageStartingWith("Unavailable");
        status = 200;
        assertThat(logIn(jwt, token(ec)).account()).isEqualTo("ann");
    }

    @Test
    void secretsAndEncryptionKeysInTheSetVerifyNothing() throws Exception {
        pauses.release(2);
        JWK secret = new OctetSequenceKeyGenerator(256).keyID("secret").generate();
        published = List.of(
                ec, secret, new RSAKey.Builder(rsa).keyUse(KeyUse.ENCRYPTION).build());
        Authenticator jwt = start();
        for (JWK key : List.of(secret, rsa)) {
            assertThatThrownBy(() -> logIn(jwt, token(key))).hasMessageStartingWith("Unauthenticated");
        }
    }
}
