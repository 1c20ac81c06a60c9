package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.HandlerCallback;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.login.Identity;
import dev.stemcall.host.net.Link;
import dev.stemcall.host.session.LoginHandler;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Logs sessions in, and gives each account to one player at a time. Belongs to the node's thread. */
final class Logins implements LoginHandler {
    private static final int MAX_ACCOUNT_CHARS = 256;
    private static final int MAX_ROLES = 64;

    /** For each socket, one player who uses it, one who waits to resume, and one whose scripts are still running. */
    private static final int VISITS_PER_CONNECTION = 3;

    /** An account's player, and the newer login that waits for it to have left. */
    private static final class Seat {
        PlayerLifecycle current;

        @Nullable
        PlayerLifecycle next;

        /** Other nodes that wait for the account. */
        final List<Runnable> evictors = new ArrayList<>(0);

        Seat(PlayerLifecycle current) {
            this.current = current;
        }
    }

    private final Node node;
    private final Map<String, Seat> seats = new LinkedHashMap<>();
    private int loginHooks;
    private boolean closed;

    Logins(Node node) {
        this.node = node;
    }

    @Override
    public void arrive(Session session, String token) {
        var _ = node.services
                .authenticator()
                .keysFor(token)
                .thenRun(() -> node.thread.submit(() -> node.routes.whenOpen(() -> {
                    try {
                        logIn(session, token);
                    } catch (Failure refused) {
                        session.end(refused.code(), refused.reason());
                    }
                })));
    }

    @Override
    public boolean canRecheck(String token) {
        return node.services.authenticator().keysFor(token).isDone();
    }

    private void logIn(Session session, String token) {
        if (closed) {
            throw new Failure(Code.SHUTDOWN, Shutdown.REASON);
        }
        requireRoom();
        Authenticator authenticator = node.services.authenticator();
        List<Binding> hook = node.bindings().of(Hook.LOGIN);
        if (hook.isEmpty()) {
            Identity identity = authenticator.verify(token);
            seat(new PlayerLifecycle(
                    node,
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
        node.thread.startTrimmed(
                hook.getFirst(),
                arguments,
                HandlerCallback.hiding(
                        token,
                        answer -> {
                            PlayerLifecycle visit = visitOf(session, answer, signed == null ? "" : signed.account());
                            loginHooks--;
                            node.thread.defer(() -> seat(visit));
                        },
                        failure -> {
                            loginHooks--;
                            session.end(failure.code(), failure.reason());
                        }));
    }

    /** Hooks and calls outlive their socket, so a client that keeps coming and going could pile them up. */
    private void requireRoom() {
        Settings settings = node.services.settings();
        long sockets = Math.ceilDiv(
                settings.limits().maxConnections(), settings.cluster().nodes());
        if (seats.size() + loginHooks >= VISITS_PER_CONNECTION * sockets) {
            throw new Failure(
                    Code.UNAVAILABLE,
                    "too many players are still arriving or leaving for limits.max_connections; try again later");
        }
    }

    private PlayerLifecycle visitOf(Session session, @Nullable Object answer, String tokenAccount) {
        if (!(answer instanceof Map<?, ?> fields)
                || !Set.of("account", "roles").containsAll(new ArrayList<Object>(fields.keySet()))) {
            throw BadValue.expected("{account, roles}", answer);
        }
        Object roles = Objects.requireNonNullElse(fields.get("roles"), List.of());
        if (!(roles instanceof Collection<?> names) || names.size() > MAX_ROLES) {
            throw BadValue.expected("an array of at most " + MAX_ROLES + " strings", roles)
                    .under("roles");
        }
        return new PlayerLifecycle(
                node,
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

    private void seat(PlayerLifecycle visit) {
        if (visit.session().hasEnded()) {
            return;
        }
        Seat seat = seats.get(visit.account());
        if (seat == null) {
            seats.put(visit.account(), new Seat(visit));
            visit.begin();
            return;
        }
        replace(seat, visit);
    }

    private static void replace(Seat seat, @Nullable PlayerLifecycle next) {
        seat.current.replace();
        if (seat.next != null) {
            seat.next.replace();
        }
        seat.next = next;
    }

    /** The account has logged in at another node. */
    void evict(String account, Runnable done) {
        Seat seat = seats.get(account);
        if (seat == null) {
            release(account, true, done);
        } else {
            seat.evictors.add(done);
            replace(seat, null);
        }
    }

    private void release(String account, boolean claimed, Runnable done) {
        if (node.membership != null && claimed) {
            node.membership.accounts().release(account, done);
        } else {
            done.run();
        }
    }

    /** The visit's player has left completely, or never came. */
    void vacated(PlayerLifecycle visit) {
        Seat seat = Objects.requireNonNull(seats.get(visit.account()));
        if (seat.next == null) {
            seats.remove(visit.account());
            release(visit.account(), visit.mayRecur(), () -> seat.evictors.forEach(Runnable::run));
        } else {
            seat.current = seat.next;
            seat.next = null;
            seat.current.begin();
        }
    }

    /** The secret proves who is resuming. A JWT is checked again because it can expire; the login hook is not run again. */
    @Override
    public void recheck(Session session, String token) {
        Authenticator authenticator = node.services.authenticator();
        Seat seat = seats.get(session.account());
        if (authenticator.usesJwt()
                && (seat == null || !authenticator.verify(token).account().equals(seat.current.tokenAccount()))) {
            throw new Failure(Code.UNAUTHENTICATED, "the token is for another account");
        }
    }

    @Override
    public long node() {
        return node.messenger.self();
    }

    @Override
    public Link.@Nullable Receiver tunnelTo(long home, Link link) {
        return node.membership == null || closed
                ? null
                : node.membership.tunnels().dial(home, link);
    }

    Stream<PlayerLifecycle> visits() {
        return seats.values().stream().map(seat -> seat.current);
    }

    void close() {
        closed = true;
    }
}
