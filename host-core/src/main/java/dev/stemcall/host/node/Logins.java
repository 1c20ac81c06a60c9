package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.login.Identity;
import dev.stemcall.host.routing.Routes;
import dev.stemcall.host.session.LoginHandler;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out who a new session is, from its token and the {@code login} hook. Belongs to the node's thread. */
final class Logins implements LoginHandler {
    private static final int MAX_ACCOUNT_CHARS = 256;
    private static final int MAX_ROLES = 64;

    /** For each socket, one player who uses it, one who waits to resume, and one whose scripts are still running. */
    private static final int PLAYERS_PER_CONNECTION = 3;

    private final Authenticator authenticator;
    private final ScriptThread thread;
    private final Routes routes;
    private final LiveScripts scripts;
    private final Seats seats;
    private final long maxPlayers;
    private int loginHooks;
    private boolean closed;

    Logins(
            Settings settings,
            Authenticator authenticator,
            ScriptThread thread,
            Routes routes,
            LiveScripts scripts,
            Seats seats) {
        this.authenticator = authenticator;
        this.thread = thread;
        this.routes = routes;
        this.scripts = scripts;
        this.seats = seats;
        this.maxPlayers = (long) PLAYERS_PER_CONNECTION
                * Math.ceilDiv(
                        settings.limits().maxConnections(), settings.cluster().nodes());
    }

    @Override
    public void arrive(Session session, String token) {
        var _ = authenticator
                .keysFor(token)
                .thenRun(() -> thread.submit(() -> routes.whenOpen(() -> {
                    try {
                        logIn(session, token);
                    } catch (Failure refused) {
                        session.end(refused.code(), refused.reason());
                    }
                })));
    }

    @Override
    public boolean canRecheck(String token) {
        return authenticator.keysFor(token).isDone();
    }

    private void logIn(Session session, String token) {
        if (closed) {
            throw new Failure(Code.SHUTDOWN, Shutdown.REASON);
        } else if (seats.size() + loginHooks >= maxPlayers) {
            // Hooks and calls outlive their socket, so a client that keeps coming and going could pile them up.
            throw new Failure(
                    Code.UNAVAILABLE,
                    "too many players are still arriving or leaving for limits.max_connections; try again later");
        }
        List<Binding> hook = scripts.bindings().of(Hook.LOGIN);
        if (hook.isEmpty() || authenticator.skipsLoginHook(token)) {
            Identity identity = authenticator.verify(token);
            seats.seat(new Login(
                    session,
                    identity.account(),
                    List.copyOf(identity.roles()),
                    identity.account(),
                    authenticator.usesJwt() || !token.isEmpty()));
            return;
        }
        Identity signed = authenticator.usesJwt() ? authenticator.verify(token) : null;
        @Nullable Object[] arguments = {Text.wellFormed(token), signed == null ? null : signed.claims()};
        loginHooks++;
        thread.startTrimmed(
                hook.getFirst(),
                arguments,
                HandlerCallback.hiding(
                        token,
                        answer -> {
                            Login login = loginOf(session, answer, signed == null ? "" : signed.account());
                            loginHooks--;
                            thread.defer(() -> seats.seat(login));
                        },
                        failure -> {
                            loginHooks--;
                            session.end(failure.code(), failure.reason());
                        }));
    }

    private static Login loginOf(Session session, @Nullable Object answer, String tokenAccount) {
        if (!(answer instanceof Map<?, ?> fields)
                || !Set.of("account", "roles").containsAll(new ArrayList<Object>(fields.keySet()))) {
            throw BadValue.expected("{account, roles}", answer);
        }
        Object roles = Objects.requireNonNullElse(fields.get("roles"), List.of());
        if (!(roles instanceof Collection<?> names) || names.size() > MAX_ROLES) {
            throw BadValue.expected("an array of at most " + MAX_ROLES + " strings", roles)
                    .under("roles");
        }
        return new Login(
                session,
                name(fields.get("account"), "account"),
                names.stream().map(role -> name(role, "roles")).toList(),
                tokenAccount,
                true);
    }

    private static String name(@Nullable Object value, String field) {
        if (!(value instanceof CharSequence text) || text.isEmpty() || text.length() > MAX_ACCOUNT_CHARS) {
            throw BadValue.expected("a string of 1 to " + MAX_ACCOUNT_CHARS + " characters", value)
                    .under(field);
        }
        return Text.sendable(text);
    }

    /** The secret proves who is resuming. A JWT is checked again because it can expire; the login hook is not run again. */
    @Override
    public void recheck(Session session, String token) {
        Login login = seats.loginOf(session.account());
        if (authenticator.usesJwt()
                && (login == null || !authenticator.verify(token).account().equals(login.tokenAccount()))) {
            throw new Failure(Code.UNAUTHENTICATED, "the token is for another account");
        }
    }

    void close() {
        closed = true;
    }
}
