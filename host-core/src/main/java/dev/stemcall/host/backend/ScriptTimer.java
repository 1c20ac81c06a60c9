package dev.stemcall.host.backend;

/** A timer that a script has started. Starting it and cancelling it are parts of a step, and are undone with it. */
public interface ScriptTimer extends Cancellable {
    /** Positive, and unique in one version of the scripts. */
    long id();
}
