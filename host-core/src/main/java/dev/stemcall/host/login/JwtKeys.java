package dev.stemcall.host.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.MACVerifier;
import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.PemFile;
import dev.stemcall.host.settings.Settings;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The keys that the settings name: a secret, a PEM file or an identity provider's. */
final class JwtKeys {
    private JwtKeys() {}

    static KeyCache of(Settings settings, Clock clock) {
        Settings.Auth auth = settings.auth();
        if (!auth.jwksUrl().isEmpty()) {
            KeyServer server = new KeyServer(settings);
            return new KeyCache(
                    List.of(), new KeyCache.Source(server::fetch, Duration.ofSeconds(5), Duration.ofMinutes(5)), clock);
        } else if (!auth.jwtPublicKeyFile().isEmpty()) {
            PemFile file =
                    new PemFile("auth.jwt_public_key_file", settings.directory().resolve(auth.jwtPublicKeyFile()));
            return new KeyCache(
                    read(file),
                    new KeyCache.Source(() -> read(file), Duration.ofSeconds(1), Duration.ofSeconds(5)),
                    clock);
        }
        try {
            return new KeyCache(List.of(new SigningKey(null, new MACVerifier(auth.jwtSecret()))), null, clock);
        } catch (JOSEException tooShort) {
            throw new BadSetting(
                    "auth.jwt_secret must be at least 32 bytes long, because a shorter one can be guessed from a token");
        }
    }

    private static List<SigningKey> read(PemFile file) {
        List<SigningKey> keys = new ArrayList<>();
        for (PublicKey key : file.publicKeys()) {
            try {
                keys.add(SigningKey.of(null, key));
            } catch (JOSEException e) {
                throw file.fault("has a key that can't be used: " + e.getMessage());
            }
        }
        return keys;
    }
}
