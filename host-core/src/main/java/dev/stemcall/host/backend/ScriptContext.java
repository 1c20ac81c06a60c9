package dev.stemcall.host.backend;

import dev.stemcall.host.api.BaseHost;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** What the host gives one {@link ScriptInstance}. Script code is only ever entered from the host, and never re-entered. */
public interface ScriptContext extends Resumer {
    BaseHost host();

    /** The step that is running, or null while scripts load. */
    @Nullable
    Step currentStep();

    /**
     * Like {@link #whenDone}, but if the handler is given up first, {@code resume} gets a {@link HandlerCancelled} in its last step,
     * after the awaits of {@link Step#onGiveUp}.
     */
    <T extends @Nullable Object> void await(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume);

    /** Runs a handler, with no arguments, once. */
    ScriptTimer after(long millis, Handler handler);

    /** Runs a handler, with no arguments, again and again without drift. */
    ScriptTimer every(long millis, Handler handler);

    /** Cancels the timer with this id, if there is one. */
    void cancelTimer(long id);

    /** Whether a test may move the date that scripts see. */
    boolean hasManualDate();

    /** How far a test has moved the date ahead of the system's. Any thread. */
    long dateOffsetMillis();

    /** Whether a future's error only says that its step was undone or its handler given up. Those are never logged. */
    boolean isEcho(@Nullable Throwable error);

    /** Logs an error that no handler's outcome carries, such as a rejection that nobody awaited. */
    void report(ScriptError error);

    /** Where {@code console} and {@code Host.log} write. */
    Logger log();
}
