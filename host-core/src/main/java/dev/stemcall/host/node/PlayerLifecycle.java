package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.HookChain;
import dev.stemcall.host.routing.CallQueue;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One player's stay, from {@code connect} to the last of its entities, in the order that docs/scripting.md gives. */
final class PlayerLifecycle {
    private enum State {
        CONNECTING,
        PLAYING,
        LEAVING
    }

    private final Node node;
    private final Session session;
    private final String account;
    private final List<String> roles;
    private final String tokenAccount;
    private final boolean mayRecur;
    private State state = State.CONNECTING;
    private @Nullable PlayerState player;
    private @Nullable CallQueue calls;
    private boolean connectFailed;

    /** {@code tokenAccount} is the subject of its JWT, which a login hook may have mapped to another account. */
    PlayerLifecycle(
            Node node, Session session, String account, List<String> roles, String tokenAccount, boolean mayRecur) {
        this.mayRecur = mayRecur;
        this.node = node;
        this.session = session;
        this.account = account;
        this.roles = roles;
        this.tokenAccount = tokenAccount;
    }

    Session session() {
        return session;
    }

    String account() {
        return account;
    }

    String tokenAccount() {
        return tokenAccount;
    }

    int queuedCalls() {
        return calls == null ? 0 : calls.waitingCalls();
    }

    /** False for a guest without a token, whose account nobody else can have. */
    boolean mayRecur() {
        return mayRecur;
    }

    void begin() {
        if (node.membership != null && mayRecur) {
            node.membership.accounts().claim(account, session, this::connect);
        } else {
            connect();
        }
    }

    private void connect() {
        node.routes.whenOpen(() -> {
            if (session.hasEnded()) {
                node.arrivals.vacated(this);
                return;
            }
            player = node.world.admit(account, roles, session);
            calls = new CallQueue(node.router(), player, _ -> leave());
            session.attach(calls);
            HookChain.run(
                    node.bindings().of(Hook.CONNECT), new Object[] {player}, this::afterConnectHook, this::connected);
        });
    }

    /** A kick counts as a failed connect. A client that merely went away doesn't, so every hook still gets its disconnect. */
    private boolean afterConnectHook(@Nullable Failure failure) {
        if (failure != null) {
            session.end(failure.code(), failure.reason());
        }
        connectFailed = failure != null || wasKicked();
        return !connectFailed;
    }

    private boolean wasKicked() {
        return session.hasEnded() && session.endCode() == Code.REFUSED;
    }

    private void connected() {
        state = State.PLAYING;
        if (session.hasEnded()) {
            leave();
        } else {
            player().welcome();
            node.timers.start(player());
        }
    }

    void replace() {
        session.end(Code.REPLACED, "this account has logged in again");
    }

    /** Lets the calls that were received finish and be answered, and then closes. */
    void shutDown() {
        if (state == State.PLAYING) {
            calls().drain(() -> session.end(Code.SHUTDOWN, Shutdown.REASON));
        }
    }

    void dropWaitingCalls(String why) {
        if (calls != null) {
            calls.dropWaiting(why);
        }
    }

    private void leave() {
        if (state != State.PLAYING) {
            return;
        }
        state = State.LEAVING;
        node.timers.stop(player());
        if (wasKicked()) {
            dropWaitingCalls("the player was kicked");
        }
        Runnable depart = () -> player().depart(() -> node.arrivals.vacated(this));
        calls().drain(
                        connectFailed
                                ? depart
                                : () -> node.bindings()
                                        .fire(
                                                Hook.DISCONNECT,
                                                depart,
                                                player(),
                                                session.endCode().toString()));
    }

    private PlayerState player() {
        return Objects.requireNonNull(player);
    }

    private CallQueue calls() {
        return Objects.requireNonNull(calls);
    }
}
