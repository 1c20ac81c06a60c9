package dev.stemcall.host.login;

import dev.stemcall.host.execution.Clock;
import dev.stemcall.host.settings.BadSetting;
import dev.stemcall.host.settings.Settings;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Turns Hello's token into an identity. Any thread may call it. */
public sealed interface Authenticator permits TestLogins.Combined, GuestTokens, JsonWebTokens, TokensAndGuests {
    /** Checks JWTs if the settings have a key for that, and admits guests otherwise. Throws {@link SetupError}. */
    static Authenticator of(Settings settings) {
        return of(settings, Clock.SYSTEM);
    }

    /** The clock times the fetches of keys. */
    static Authenticator of(Settings settings, Clock clock) {
        Settings.Auth auth = settings.auth();
        long sources = Stream.of(auth.jwtSecret(), auth.jwtPublicKeyFile(), auth.jwksUrl())
                .filter(source -> !source.isEmpty())
                .count();
        if (sources > 1) {
            throw new BadSetting("set only one of auth.jwt_secret, auth.jwt_public_key_file and auth.jwks_url");
        } else if (sources == 1) {
            JsonWebTokens signed = new JsonWebTokens(auth, JwtKeys.of(settings, clock), InstantSource.system());
            return auth.alsoGuests() ? new TokensAndGuests(signed, new GuestTokens()) : signed;
        } else if (auth.alsoGuests()) {
            throw new BadSetting(
                    "auth.also_guests admits guests beside JWTs, so it needs auth.jwt_secret, auth.jwt_public_key_file or auth.jwks_url; for guests alone, set auth.guests");
        }
        if (!auth.jwtIssuer().isEmpty() || !auth.jwtAudience().isEmpty()) {
            throw new BadSetting(
                    "auth.jwt_issuer and auth.jwt_audience need auth.jwt_secret, auth.jwt_public_key_file or auth.jwks_url");
        }
        return new GuestTokens();
    }

    boolean usesJwt();

    /** Whether {@link #verify} takes the token for a guest's. */
    default boolean isGuest(String token) {
        return false;
    }

    /** Whether the token is a test's, whose identity is final. */
    default boolean skipsLoginHook(String token) {
        return false;
    }

    /**
     * Completes, never exceptionally, once {@link #verify} can judge the token: at once, unless keys must be fetched
     * first. Never blocks.
     */
    default CompletableFuture<?> keysFor(String token) {
        return KeyCache.READY;
    }

    /**
     * Never blocks. Throws a {@link Failure} whose reason quotes nothing of the token: Unauthenticated, or Unavailable
     * if the token's key is unknown and the keys can't be fetched.
     */
    Identity verify(String token);

    /** Takes everyone as a guest, and needs no key. */
    static Authenticator guests() {
        return new GuestTokens();
    }
}
