package dev.stemcall.host.login;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets a test log in as any account, whatever login is configured. Its tokens are random and exist only in this object, so no
 * setting can turn it on, and nobody outside the process can guess one. Any thread.
 */
public final class TestLogins {
    private final Map<String, Identity> identities = new ConcurrentHashMap<>();

    /** A token that logs in as this account, with these roles. */
    public String tokenFor(String account, List<String> roles) {
        String token = UUID.randomUUID().toString();
        identities.put(token, new Identity(account, Set.copyOf(roles), null));
        return token;
    }

    /** Accepts these tokens, and leaves the others to the configured login. */
    public Authenticator before(Authenticator configured) {
        return new Combined(identities, configured);
    }

    record Combined(Map<String, Identity> identities, Authenticator configured) implements Authenticator {
        @Override
        public boolean usesJwt() {
            return configured.usesJwt();
        }

        @Override
        public boolean isGuest(String token) {
            return !identities.containsKey(token) && configured.isGuest(token);
        }

        @Override
        public boolean skipsLoginHook(String token) {
            return identities.containsKey(token);
        }

        @Override
        public CompletableFuture<?> keysFor(String token) {
            return identities.containsKey(token) ? KeyCache.READY : configured.keysFor(token);
        }

        @Override
        public Identity verify(String token) {
            Identity identity = identities.get(token);
            return identity != null ? identity : configured.verify(token);
        }
    }
}
