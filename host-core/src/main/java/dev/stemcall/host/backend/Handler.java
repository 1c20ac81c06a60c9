package dev.stemcall.host.backend;

import org.jspecify.annotations.Nullable;

/** A script function that is bound to a call, a hook or a timer. */
@FunctionalInterface
public interface Handler {
    /**
     * Runs the function until it ends or first waits. The outcome is told once, now or later; throwing counts as failing.
     *
     * @param arguments a {@code GameObject} or a canonical value for each parameter; the handler may keep and change them
     */
    void run(@Nullable Object[] arguments, Outcome outcome);
}
