package dev.stemcall.host.loading;

import dev.stemcall.host.execution.ScriptThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Threads for compiling and loading scripts. They have a deep stack, and may be interrupted. */
public final class LoadThreads {
    private static final long STACK_BYTES = 8L << 20;

    private LoadThreads() {}

    static <T> CompletableFuture<T> start(String threadName, Supplier<T> work) {
        return CompletableFuture.supplyAsync(
                work,
                task -> Thread.ofPlatform()
                        .group(ScriptThread.GROUP)
                        .daemon()
                        .name(threadName)
                        .stackSize(STACK_BYTES)
                        .start(task));
    }

    /** Waits for the work, and throws what it threw. */
    public static <T> T call(String threadName, Supplier<T> work) {
        try {
            return start(threadName, work).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
