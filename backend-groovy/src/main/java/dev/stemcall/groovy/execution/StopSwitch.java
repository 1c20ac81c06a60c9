package dev.stemcall.groovy.execution;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * Stops one instance's scripts at their next {@link Checkpoint}. A checkpoint calls a call site whose target does
 * nothing, so compiled code holds no check at all; changing the target makes the JVM throw that code away.
 *
 * <p>{@link #stop} comes from any thread, the rest from the thread that runs the scripts.
 */
public final class StopSwitch {
    private static final MethodHandle PASS = MethodHandles.empty(MethodType.methodType(void.class));

    private final MutableCallSite site = new MutableCallSite(PASS);
    private volatile @Nullable Thread victim;
    private @Nullable ScriptStopped first;

    /** The class loader that a {@link Checkpoint} finds its switch through. */
    public interface Owner {
        StopSwitch stopSwitch();
    }

    public MethodHandle checkpoint() {
        return site.dynamicInvoker();
    }

    public synchronized void stop(Thread thread) {
        if (victim == null) {
            victim = thread;
            retarget(trap());
        }
        // Only a blocked thread is interrupted: an interrupt closes any channel that a running one is using.
        Thread.State state = thread.getState();
        if (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING) {
            thread.interrupt();
        }
    }

    public synchronized void reset() {
        if (victim != null) {
            victim = null;
            first = null;
            retarget(PASS);
            Thread.interrupted();
        }
    }

    /** What a run of script code really ended with: a script can't swallow a stop, nor replace it. */
    @Nullable
    Throwable verdict(@Nullable Throwable thrown) {
        if (victim == null) {
            return thrown;
        } else if (first == null && thrown instanceof InterruptedException) {
            first = new ScriptStopped();
            first.setStackTrace(thrown.getStackTrace());
        }
        return first == null ? thrown : first;
    }

    private void retarget(MethodHandle target) {
        site.setTarget(target);
        MutableCallSite.syncAll(new MutableCallSite[] {site});
    }

    private MethodHandle trap() {
        try {
            return MethodHandles.lookup().bind(this, "spring", site.type());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Threads that a script started itself pass. */
    void spring() {
        if (Thread.currentThread().equals(victim)) {
            if (first == null) {
                first = new ScriptStopped();
            }
            throw first;
        }
    }
}
