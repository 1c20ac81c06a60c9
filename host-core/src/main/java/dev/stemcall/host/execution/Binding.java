package dev.stemcall.host.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Signature;

/** A handler, with the scripts that it belongs to. */
public record Binding(Handler handler, ScriptScope scope, Signature signature, Origin origin) {
    public boolean isHook(Hook hook) {
        return signature.section() == hook.signature().section()
                && signature.name().equals(hook.signature().name());
    }

    /** Such as {@code connect (Game.js:4)}. */
    String place() {
        return this + " (" + origin + ")";
    }

    @Override
    public String toString() {
        return signature.name();
    }

    /** False for a handler in Java, which is given all parameters whether it uses them or not. */
    public boolean namesParameters() {
        return !origin.file().startsWith("<");
    }
}
