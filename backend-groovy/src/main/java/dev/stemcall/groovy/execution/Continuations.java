package dev.stemcall.groovy.execution;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's internal continuations. Handing a call to a virtual thread would cost more than all the rest of it. They
 * are reached through constant method handles, which the JIT inlines, because javac hides them under {@code --release}.
 */
final class Continuations {
    private static final Object SCOPE;
    private static final MethodHandle CREATE;
    private static final MethodHandle RUN;
    private static final MethodHandle YIELD;
    private static final MethodHandle CURRENT;
    private static final MethodHandle PIN;
    private static final MethodHandle UNPIN;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            Class<?> scope = Class.forName("jdk.internal.vm.ContinuationScope");
            Class<?> type = Class.forName("jdk.internal.vm.Continuation");
            MethodType action = MethodType.methodType(void.class);
            SCOPE = scope.getConstructor(String.class).newInstance("Groovy handler");
            CREATE = scoped(lookup.unreflectConstructor(type.getConstructor(scope, Runnable.class)))
                    .asType(MethodType.methodType(Object.class, Runnable.class));
            RUN = lookup.findVirtual(type, "run", action).asType(MethodType.methodType(void.class, Object.class));
            YIELD = scoped(lookup.unreflect(type.getMethod("yield", scope))).asType(action);
            CURRENT = scoped(lookup.unreflect(type.getMethod("getCurrentContinuation", scope)))
                    .asType(MethodType.methodType(Object.class));
            PIN = lookup.findStatic(type, "pin", action);
            UNPIN = lookup.findStatic(type, "unpin", action);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(Fibers.NEEDS_EXPORT, e);
        }
    }

    private Continuations() {}

    private static MethodHandle scoped(MethodHandle handle) {
        return MethodHandles.insertArguments(handle, 0, SCOPE);
    }

    static Object create(Runnable body) {
        try {
            return (Object) CREATE.invokeExact(body);
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }

    /** Starts or resumes it, and returns when it ends or suspends. */
    static void run(Object continuation) {
        try {
            RUN.invokeExact(continuation);
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }

    /** Throws an IllegalStateException if the stack is pinned, or has a native frame. */
    static void suspend() {
        call(YIELD);
    }

    static @Nullable Object current() {
        try {
            return (Object) CURRENT.invokeExact();
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }

    static void pin() {
        call(PIN);
    }

    static void unpin() {
        call(UNPIN);
    }

    private static void call(MethodHandle action) {
        try {
            action.invokeExact();
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }
}
