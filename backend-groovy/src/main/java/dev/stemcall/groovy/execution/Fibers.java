package dev.stemcall.groovy.execution;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.HandlerCancelled;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.backend.Resumer;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.Step;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one instance's handlers, each on a stack of its own that {@link #await} can set aside. A handler that never
 * awaits pays for entering a continuation, and no more. It belongs to the script thread.
 */
public final class Fibers {
    public static final String NEEDS_EXPORT =
            "Groovy scripts need the JVM option --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED";

    private final ScriptContext context;
    private final ErrorFormatter errors;
    private final StopSwitch stopSwitch;
    private final UnaryOperator<Throwable> toScript;
    private final RetainedFrozenBytes oldLoans = new RetainedFrozenBytes();

    /** Errors that an await has thrown, so that they aren't reported again for a future that they passed through. */
    private final Set<Throwable> delivered = Collections.newSetFromMap(new WeakHashMap<>());

    /** What the fiber that is suspending waits for. */
    private @Nullable Wait waiting;

    /** What the await of the fiber that is being given up has thrown. */
    private @Nullable Throwable givenUp;

    /** What the code that is running has borrowed, if anything. */
    private @Nullable FrozenBytes lent;

    /** A piece of script code. Its result is ready for the host. */
    public interface Body {
        @Nullable
        Object run(@Nullable Object[] arguments) throws Throwable;

        /** Where the code starts. */
        Origin origin();
    }

    /** Script code that runs while its instance loads. */
    public interface Loading {
        void run() throws ReflectiveOperationException;
    }

    /** Takes the function that turns the host's failures into the scripts' own. */
    public Fibers(
            ScriptContext context, ErrorFormatter errors, StopSwitch stopSwitch, UnaryOperator<Throwable> toScript) {
        this.context = context;
        this.errors = errors;
        this.stopSwitch = stopSwitch;
        this.toScript = toScript;
    }

    public static boolean available() {
        return Object.class.getModule().isExported("jdk.internal.vm", Fibers.class.getModule());
    }

    /** Called on entering {@code synchronized}: the lock would be set aside with the stack, and block the node. */
    public static void pin() {
        Continuations.pin();
    }

    public static void unpin() {
        Continuations.unpin();
    }

    public Handler handler(Body body) {
        return (arguments, outcome) -> new Fiber(body, arguments, outcome).proceed();
    }

    /** A timer's callback. */
    public Handler handler(Runnable callback) {
        Objects.requireNonNull(callback, "a timer needs a closure to run");
        return handler(new Body() {
            @Override
            public @Nullable Object run(@Nullable Object[] arguments) {
                callback.run();
                return null;
            }

            @Override
            public Origin origin() {
                return Origin.NONE;
            }
        });
    }

    /** Suspends the running handler until the future is done. */
    @SuppressWarnings("unchecked")
    public <T extends @Nullable Object> @Nullable T await(CompletionStage<T> future) {
        if (future == null) {
            throw new IllegalArgumentException("Host.await needs a future, and got null; a one-way call returns none");
        } else if (Continuations.current() == null) {
            throw new IllegalStateException("Host.await works only in a handler or a timer: not while scripts load, in"
                    + " a future's callback, in the closure of storage.update or on another thread");
        }
        Wait wait = new Wait(future);
        waiting = wait;
        try {
            Continuations.suspend();
        } catch (IllegalStateException pinned) {
            waiting = null;
            throw new IllegalStateException(
                    "Host.await can't suspend inside synchronized code or a static initialiser");
        }
        if (wait.error != null) {
            step().keep();
            throw SneakyThrow.unchanged(deliver(wait.error));
        }
        return (T) wait.value;
    }

    /** A Refusal that a handler returns fails the call like a thrown one, but its step is kept. */
    public void refuseIfAsked(@Nullable Object result) {
        if (result instanceof ScriptFailure failure && failure.refusal()) {
            step().keep();
            throw failure;
        }
    }

    Step step() {
        return Objects.requireNonNull(context.currentStep(), "no handler is running");
    }

    private Throwable deliver(Throwable failure) {
        delivered.add(failure);
        Throwable own = toScript.apply(ErrorFormatter.unwrap(failure));
        errors.placeHere(own);
        if (failure instanceof HandlerCancelled) {
            givenUp = own;
        }
        return own;
    }

    /** The scripts' view of one of the host's futures. */
    public <S extends @Nullable Object, T extends @Nullable Object> CompletableFuture<T> future(
            CompletionStage<S> source, Function<? super @Nullable S, ? extends T> convert) {
        return ScriptFuture.of(this, source, convert, new Throwable());
    }

    /** A copy of bytes that the host holds. The code that is running fails if it changes them. */
    public byte[] lend(byte[] held) {
        FrozenBytes current = lent;
        if (current == null) {
            current = new FrozenBytes();
            lent = current;
        }
        return current.lend(held);
    }

    /** Ends the loans of a callback, which runs outside any fiber, and throws if it has changed one. */
    public void endLoans() {
        FrozenBytes ended = lent;
        lent = null;
        if (changedLoans(ended, true)) {
            throw FrozenBytes.changed();
        }
    }

    /** Whether the code that has just run has changed what it, or an earlier handler, borrowed. */
    private boolean changedLoans(@Nullable FrozenBytes own, boolean ended) {
        RetainedFrozenBytes.Change old = oldLoans.check();
        if (old == RetainedFrozenBytes.Change.EARLIER) {
            context.report(errors.describe(FrozenBytes.changed(), Origin.NONE));
        }
        if (own != null && ended) {
            own.moveTo(oldLoans);
        }
        return old == RetainedFrozenBytes.Change.IN_THIS_STEP || (own != null && own.anyChanged());
    }

    Resumer resumer() {
        return context;
    }

    Throwable toScript(Throwable error) {
        Throwable own = toScript.apply(error);
        if (context.isEcho(error)) {
            delivered.add(own);
        }
        return own;
    }

    /** Tells the host what a future would hide of its callbacks: where one was stopped, or that one's change was lost. */
    void afterCallbacks(Throwable madeAt) {
        Throwable stop = stopSwitch.verdict(null);
        if (stop != null) {
            context.report(errors.describe(stop, Origin.NONE));
        }
        try {
            endLoans();
        } catch (UnsupportedOperationException changed) {
            unhandled(changed, madeAt);
        }
    }

    /** Logs the failure of a future that nobody looked at. */
    void unhandled(Throwable error, Throwable madeAt) {
        if (!delivered.contains(error) && !delivered.contains(ErrorFormatter.unwrap(error))) {
            context.report(errors.describe(error, errors.origin(madeAt)));
        }
    }

    /** Runs code that may not await, such as a constructor, and says how it failed if it did. */
    public Optional<ScriptError> attempt(Loading code, Origin origin) {
        Throwable thrown = null;
        try {
            code.run();
        } catch (Throwable e) {
            thrown = ErrorFormatter.unwrap(e);
        }
        return Optional.ofNullable(stopSwitch.verdict(thrown)).map(error -> errors.describe(error, origin));
    }

    private static final class Wait {
        final CompletionStage<?> future;

        @Nullable
        Object value;

        @Nullable
        Throwable error;

        Wait(CompletionStage<?> future) {
            this.future = future;
        }
    }

    private final class Fiber implements Runnable {
        private final Body body;
        private final @Nullable Object[] arguments;
        private final Outcome outcome;
        private final Object continuation = Continuations.create(this);
        private @Nullable Object result;
        private @Nullable Throwable thrown;
        private @Nullable FrozenBytes borrowed;

        Fiber(Body body, @Nullable Object[] arguments, Outcome outcome) {
            this.body = body;
            this.arguments = arguments;
            this.outcome = outcome;
        }

        @Override
        public void run() {
            try {
                result = body.run(arguments);
            } catch (Throwable e) {
                thrown = ErrorFormatter.unwrap(e);
            }
        }

        /** They last across awaits, and are looked at before each. */
        private void checkLoans() {
            borrowed = lent;
            lent = null;
            if (changedLoans(borrowed, waiting == null) && thrown == null) {
                thrown = FrozenBytes.changed();
            }
        }

        /** Runs to the next await or to the end. The host is only ever called back from its own stack. */
        void proceed() {
            lent = borrowed;
            Continuations.run(continuation);
            checkLoans();
            Wait wait = waiting;
            Throwable error = stopSwitch.verdict(thrown);
            if (wait == null && error == null) {
                outcome.succeed(result);
                return;
            }
            waiting = null;
            if (error != null && error.equals(givenUp)) {
                givenUp = null;
            } else if (error instanceof ScriptFailure failure && failure.refusal()) {
                outcome.fail(new Refusal(failure.getReason()));
            } else if (error != null) {
                outcome.fail(errors.describe(error, body.origin()));
            } else if (wait != null) {
                ScriptFuture.await(context, wait.future, (value, failure) -> {
                    wait.value = value;
                    wait.error = failure;
                    proceed();
                });
            }
        }
    }
}
