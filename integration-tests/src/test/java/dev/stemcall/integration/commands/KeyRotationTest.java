package dev.stemcall.integration.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.stemcall.client.Client;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.integration.kit.CuttingProxy;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.TestPlayer;
import dev.stemcall.integration.kit.Wait;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class KeyRotationTest {
    private volatile ECKey published;

    private static String token(ECKey key, String subject) throws JOSEException {
        SignedJWT jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build(),
                new JWTClaimsSet.Builder()
                        .subject(subject)
                        .claim("exp", Instant.now().getEpochSecond() + 3600)
                        .build());
        jwt.sign(new ECDSASigner(key));
        return jwt.serialize();
    }

    @Test
    void playersGoOnWhileALoginAndAResumeWaitForANewKey() throws Exception {
        ECKey old = new ECKeyGenerator(Curve.P_256).keyID("old").generate();
        ECKey next = new ECKeyGenerator(Curve.P_256).keyID("next").generate();
        published = old;
        HttpServer provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        provider.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(new JWKSet(published).toString().getBytes(StandardCharsets.UTF_8));
            }
        });
        provider.start();
        JavaNamespace game = JavaNamespace.of("Game", "///@ RemoteRequest Server Who() -> string")
                .server("Who", call -> call.answer(call.player().account()));
        try (Project project = new Project().write("empty.txt", "")) {
            TestHost host = project.set("auth.jwks_url=http://127.0.0.1:"
                            + provider.getAddress().getPort())
                    .start(builder -> builder.namespace(game));
            TestPlayer ann = host.connect(token(old, "ann"));
            try (CuttingProxy proxy = new CuttingProxy(host.port())) {
                AtomicReference<String> bobsToken = new AtomicReference<>(token(old, "bob"));
                try (TestPlayer bob = new TestPlayer(
                        Client.builder(proxy.url("tcp")).token(bobsToken::get).requestTimeout(Wait.PATIENCE))) {
                    published = next;
                    bobsToken.set(token(next, "bob"));
                    proxy.cut();
                    String carolsToken = token(next, "carol");
                    CompletableFuture<TestPlayer> carol =
                            CompletableFuture.supplyAsync(() -> host.connect(carolsToken), Thread::startVirtualThread);

                    assertThat(ann.request("Who")).isEqualTo("ann");
                    assertThat(Wait.of(carol).request("Who")).isEqualTo("carol");
                    assertThat(bob.request("Who")).isEqualTo("bob");
                }
            }
        } finally {
            provider.stop(0);
        }
    }
}
