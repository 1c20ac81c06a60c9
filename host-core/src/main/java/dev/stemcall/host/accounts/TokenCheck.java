package dev.stemcall.host.accounts;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.login.Identity;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a token's account, with the configured login and the {@code login} hook. Belongs to the node's thread. */
public final class TokenCheck {
    private static final int MAX_ACCOUNT_CHARS = 256;
    private static final int MAX_ROLES = 64;

    private final Authenticator authenticator;
    private final ScriptThread thread;
    private final Routes routes;
    private final Supplier<Bindings> scripts;

    public TokenCheck(Authenticator authenticator, ScriptThread thread, Routes routes, Supplier<Bindings> scripts) {
        this.authenticator = authenticator;
        this.thread = thread;
        this.routes = routes;
        this.scripts = scripts;
    }

    /** Runs a task, between steps, once the token's key is here and the scripts take calls. */
    public void whenReady(String token, Runnable task) {
        var _ = authenticator.keysFor(token).thenRun(() -> thread.submit(() -> routes.whenOpen(task)));
    }

    /** From a task of {@link #whenReady}. One of the callbacks runs, between steps. */
    public void check(String token, Consumer<Credentials> accepted, Consumer<Failure> refused) {
        List<Binding> hooks = scripts.get().of(Hook.LOGIN);
        boolean hooked = !hooks.isEmpty() && !authenticator.skipsLoginHook(token);
        Identity identity;
        try {
            identity = hooked && !authenticator.usesJwt() ? null : authenticator.verify(token);
        } catch (Failure invalid) {
            refused.accept(invalid);
            return;
        }
        boolean guest = identity != null && authenticator.isGuest(token);
        String subject = identity == null || guest ? "" : identity.account();
        Credentials own = identity == null
                ? null
                : new Credentials(identity.account(), List.copyOf(identity.roles()), subject, guest);
        if (!hooked) {
            accepted.accept(Objects.requireNonNull(own));
            return;
        }
        @Nullable Object[] arguments = {Text.wellFormed(token), identity == null ? null : identity.claims()};
        thread.startTrimmed(
                hooks.getFirst(),
                arguments,
                HandlerCallback.hiding(
                        token,
                        answer -> {
                            Credentials given = guest && answer == null
                                    ? Objects.requireNonNull(own)
                                    : credentialsOf(answer, subject, guest);
                            thread.defer(() -> accepted.accept(given));
                        },
                        refused));
    }

    private static Credentials credentialsOf(@Nullable Object answer, String subject, boolean guest) {
        if (!(answer instanceof Map<?, ?> fields)
                || !Set.of("account", "roles").containsAll(new ArrayList<Object>(fields.keySet()))) {
            throw BadValue.expected("{account, roles}", answer);
        }
        Object roles = Objects.requireNonNullElse(fields.get("roles"), List.of());
        if (!(roles instanceof Collection<?> names) || names.size() > MAX_ROLES) {
            throw BadValue.expected("an array of at most " + MAX_ROLES + " strings", roles)
                    .under("roles");
        }
        return new Credentials(
                name(fields.get("account"), "account"),
                names.stream().map(role -> name(role, "roles")).toList(),
                subject,
                guest);
    }

    private static String name(@Nullable Object value, String field) {
        if (!(value instanceof CharSequence text) || text.isEmpty() || text.length() > MAX_ACCOUNT_CHARS) {
            throw BadValue.expected("a string of 1 to " + MAX_ACCOUNT_CHARS + " characters", value)
                    .under(field);
        }
        return Text.sendable(text);
    }
}
