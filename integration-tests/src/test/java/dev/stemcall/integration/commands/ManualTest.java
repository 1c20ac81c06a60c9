package dev.stemcall.integration.commands;

import static dev.stemcall.integration.kit.Manual.examples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stemcall.client.Client;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.settings.SettingsLoader;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples in the pages for operators. */
class ManualTest {
    private static final String SECRET = "s".repeat(32);

    @AutoClose
    private final Project project = new Project();

    @ParameterizedTest
    @ValueSource(
            strings = {"reference/settings.md", "reference/login.md", "reference/deployment.md", "guide/going-live.md"})
    void settingsLoad(String page) throws IOException {
        Path directory = project.folder();
        Settings defaults = SettingsLoader.load(directory, Map.of(), List.of());
        assertThat(examples(page, "toml")).isNotEmpty();
        for (String example : examples(page, "toml")) {
            Files.writeString(directory.resolve("stemcall.toml"), example);
            assertThat(SettingsLoader.load(directory, Map.of(), List.of())).isNotEqualTo(defaults);
        }
    }

    @Test
    void theLoginHookPromotes() throws Exception {
        project.write("Login.js", examples("reference/login.md", "js").getFirst())
                .set("auth.jwt_secret=" + SECRET);
        try (TestHost host = project.start()) {
            try (Client ann = connect(host, staffToken("ann"))) {
                assertThat(ann.account()).isEqualTo("ann");
                assertThat(ann.roles()).containsExactly("moderator");
            }

            assertThatThrownBy(() -> connect(host, "")).hasMessageContaining("Unauthenticated");
        }
    }

    private static Client connect(TestHost host, String token) {
        return Client.builder(host.url("tcp")).token(token).connect();
    }

    private static String staffToken(String account) throws JOSEException {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .subject(account)
                .claim("staff", true)
                .claim("exp", Instant.now().plusSeconds(600).getEpochSecond())
                .build();
        SignedJWT jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        jwt.sign(new MACSigner(SECRET));
        return jwt.serialize();
    }
}
