package dev.stemcall.groovy.execution;

import dev.stemcall.host.backend.HandlerCancelled;
import dev.stemcall.host.backend.Resumer;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.wire.BadValue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.codehaus.groovy.runtime.powerassert.AssertionRenderer;
import org.jspecify.annotations.Nullable;

/**
 * A future as scripts get it. It completes only inside {@link Resumer#whenDone}, and so does each stage chained on it,
 * so callbacks run on the script thread and under the host's clock. If it fails and nobody has looked by the
 * time that its handler ends, that is logged.
 */
public final class ScriptFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final Fibers fibers;
    private final CompletionStage<?> source;
    private final Function<@Nullable Object, ? extends T> convert;
    private final Throwable madeAt;
    private boolean observed;

    private ScriptFuture(
            Fibers fibers,
            CompletionStage<?> source,
            Function<@Nullable Object, ? extends T> convert,
            Throwable madeAt) {
        this.fibers = fibers;
        this.source = source;
        this.convert = convert;
        this.madeAt = madeAt;
    }

    @SuppressWarnings("unchecked")
    static <S extends @Nullable Object, T extends @Nullable Object> ScriptFuture<T> of(
            Fibers fibers,
            CompletionStage<S> source,
            Function<? super @Nullable S, ? extends T> convert,
            Throwable madeAt) {
        ScriptFuture<T> future = new ScriptFuture<>(fibers, source, value -> convert.apply((S) value), madeAt);
        fibers.resumer().whenDone(source, future::settle);
        return future;
    }

    /**
     * Waits for any future. For one of these it waits for the source, because the handler that made it may be given up
     * while another still awaits it.
     */
    static void await(
            ScriptContext context,
            CompletionStage<?> future,
            BiConsumer<@Nullable Object, @Nullable Throwable> resume) {
        if (future instanceof ScriptFuture<?> own) {
            own.observed = true;
        }
        if (future instanceof ScriptFuture<?> own && !own.isDone()) {
            CompletableFuture<Object> either = CompletableFuture.anyOf(own.source.toCompletableFuture(), own);
            context.await(either, (value, error) -> {
                if (error instanceof HandlerCancelled) {
                    resume.accept(null, error);
                    return;
                }
                own.settle(value, error);
                if (own.state() == Future.State.SUCCESS) {
                    resume.accept(own.resultNow(), null);
                } else {
                    resume.accept(null, own.isCancelled() ? error : own.exceptionNow());
                }
            });
        } else {
            context.await(future, resume::accept);
        }
    }

    private void settle(@Nullable Object value, @Nullable Throwable error) {
        if (isDone()) {
            return;
        } else if (error != null) {
            fail(error);
            return;
        }
        T converted;
        try {
            converted = convert.apply(value);
        } catch (RuntimeException e) {
            fail(e);
            return;
        }
        complete(converted);
        fibers.afterCallbacks(madeAt);
    }

    private void fail(Throwable error) {
        Throwable own = fibers.toScript(error);
        observed |= getNumberOfDependents() > 0;
        completeExceptionally(own);
        fibers.afterCallbacks(madeAt);
        if (!observed) {
            // The handler may be awaiting something else, and come to this one later.
            fibers.step().atEndOfRun(() -> {
                if (!observed) {
                    fibers.unhandled(own, madeAt);
                }
            });
        }
    }

    /** The host is asked to wait only once this has completed: a wait that never ends would keep the scripts loaded. */
    @SuppressWarnings("unchecked")
    private <U extends @Nullable Object> CompletableFuture<U> next(CompletionStage<U> stage) {
        observed = true;
        ScriptFuture<U> next = new ScriptFuture<>(fibers, stage, value -> (U) value, madeAt);
        var _ = super.whenComplete((_, _) -> fibers.resumer().whenDone(stage, next::settle));
        return next;
    }

    private <U extends @Nullable Object> CompletableFuture<U> adopt(CompletionStage<U> stage) {
        return of(fibers, stage, value -> value, madeAt);
    }

    /** Groovy asks this in a condition, where any other object would count as true. */
    @SuppressWarnings("DoNotCallSuggester") // Only Groovy's runtime calls it.
    public boolean asBoolean() {
        throw new BadValue("a future is neither true nor false; await it first, or compare it with null");
    }

    /** As text, a future would reach a client in place of its value. Only a failed assert may show it among its operands. */
    @Override
    public String toString() {
        String renderer = AssertionRenderer.class.getName();
        if (StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(renderer)))) {
            return "a future";
        }
        throw new BadValue("a future is not its value; await it first");
    }

    private void refuseToBlock() {
        observed = true;
        if (!isDone()) {
            throw new IllegalStateException("waiting like this would block the node forever; use Host.await(future)");
        }
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        refuseToBlock();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException {
        return get();
    }

    @Override
    public T join() {
        refuseToBlock();
        return super.join();
    }

    /** The {@code Async} methods stay on the script thread too, unless they are given an executor. */
    @Override
    public Executor defaultExecutor() {
        return Runnable::run;
    }

    @Override
    public <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> action) {
        return next(super.thenApply(action));
    }

    @Override
    public CompletableFuture<Void> thenAccept(Consumer<? super T> action) {
        return next(super.thenAccept(action));
    }

    @Override
    public CompletableFuture<Void> thenRun(Runnable action) {
        return next(super.thenRun(action));
    }

    @Override
    public <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> action) {
        return next(super.thenCompose(action));
    }

    @Override
    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> action) {
        return next(super.handle(action));
    }

    @Override
    public CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        return next(super.whenComplete(action));
    }

    @Override
    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> action) {
        return next(super.exceptionally(action));
    }

    @Override
    public CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> action) {
        return next(super.exceptionallyCompose(action));
    }

    @Override
    public <U, V> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> action) {
        return next(super.thenCombine(adopt(other), action));
    }

    @Override
    public <U> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return next(super.thenAcceptBoth(adopt(other), action));
    }

    @Override
    public CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable action) {
        return next(super.runAfterBoth(adopt(other), action));
    }

    @Override
    public <U> CompletableFuture<U> applyToEither(CompletionStage<? extends T> other, Function<? super T, U> action) {
        return next(super.applyToEither(adopt(other), action));
    }

    @Override
    public CompletableFuture<Void> acceptEither(CompletionStage<? extends T> other, Consumer<? super T> action) {
        return next(super.acceptEither(adopt(other), action));
    }

    @Override
    public CompletableFuture<Void> runAfterEither(CompletionStage<?> other, Runnable action) {
        return next(super.runAfterEither(adopt(other), action));
    }

    @Override
    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        return adopt(copy().orTimeout(timeout, unit));
    }

    @Override
    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        return adopt(copy().completeOnTimeout(value, timeout, unit));
    }
}
