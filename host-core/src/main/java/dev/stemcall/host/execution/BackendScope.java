package dev.stemcall.host.execution;

import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.HandlerCancelled;
import dev.stemcall.host.backend.Program;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.ScriptInstance;
import dev.stemcall.host.backend.ScriptTimer;
import dev.stemcall.host.backend.Step;
import dev.stemcall.host.transaction.StepUndone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Connects one backend's scripts to their thread and their timers. */
public final class BackendScope implements ScriptScope, ScriptContext {
    private final ScriptThread thread;
    private final VersionLifetime lifetime;
    private final ScriptTimers timers;
    private final BaseHost host;
    private final ScriptInstance instance;

    BackendScope(ScriptThread thread, VersionLifetime lifetime, ScriptTimers timers, BaseHost host, Program program) {
        this.thread = thread;
        this.lifetime = lifetime;
        this.timers = timers;
        this.host = host;
        this.instance = program.instantiate(this);
    }

    ScriptThread thread() {
        return thread;
    }

    @Override
    public ScriptInstance instance() {
        return instance;
    }

    @Override
    public VersionLifetime lifetime() {
        return lifetime;
    }

    @Override
    public CompletableFuture<@Nullable Void> sleep(long millis) {
        return timers.sleep(millis);
    }

    @Override
    public BaseHost host() {
        return host;
    }

    @Override
    public @Nullable Step currentStep() {
        return thread.steps().currentStepOrNull();
    }

    @Override
    public <T extends @Nullable Object> void whenDone(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
        thread.steps().currentStep().whenDone(future, resume, false);
    }

    @Override
    public <T extends @Nullable Object> void await(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume) {
        thread.steps().currentStep().whenDone(future, resume, true);
    }

    @Override
    public ScriptTimer after(long millis, Handler handler) {
        return timers.begin(this, handler, millis, false);
    }

    @Override
    public ScriptTimer every(long millis, Handler handler) {
        return timers.begin(this, handler, millis, true);
    }

    @Override
    public void cancelTimer(long id) {
        timers.cancel(id);
    }

    @Override
    public boolean hasManualDate() {
        return thread.dateOffset() != null;
    }

    @Override
    public long dateOffsetMillis() {
        LongSupplier offset = thread.dateOffset();
        return offset == null ? 0 : offset.getAsLong();
    }

    @Override
    public boolean isEcho(@Nullable Throwable error) {
        return error instanceof StepUndone || error instanceof HandlerCancelled;
    }

    @Override
    public void report(ScriptError error) {
        thread.steps().report(error);
    }

    @Override
    public Logger log() {
        return thread.scriptLog();
    }
}
