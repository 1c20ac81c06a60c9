package dev.stemcall.host.execution;

import java.util.ArrayList;
import java.util.List;

/**
 * The state of one version of the scripts, and the count of what still needs it. It belongs to the loading thread until
 * {@link #activate}, and to the script thread from then on.
 */
public final class VersionLifetime {
    enum State {
        LOADING,
        LIVE,
        RETIRED,
        CLOSED
    }

    private final Thread loader = Thread.currentThread();
    private final List<Runnable> staged = new ArrayList<>();
    private final Runnable onUnused;
    private State state = State.LOADING;
    private int holds;

    /** {@code onUnused} runs when the last hold on a retired version is released. */
    VersionLifetime(Runnable onUnused) {
        this.onUnused = onUnused;
    }

    State state() {
        return state;
    }

    /** Whether the caller is the scripts' top-level code. */
    boolean isLoading() {
        return state == State.LOADING && loader.equals(Thread.currentThread());
    }

    void stage(Runnable effect) {
        staged.add(effect);
    }

    void activate() {
        state = State.LIVE;
        staged.forEach(TaskQueue::guarded);
        staged.clear();
    }

    void retire() {
        state = State.RETIRED;
    }

    void close() {
        state = State.CLOSED;
    }

    void hold() {
        holds++;
    }

    void release() {
        if (--holds == 0 && state == State.RETIRED) {
            onUnused.run();
        }
    }

    boolean isHeld() {
        return holds > 0;
    }
}
