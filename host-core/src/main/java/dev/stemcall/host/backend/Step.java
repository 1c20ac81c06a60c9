package dev.stemcall.host.backend;

import dev.stemcall.wire.Failure;
import java.util.function.Consumer;

/**
 * One entry into script code, as the owner of the code that it leaves waiting. That code goes on in later steps of the same
 * run of a handler. If this step is undone, it goes on once, in a step that is undone too. Belongs to the script thread.
 */
public interface Step {
    /** Whether this is the step that is running. */
    boolean isCurrent();

    /** Whether code that this step left waiting may go on inside the step that is running. */
    boolean canContinueNow();

    /** Whether code that this step left waiting will get no step of its own. */
    boolean isAbandoned();

    /** Runs code in a new step, after the one that is running has ended; never, if this one is abandoned. */
    void resume(Runnable code);

    /** Keeps this step, which must be running, even if the handler fails in it. It is still undone if it is stopped. */
    void keep();

    /**
     * Registers an await. If the handler is given up first, {@code interrupt} runs in its last step, and must make the await
     * throw. The awaits of later steps come first, since those are the inner ones.
     */
    Cancellable onGiveUp(Consumer<Failure> interrupt);

    /** Runs a task, which enters no script, when the handler ends: at once, if it has. */
    void atEndOfRun(Runnable task);
}
