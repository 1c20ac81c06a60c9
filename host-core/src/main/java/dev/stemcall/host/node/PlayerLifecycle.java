package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.HookChain;
import dev.stemcall.host.routing.CallQueue;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.Players;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One player's stay, from {@code connect} to the last of its entities, in the order that the manual gives. */
final class PlayerLifecycle implements CallQueue.Listener {
    /** What the players of one node share. */
    record Shared(
            Players players,
            LiveScripts scripts,
            DeclaredTimers timers,
            Departures departures,
            CallQueue.Shared calls) {}

    /**
     * Who has logged in.
     *
     * @param tokenAccount the subject of its JWT, which a login hook may have mapped to another account
     * @param mayRecur false for a guest without a token, whose account nobody else can have
     */
    record Login(Session session, String account, List<String> roles, String tokenAccount, boolean mayRecur) {
        void replace() {
            session.end(Code.REPLACED, "this account has logged in again");
        }
    }

    private enum State {
        CONNECTING,
        PLAYING,
        LEAVING
    }

    private final Shared shared;
    private final Session session;
    private final PlayerState player;
    private final CallQueue calls;
    private final Runnable onLeft;
    private State state = State.CONNECTING;
    private boolean connectFailed;

    /** Brings the player into the world. {@code onLeft} runs once it has left completely. */
    PlayerLifecycle(Shared shared, Login login, Runnable onLeft) {
        this.shared = shared;
        this.session = login.session();
        this.onLeft = onLeft;
        this.player = shared.players().admit(login.account(), login.roles(), session);
        this.calls = new CallQueue(shared.calls(), player, this);
    }

    void connect() {
        session.attach(calls);
        HookChain.run(
                shared.scripts().bindings().of(Hook.CONNECT),
                new Object[] {player},
                this::afterConnectHook,
                this::connected);
    }

    int queuedCalls() {
        return calls.waitingCalls();
    }

    /** A kick counts as a failed connect. A client that merely went away doesn't, so every hook still gets its disconnect. */
    private boolean afterConnectHook(@Nullable Failure failure) {
        if (failure != null) {
            session.end(failure.code(), failure.reason());
        }
        connectFailed = failure != null || session.wasKicked();
        return !connectFailed;
    }

    private void connected() {
        state = State.PLAYING;
        if (session.hasEnded()) {
            ended();
        } else {
            session.welcome(new Session.Identity(player.id(), player.account(), player.roles()));
            Objects.requireNonNull(player.replica().viewer()).start();
            shared.timers().start(player);
        }
    }

    /** Lets the calls that were received finish and be answered, and then closes. */
    void shutDown() {
        if (state == State.PLAYING) {
            calls.drain(() -> session.end(Code.SHUTDOWN, Shutdown.REASON));
        }
    }

    void dropWaitingCalls(String why) {
        calls.dropWaiting(why);
    }

    @Override
    public void linkChanged() {
        shared.players().linkChanged(player);
    }

    @Override
    public void ended() {
        if (state != State.PLAYING) {
            return;
        }
        state = State.LEAVING;
        shared.timers().stop(player);

        calls.drain(connectFailed ? this::depart : () -> shared.departures().add(this::disconnect));
    }

    private void disconnect() {
        boolean[] failed = {false};
        HookChain.run(
                shared.scripts().bindings().of(Hook.DISCONNECT),
                new Object[] {player, session.endCode().toString()},
                failure -> {
                    failed[0] |= failure != null;
                    return true;
                },
                () -> {
                    if (failed[0]) {
                        shared.departures().countFailure();
                    }
                    depart();
                });
    }

    private void depart() {
        shared.players().depart(player, onLeft);
    }
}
