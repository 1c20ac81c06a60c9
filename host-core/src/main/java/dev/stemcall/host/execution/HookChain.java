package dev.stemcall.host.execution;

import dev.stemcall.wire.Failure;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the handlers of one hook one after another, each awaited. Belongs to the script thread. */
public final class HookChain implements HandlerCallback {
    private final ScriptVersion version;
    private final Iterator<Binding> remaining;
    private final @Nullable Object[] arguments;
    private final Predicate<@Nullable Failure> goOn;
    private final Runnable done;

    private HookChain(
            ScriptVersion version,
            List<Binding> handlers,
            @Nullable Object[] arguments,
            Predicate<@Nullable Failure> goOn,
            Runnable done) {
        this.version = version;
        this.remaining = handlers.iterator();
        this.arguments = arguments;
        this.goOn = goOn;
        this.done = done;
    }

    /**
     * Starts the chain once no script is running. With no handlers, {@code done} runs at once.
     *
     * @param goOn hears of each handler's end (null for success), and returns false to skip the rest
     */
    public static void run(
            List<Binding> handlers, @Nullable Object[] arguments, Predicate<@Nullable Failure> goOn, Runnable done) {
        if (handlers.isEmpty()) {
            done.run();
            return;
        }
        ScriptVersion version = handlers.getFirst().scope().version();
        version.hold();
        version.thread().defer(new HookChain(version, handlers, arguments, goOn, done)::startNext);
    }

    @Override
    public void succeeded(@Nullable Object value) {
        ended(null);
    }

    @Override
    public void failed(Failure failure) {
        ended(failure);
    }

    private void startNext() {
        version.thread().startTrimmed(remaining.next(), arguments, this);
    }

    private void ended(@Nullable Failure failure) {
        version.thread().defer(() -> {
            if (goOn.test(failure) && remaining.hasNext()) {
                startNext();
            } else {
                version.release();
                done.run();
            }
        });
    }
}
