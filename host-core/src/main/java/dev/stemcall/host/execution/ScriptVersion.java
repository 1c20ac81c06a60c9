package dev.stemcall.host.execution;

import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.backend.Program;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.VersionLifetime.State;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One load of the scripts on one script thread. After a reload it lives on until its last awaiting handler and timer have
 * ended. It belongs to the loading thread until {@link #activate}, and to the script thread from then on.
 */
public final class ScriptVersion {
    private final ScriptThread thread;
    private final VersionLifetime lifetime = new VersionLifetime(this::closeSoonIfUnused);
    private final ScriptTimers timers;
    private final List<BackendScope> scopes = new ArrayList<>();
    private final Consumer<BackendScope> onClose;

    /** {@code onClose} is called for each scope as it is closed: on the loading thread if the load fails. */
    public ScriptVersion(ScriptThread thread, Consumer<BackendScope> onClose) {
        this.onClose = onClose;
        this.thread = thread;
        this.timers = new ScriptTimers(thread.steps(), thread.journal(), thread.gameTime(), lifetime);
    }

    public ScriptThread thread() {
        return thread;
    }

    /** Adds one backend's scripts. */
    public ScriptScope open(Program program, BaseHost host) {
        BackendScope scope = new BackendScope(thread, lifetime, timers, host, program);
        scopes.add(scope);
        return scope;
    }

    /** Whether the caller is these scripts' top-level code. */
    public boolean isLoading() {
        return lifetime.isLoading();
    }

    /** Keeps an effect of top-level code until the scripts go live, so that a load that fails changes nothing. */
    public void stage(Runnable effect) {
        lifetime.stage(effect);
    }

    /** Lets the scripts run. */
    public void activate() {
        lifetime.activate();
    }

    /** Newer scripts have taken over. */
    public void retire() {
        if (lifetime.state() == State.LIVE) {
            lifetime.retire();
            timers.endSetup();
            thread.defer(this::closeOrReport);
        }
    }

    private void closeOrReport() {
        if (!lifetime.isHeld()) {
            close();
        } else if (!isClosed() && holders().findAny().isPresent()) {
            thread.oldVersions().add(lifetime, this::holders);
        }
    }

    /** A script test runs in a retired version, which no reload has replaced. */
    private Stream<String> holders() {
        return Stream.concat(
                timers.describe(),
                thread.steps().awaiting().stream()
                        .map(run -> run.binding)
                        .filter(binding -> owns(binding) && binding.signature().section() != Section.TESTS)
                        .map(binding -> "an await in " + binding.place()));
    }

    private boolean owns(Binding binding) {
        return binding.scope().lifetime().equals(lifetime);
    }

    /** Gives up the handlers that are awaiting, and ends the scripts. */
    public void close() {
        State before = lifetime.state();
        if (before == State.CLOSED) {
            return;
        } else if (before != State.LOADING) {
            thread.giveUp(this::owns, "its scripts were closed");
            timers.endAll();
            thread.oldVersions().remove(lifetime);
        }
        lifetime.close();
        for (BackendScope scope : scopes) {
            onClose.accept(scope);
            scope.instance().close();
        }
        scopes.clear();
    }

    public boolean isClosed() {
        return lifetime.state() == State.CLOSED;
    }

    private void closeSoonIfUnused() {
        thread.defer(() -> {
            if (!lifetime.isHeld()) {
                close();
            }
        });
    }
}
