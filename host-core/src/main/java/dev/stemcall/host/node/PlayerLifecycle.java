package dev.stemcall.host.node;

import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.HookChain;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.Loader;
import dev.stemcall.host.routing.CallQueue;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One player's stay, from {@code connect} to the last of its entities, in the order that the manual gives. */
final class PlayerLifecycle implements CallQueue.Listener {
    /** What the players of one node share. */
    record Shared(
            World world,
            ScriptThread thread,
            LiveScripts scripts,
            DeclaredTimers timers,
            Departures departures,
            Loader loader,
            CallQueue.Shared calls) {}

    /** For the player's seat. */
    interface Listener {
        /** It has been welcomed. */
        void arrived();

        /** It has left the world. */
        void left();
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
    private final Listener listener;
    private State state = State.CONNECTING;
    private boolean connectFailed;

    PlayerLifecycle(Shared shared, PlayerState player, Listener listener) {
        this.shared = shared;
        this.session = player.session();
        this.listener = listener;
        this.player = player;
        this.calls = new CallQueue(shared.calls(), player, this);
    }

    /** If the player could not be loaded, it leaves again without any hook. */
    void connect(@Nullable Failure loadFailure) {
        session.attach(calls);
        if (!afterConnectHook(loadFailure)) {
            connected();
            return;
        }
        shared.world().players().claimSaved(player);
        HookChain.run(
                shared.scripts().bindings().of(Hook.CONNECT),
                new Object[] {player, Loader.isNew(player)},
                this::afterConnectHook,
                () -> {
                    if (!player.wasKicked()) {
                        shared.loader().markCreated(player);
                    }
                },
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
            listener.arrived();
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
        shared.world().players().linkChanged(player);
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
        shared.world().players().depart(player, listener::left);
    }
}
