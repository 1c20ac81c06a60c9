package dev.stemcall.host.backend;

import dev.stemcall.host.api.BaseHost;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** What the host gives one {@link ScriptInstance}. Script code is only ever entered from the host, and never re-entered. */
public interface ScriptContext extends Resumer {
    BaseHost host();

    /** The run that the host has entered, or null while scripts load. */
    @Nullable
    Run currentRun();

    /** Runs a handler, with no arguments, once. */
    Cancellable after(long millis, Handler handler);

    /** Runs a handler, with no arguments, again and again without drift. */
    Cancellable every(long millis, Handler handler);

    /** Logs an error that no handler's outcome carries, such as a rejection that nobody awaited. */
    void report(ScriptError error);

    /** Where {@code console} and {@code Host.log} write. */
    Logger log();
}
