package dev.stemcall.host.login;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who has logged in, before any {@code login} hook has run.
 *
 * @param claims a JWT's, as an {@code any} value; null for a guest
 */
public record Identity(
        String account, Set<String> roles, @Nullable Map<String, @Nullable Object> claims) {
    /** How a guest's account starts. */
    public static final String GUEST_PREFIX = "guest-";
}
