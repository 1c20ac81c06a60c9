package dev.stemcall.host.login;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.concurrent.CompletableFuture;

/** Guests beside JWTs. A token with a dot is taken for a JWT, so one that fails never becomes a guest's. */
record TokensAndGuests(JsonWebTokens signed, GuestTokens guests) implements Authenticator {
    @Override
    public boolean usesJwt() {
        return true;
    }

    @Override
    public boolean isGuest(String token) {
        return !token.contains(".");
    }

    @Override
    public CompletableFuture<?> keysFor(String token) {
        return isGuest(token) ? KeyCache.READY : signed.keysFor(token);
    }

    @Override
    public Identity verify(String token) {
        if (isGuest(token)) {
            return guests.verify(token);
        }
        Identity identity = signed.verify(token);
        if (identity.account().startsWith(Identity.GUEST_PREFIX)) {
            throw new Failure(
                    Code.UNAUTHENTICATED,
                    "the token's sub starts with " + Identity.GUEST_PREFIX + ", which is reserved for guest accounts");
        }
        return identity;
    }
}
