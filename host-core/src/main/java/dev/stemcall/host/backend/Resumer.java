package dev.stemcall.host.backend;

import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Resumes a script that is awaiting. */
public interface Resumer {
    /**
     * Calls {@code resume} on the script thread once the future is done, whichever thread completes it: in a new step of the
     * handler that is running now. If the step that is running is {@linkplain Step#isAbandoned abandoned} by then, it is
     * never called. It gets the value, or else the error without any CompletionException around it.
     */
    <T extends @Nullable Object> void whenDone(
            CompletionStage<T> future, BiConsumer<@Nullable T, @Nullable Throwable> resume);
}
