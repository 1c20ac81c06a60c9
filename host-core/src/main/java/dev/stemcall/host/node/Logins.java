package dev.stemcall.host.node;

import dev.stemcall.host.accounts.LoginLookup;
import dev.stemcall.host.accounts.TokenCheck;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.session.LoginHandler;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.function.Consumer;

/** Works out who a new session is, from its token and the {@code login} hook. Belongs to the node's thread. */
final class Logins implements LoginHandler {

    /** For each socket, one player who uses it, one who waits to resume, and one whose scripts are still running. */
    private static final int PLAYERS_PER_CONNECTION = 3;

    private final Authenticator authenticator;
    private final TokenCheck tokens;
    private final LoginLookup admission;
    private final Seats seats;
    private final long maxPlayers;
    private int unseated;
    private boolean closed;

    Logins(Settings settings, Authenticator authenticator, TokenCheck tokens, LoginLookup admission, Seats seats) {
        this.authenticator = authenticator;
        this.tokens = tokens;
        this.admission = admission;
        this.seats = seats;
        this.maxPlayers = (long) PLAYERS_PER_CONNECTION
                * Math.ceilDiv(
                        settings.limits().maxConnections(), settings.cluster().nodes());
    }

    @Override
    public void arrive(Session session, String token) {
        tokens.whenReady(token, () -> {
            try {
                logIn(session, token);
            } catch (Failure refused) {
                session.end(refused.code(), refused.reason());
            }
        });
    }

    @Override
    public boolean canRecheck(String token) {
        return authenticator.keysFor(token).isDone();
    }

    private void logIn(Session session, String token) {
        if (closed) {
            throw new Failure(Code.SHUTDOWN, Shutdown.REASON);
        } else if (seats.size() + unseated >= maxPlayers) {
            // Hooks and calls outlive their socket, so a client that keeps coming and going could pile them up.
            throw new Failure(
                    Code.UNAVAILABLE,
                    "too many players are still logging in or out (limits.max_connections); try again later");
        }
        unseated++;
        Consumer<Failure> refuse = failure -> {
            unseated--;
            session.end(failure.code(), failure.reason());
        };
        tokens.check(
                token,
                who -> {
                    // A guest without a token can come back only through a link.
                    boolean mayRecur = !who.guest() || !token.isEmpty() || authenticator.usesJwt();
                    Consumer<String> seat = account -> {
                        unseated--;
                        if (closed) {
                            session.end(Code.SHUTDOWN, Shutdown.REASON);
                        } else {
                            seats.seat(new Login(session, account, who.roles(), who.subject(), mayRecur));
                        }
                    };
                    if (mayRecur) {
                        admission.admit(who, seat, refuse);
                    } else {
                        seat.accept(who.identity());
                    }
                },
                refuse);
    }

    /** The secret proves who is resuming. A JWT is checked again because it can expire; the login hook is not run again. */
    @Override
    public void recheck(Session session, String token) {
        Login login = seats.loginOf(session.account());
        if (authenticator.usesJwt()
                && (login == null
                        || (!login.tokenAccount().isEmpty()
                                && !authenticator.verify(token).account().equals(login.tokenAccount())))) {
            throw new Failure(Code.UNAUTHENTICATED, "the token is for another account");
        }
    }

    void close() {
        closed = true;
    }
}
