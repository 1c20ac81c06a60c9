package dev.stemcall.host.execution;

import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.backend.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One load of the scripts on one script thread. After a reload it lives on until its last awaiting handler and timer have
 * ended. It belongs to the loading thread until {@link #activate}, and to the script thread from then on.
 */
public final class ScriptVersion {
    private enum State {
        LOADING,
        LIVE,
        RETIRED,
        CLOSED
    }

    private final ScriptThread thread;
    private final Thread loader = Thread.currentThread();
    private final ScriptTimers timers;
    private final List<ScriptScope> scopes = new ArrayList<>();
    private final List<Runnable> staged = new ArrayList<>();
    private final Consumer<ScriptScope> onClose;
    private State state = State.LOADING;
    private int holds;

    /** {@code onClose} hears of each scope as it is closed: on the loading thread if the load fails. */
    public ScriptVersion(ScriptThread thread, Consumer<ScriptScope> onClose) {
        this.onClose = onClose;
        this.thread = thread;
        this.timers = new ScriptTimers(thread, this);
    }

    public ScriptThread thread() {
        return thread;
    }

    /** Adds one backend's scripts. */
    public ScriptScope open(Program program, BaseHost host) {
        ScriptScope scope = new ScriptScope(this, host, program);
        scopes.add(scope);
        return scope;
    }

    /** Whether the caller is these scripts' top-level code. */
    public boolean isLoading() {
        return state == State.LOADING && loader.equals(Thread.currentThread());
    }

    /** Keeps an effect of top-level code until the scripts go live, so that a load that fails changes nothing. */
    public void stage(Runnable effect) {
        staged.add(effect);
    }

    /** Lets the scripts run. */
    public void activate() {
        state = State.LIVE;
        staged.forEach(ScriptThread::guarded);
        staged.clear();
    }

    /** Newer scripts have taken over. */
    public void retire() {
        if (state == State.LIVE) {
            state = State.RETIRED;
            timers.endSetup();
            thread.defer(this::closeIfIdle);
        }
    }

    /** Ends the scripts now, with whatever they still wait for. */
    public void close() {
        if (state == State.CLOSED) {
            return;
        }
        boolean wasActive = state != State.LOADING;
        state = State.CLOSED;
        if (wasActive) {
            timers.endAll();
            thread.giveUp(binding -> scopes.contains(binding.scope()), "its scripts were closed");
        }
        for (ScriptScope scope : scopes) {
            onClose.accept(scope);
            scope.instance().close();
        }
        scopes.clear();
    }

    public boolean isClosed() {
        return state == State.CLOSED;
    }

    boolean isLive() {
        return state == State.LIVE;
    }

    ScriptTimers timers() {
        return timers;
    }

    void hold() {
        holds++;
    }

    void release() {
        if (--holds == 0 && state == State.RETIRED) {
            thread.defer(this::closeIfIdle);
        }
    }

    private void closeIfIdle() {
        if (holds == 0) {
            close();
        }
    }
}
