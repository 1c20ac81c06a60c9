package dev.stemcall.host.execution;

import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Program;
import dev.stemcall.host.backend.Run;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.ScriptInstance;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** One backend's part of a {@link ScriptVersion}. */
public final class ScriptScope implements ScriptContext {

    private final ScriptVersion version;
    private final BaseHost host;
    private final ScriptInstance instance;

    ScriptScope(ScriptVersion version, BaseHost host, Program program) {
        this.version = version;
        this.host = host;
        this.instance = program.instantiate(this);
    }

    public ScriptVersion version() {
        return version;
    }

    public ScriptInstance instance() {
        return instance;
    }

    @Override
    public BaseHost host() {
        return host;
    }

    @Override
    public @Nullable Run currentRun() {
        return version.thread().currentRun();
    }

    @Override
    public Cancellable after(long millis, Handler handler) {
        return version.timers().begin(this, handler, millis, false);
    }

    @Override
    public Cancellable every(long millis, Handler handler) {
        return version.timers().begin(this, handler, millis, true);
    }

    @Override
    public <T extends @Nullable Object> void whenDone(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
        version.thread().whenDone(future, resume);
    }

    @Override
    public void report(ScriptError error) {
        ScriptThread thread = version.thread();
        if (!thread.loop().inEventLoop()) {
            thread.submit(() -> thread.errors().report(error, HandlerCallback.IGNORED));
        } else if (thread.isStopping()) {
            thread.stoppedAt(error);
        } else {
            HandlerRun running = thread.currentRun();
            thread.errors().report(error, running == null ? HandlerCallback.IGNORED : running.ending);
        }
    }

    @Override
    public Logger log() {
        return version.thread().scriptLog();
    }
}
