package dev.stemcall.host.login;

import dev.stemcall.host.net.Port;
import dev.stemcall.host.settings.Settings;
import java.util.Optional;

/** The rule that a host which strangers can reach admits guests only if its operator has said so. */
public final class GuestPolicy {
    private GuestPolicy() {}

    /** Why the host must not serve with these settings, or nothing if it may. */
    public static Optional<String> objection(Settings settings, Authenticator authenticator, boolean hasLoginHook) {
        if (authenticator.usesJwt() || hasLoginHook || settings.auth().guests()) {
            return Optional.empty();
        }
        Settings.Listen listen = settings.listen();
        if (listen.proxies().isEmpty() && Port.resolve("listen", listen.host()).isLoopbackAddress()) {
            return Optional.empty();
        }
        return Optional.of("anyone who can reach " + (listen.proxies().isEmpty() ? listen.host() : "the proxy")
                + " could play as a guest; set a JWT key, add a login hook, or allow that with auth.guests = true");
    }
}
