package dev.stemcall.groovy.execution;

/** Unwinds a script that the host has interrupted. */
final class ScriptStopped extends Error {
    ScriptStopped() {
        super("the script was stopped");
    }
}
