package dev.stemcall.host.login;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.PlainObject;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Signed tokens from the game's login service or an identity provider. */
record JsonWebTokens(Settings.Auth auth, KeyCache keys, InstantSource clock) implements Authenticator {
    /** A token is used moments after it is made, by an issuer whose clock may be ahead. */
    private static final Duration ISSUER_AHEAD = Duration.ofMinutes(1);

    @Override
    public boolean usesJwt() {
        return true;
    }

    @Override
    public CompletableFuture<?> keysFor(String token) {
        try {
            return keys.readyFor(parse(token));
        } catch (Failure malformed) {
            return KeyCache.READY;
        }
    }

    @Override
    public Identity verify(String token) {
        try {
            SignedJWT jwt = signed(token);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            checkTimes(claims);
            checkParties(claims);
            String account = claims.getSubject();
            if (account == null || account.isEmpty()) {
                throw refused("has no sub claim to name the account");
            }
            return new Identity(account, roles(claims), asAny(jwt.getPayload().toBytes()));
        } catch (ParseException e) {
            throw refused("has a claim of the wrong type");
        }
    }

    private static SignedJWT parse(String token) {
        if (token.isEmpty()) {
            throw refused("is missing, and this host needs a JWT");
        }
        try {
            return SignedJWT.parse(token);
        } catch (ParseException | RuntimeException e) {
            // Their messages quote the token's header.
            throw refused("is not a signed JWT");
        }
    }

    private SignedJWT signed(String token) {
        SignedJWT jwt = parse(token);
        List<SigningKey> known = keys.keys();
        if (known.stream().anyMatch(key -> key.signed(jwt))) {
            return jwt;
        } else if (keys.mayLack(jwt)) {
            throw new Failure(Code.UNAVAILABLE, "the keys that verify tokens can't be loaded; try again later");
        }
        throw refused(
                known.stream().anyMatch(key -> key.fits(jwt.getHeader()))
                        ? "has a wrong signature"
                        : "names a key or a kind of key that this host does not have");
    }

    private void checkTimes(JWTClaimsSet claims) {
        if (claims.getExpirationTime() == null) {
            throw refused("has no exp claim, so it would never expire");
        }
        Instant now = clock.instant();
        Instant expiry = claims.getExpirationTime().toInstant();
        if (!now.isBefore(expiry)) {
            throw refused("has expired");
        }
        if (claims.getNotBeforeTime() != null
                && claims.getNotBeforeTime().toInstant().isAfter(now.plus(ISSUER_AHEAD))) {
            throw refused("is not valid yet");
        }
    }

    /** A token that names an audience is for that audience alone (RFC 7519, 4.1.3), even if this host has no name. */
    private void checkParties(JWTClaimsSet claims) {
        if (!auth.jwtIssuer().isEmpty() && !auth.jwtIssuer().equals(claims.getIssuer())) {
            throw refused("is not from auth.jwt_issuer");
        }
        List<String> audience = claims.getAudience();
        if (auth.jwtAudience().isEmpty() ? !audience.isEmpty() : !audience.contains(auth.jwtAudience())) {
            throw refused("has an audience that differs from auth.jwt_audience");
        }
    }

    private Set<String> roles(JWTClaimsSet claims) {
        Object claim = find(claims.getClaims(), auth.rolesClaim());
        List<?> roles = claim instanceof List<?> list ? list : Collections.singletonList(claim);
        if (!roles.stream().allMatch(role -> role == null || role instanceof String)) {
            throw refused("has a claim of the wrong type: auth.roles_claim must lead to a text or a list of texts");
        }
        return roles.stream().filter(Objects::nonNull).map(String.class::cast).collect(Collectors.toUnmodifiableSet());
    }

    /** A name may itself have dots, as Auth0's URLs do, so each dot is tried as the step into an object. */
    private static @Nullable Object find(Map<?, ?> object, String path) {
        Object found = object.get(path);
        for (int dot = path.indexOf('.'); found == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
            if (object.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
                found = find(inner, path.substring(dot + 1));
            }
        }
        return found;
    }

    private static PlainObject asAny(byte[] json) {
        try {
            return (PlainObject) Objects.requireNonNull(AnyJson.FORMAT.read(json, 0, json.length));
        } catch (Failure e) {
            throw refused("has claims that can't be passed to scripts");
        }
    }

    private static Failure refused(String why) {
        return new Failure(Code.UNAUTHENTICATED, "the token " + why);
    }
}
