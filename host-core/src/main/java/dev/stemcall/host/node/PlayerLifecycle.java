package dev.stemcall.host.node;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.cluster.Message;
import dev.stemcall.host.execution.HookChain;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.persistence.ObjectLoader;
import dev.stemcall.host.routing.CallQueue;
import dev.stemcall.host.session.Session;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One player's stay on this node, from {@code connect} or its arrival from another node, to the last of its entities or its move
 * to another. Belongs to the node's thread.
 */
final class PlayerLifecycle implements CallQueue.Listener {
    /** What the players of one node share. */
    record Shared(
            World world,
            ScriptThread thread,
            LiveScripts scripts,
            DeclaredTimers timers,
            Departures departures,
            ObjectLoader loader,
            CallQueue.Shared calls,
            Mover mover) {}

    /** Takes the next step towards a player's {@link #destination}. Nothing of the player is running. */
    interface Mover {
        void proceed(PlayerLifecycle lifecycle);
    }

    /** For the player's seat. */
    interface Listener {
        /** It has been welcomed, or has come from another node. */
        void arrived();

        /** What its account waits for may be over: a move, or the last calls of a client that has gone. */
        void freed();

        /** Whether work for its account is running, other than its own calls. */
        boolean hasRunningTask();

        /** It has left the world. */
        void left();
    }

    private enum State {
        /** {@code connect} or {@code rejoin} is running. */
        CONNECTING,
        PLAYING,
        /** Its session has ended, and it waits for a new one. */
        AWAY,
        /** It is between two nodes. */
        FROZEN,
        LEAVING
    }

    /** The Primary area that it has entered, and the one that it is on its way to. */
    @Nullable
    AreaHandle primary;

    @Nullable
    AreaHandle destination;

    /** Its node is stopping, and it goes where its area will. */
    boolean evacuating;

    boolean readyToEvacuate;

    private final Shared shared;
    private final PlayerState player;
    private final Listener listener;
    private CallQueue calls;
    private State state = State.CONNECTING;
    private boolean connectFailed;

    /** Whether it has to leave when its session ends, whatever its areas say. */
    private boolean mustLeave;

    private boolean wantsToProceed;

    /** On the scripts' clock, since when it has had no client; -1 while it has one. */
    private long absentSinceNanos = -1;

    private Cancellable absence = () -> {};

    PlayerLifecycle(Shared shared, PlayerState player, Listener listener) {
        this.shared = shared;
        this.listener = listener;
        this.player = player;
        this.calls = newQueue();
    }

    private CallQueue newQueue() {
        CallQueue queue = new CallQueue(shared.calls(), player, this);
        player.session().attach(queue);
        return queue;
    }

    PlayerState player() {
        return player;
    }

    boolean isLeaving() {
        return state == State.LEAVING;
    }

    /** Whether it has a seat in a Primary area, which it follows when this node stops. */
    boolean isInMatch() {
        return Stream.of(destination, primary).anyMatch(area -> area != null && player.isSeatedIn(area));
    }

    AreaHandle match() {
        return Objects.requireNonNull(destination != null ? destination : primary);
    }

    /** Whether it is moving, or about to. Its account then has to wait. */
    boolean isInTransit() {
        return state == State.FROZEN;
    }

    /** If the player could not be loaded, it leaves again without any hook. */
    void connect(@Nullable Failure loadFailure) {
        if (!afterConnectHook(loadFailure)) {
            connected();
            return;
        }
        shared.world().players().claimSaved(player);
        HookChain.run(
                shared.scripts().bindings().of(Hook.CONNECT),
                new Object[] {player, ObjectLoader.isNew(player)},
                this::afterConnectHook,
                () -> {
                    if (!player.wasKicked()) {
                        shared.loader().markCreated(player);
                    }
                },
                this::connected);
    }

    /** A kick counts as a failed connect. A client that merely went away doesn't, so every hook still gets its disconnect. */
    private boolean afterConnectHook(@Nullable Failure failure) {
        connectFailed = !afterHook(failure);
        return !connectFailed;
    }

    private boolean afterHook(@Nullable Failure failure) {
        if (failure != null) {
            player.session().end(failure.code(), failure.reason());
        }
        return failure == null && !player.session().wasKicked();
    }

    private void connected() {
        Session session = player.session();
        state = State.PLAYING;
        if (session.hasEnded()) {
            ended();
        } else {
            absentSinceNanos = -1;
            session.welcome(new Session.Identity(player.id(), player.account(), player.roles()));
            Objects.requireNonNull(player.replica().viewer()).start();
        }
        if (state != State.LEAVING) {
            shared.timers().start(player);
            listener.arrived();
            proceedIfQuiet();
        }
    }

    @Override
    public void linkChanged() {
        absentSinceNanos = player.online() ? -1 : now();
        shared.world().players().linkChanged(player);
    }

    private long now() {
        return shared.thread().gameTime().nanos();
    }

    /** The longest {@code Rejoin} of the areas that it has a seat in; 0 if it can't wait for a new login. */
    long rejoinMillis() {
        return mustLeave || connectFailed || player.wasKicked() || state == State.LEAVING
                ? 0
                : player.memberOf().stream()
                        .filter(player::isSeatedIn)
                        .mapToLong(area -> area.declaration().rejoinMillis())
                        .max()
                        .orElse(0);
    }

    @Override
    public void ended() {
        if (state != State.PLAYING || !player.session().hasEnded()) {
            return;
        } else if (rejoinMillis() == 0 || player.session().wasKicked()) {
            leave();
            return;
        }
        state = State.AWAY;
        absentSinceNanos = absentSinceNanos < 0 ? now() : absentSinceNanos;
        shared.world().players().linkChanged(player);
        player.onLoosened(() -> shared.thread().defer(this::reviewAbsence));
        reviewAbsence();
        calls.drain(listener::freed);
    }

    private void reviewAbsence() {
        absence.cancel();
        long leftMillis = rejoinMillis() - TimeUnit.NANOSECONDS.toMillis(now() - absentSinceNanos);
        if (state == State.AWAY && leftMillis <= 0) {
            leave();
        } else if (state == State.AWAY) {
            absence = shared.thread().gameTime().after(leftMillis, this::reviewAbsence);
        }
    }

    boolean awaitsLogin() {
        return state == State.AWAY && calls.isIdle() && destination == null;
    }

    /** A new session takes the player over. */
    void rejoin(Login login) {
        absence.cancel();
        state = State.CONNECTING;
        shared.world().players().rejoin(player, login.session(), login.roles());
        calls = newQueue();
        HookChain.run(
                shared.scripts().bindings().of(Hook.REJOIN), new Object[] {player}, this::afterHook, this::connected);
    }

    /** It leaves as soon as it has no session. */
    void dismiss() {
        mustLeave = true;
        reviewAbsence();
    }

    /** Lets the calls that were received finish and be answered, and then closes. */
    void shutDown() {
        if (state == State.PLAYING && !mustLeave) {
            evacuating = false;
            destination = null;
            resume();
            Session session = player.session();
            calls.drain(() -> session.end(Code.SHUTDOWN, Shutdown.REASON));
        }
        if (state != State.FROZEN && state != State.CONNECTING) {
            dismiss();
        }
    }

    void dropWaitingCalls(String why) {
        if (state != State.FROZEN && !evacuating) {
            calls.dropWaiting(why);
        }
    }

    void leave() {
        state = State.LEAVING;
        absence.cancel();
        shared.world().players().beginLeaving(player);
        shared.timers().stop(player);
        calls.resume();
        calls.drain(connectFailed ? this::depart : () -> shared.departures().add(this::disconnect));
    }

    private void disconnect() {
        boolean[] failed = {false};
        Code code = player.wasKicked() ? Code.REFUSED : player.session().endCode();
        HookChain.run(
                shared.scripts().bindings().of(Hook.DISCONNECT),
                new Object[] {player, code.toString()},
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

    /** Holds its calls back, and proceeds to its destination once nothing of it is running. */
    void pause() {
        if (state != State.LEAVING) {
            calls.pause();
            proceedSoon();
        }
    }

    /** It has a seat elsewhere now, and goes there by itself. */
    void stopEvacuating() {
        evacuating = false;
        readyToEvacuate = false;
        proceedSoon();
    }

    void proceedSoon() {
        wantsToProceed = true;
        shared.thread().defer(this::proceedIfQuiet);
    }

    @Override
    public void proceedIfQuiet() {
        if (wantsToProceed
                && (state == State.PLAYING || state == State.AWAY)
                && !calls.isRunning()
                && !listener.hasRunningTask()) {
            wantsToProceed = false;
            shared.mover().proceed(this);
        }
    }

    void resume() {
        calls.resume();
        if (state == State.AWAY) {
            calls.drain(listener::freed);
        } else {
            shared.thread().defer(listener::freed);
        }
    }

    /** It is about to leave for another node. */
    void freeze() {
        state = State.FROZEN;
        calls.confirmInputs();
        absence.cancel();
        shared.timers().stop(player);
    }

    Message.Progress export() {
        return new Message.Progress(
                primary == null ? 0 : primary.id(),
                destination == null ? 0 : destination.id(),
                absentSinceNanos < 0 ? -1 : now() - absentSinceNanos,
                calls.export());
    }

    /** It has come from another node. It stays frozen until its link has come too. */
    void restore(Message.Progress progress) {
        state = State.FROZEN;
        Directory directory = shared.world().directory();
        primary = directory.find(progress.primary(), AreaHandle.class).orElse(null);
        destination = directory.find(progress.destination(), AreaHandle.class).orElse(null);
        // A young node's clock may not reach back that far.
        absentSinceNanos = progress.absentNanos() < 0 ? -1 : Math.max(0, now() - progress.absentNanos());
        calls.pause();
        Objects.requireNonNull(player.replica().viewer()).start();
        calls.restore(progress.calls());
    }

    void thaw() {
        state = State.PLAYING;
        shared.timers().start(player);
        ended();
        listener.arrived();
        proceedSoon();
    }
}
