package dev.stemcall.host.execution;

import dev.stemcall.wire.Failure;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the handlers of one hook one after another, each awaited. Belongs to the script thread. */
public final class HookChain implements HandlerCallback {
    private final ScriptThread thread;
    private final VersionLifetime lifetime;
    private final Iterator<Binding> remaining;
    private final @Nullable Object[] arguments;
    private final Predicate<@Nullable Failure> goOn;
    private final Runnable done;
    private Runnable inLastStep = () -> {};

    private HookChain(
            BackendScope scope,
            List<Binding> handlers,
            @Nullable Object[] arguments,
            Predicate<@Nullable Failure> goOn,
            Runnable done) {
        this.thread = scope.thread();
        this.lifetime = scope.lifetime();
        this.remaining = handlers.iterator();
        this.arguments = arguments;
        this.goOn = goOn;
        this.done = done;
    }

    /**
     * Starts the chain once no script is running. With no handlers, {@code done} runs at once.
     *
     * @param goOn gets each handler's failure (null for success), and returns false to skip the rest
     */
    public static void run(
            List<Binding> handlers, @Nullable Object[] arguments, Predicate<@Nullable Failure> goOn, Runnable done) {
        run(handlers, arguments, goOn, () -> {}, done);
    }

    /** The same. {@code inLastStep} runs inside the step in which the last handler succeeds, so the two commit together. */
    public static void run(
            List<Binding> handlers,
            @Nullable Object[] arguments,
            Predicate<@Nullable Failure> goOn,
            Runnable inLastStep,
            Runnable done) {
        if (handlers.isEmpty()) {
            inLastStep.run();
            done.run();
            return;
        }
        BackendScope scope = (BackendScope) handlers.getFirst().scope();
        scope.lifetime().hold();
        HookChain chain = new HookChain(scope, handlers, arguments, goOn, done);
        chain.inLastStep = inLastStep;
        scope.thread().defer(chain::startNext);
    }

    @Override
    public void succeeded(@Nullable Object value) {
        if (!remaining.hasNext()) {
            inLastStep.run();
        }
        ended(null);
    }

    @Override
    public void failed(Failure failure) {
        ended(failure);
    }

    private void startNext() {
        thread.startTrimmed(remaining.next(), arguments, this);
    }

    private void ended(@Nullable Failure failure) {
        thread.defer(() -> {
            if (goOn.test(failure) && remaining.hasNext()) {
                startNext();
            } else {
                lifetime.release();
                done.run();
            }
        });
    }
}
