package dev.stemcall.groovy.api;

import dev.stemcall.contract.model.Call;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.wire.Type;
import groovy.lang.GString;
import groovy.lang.GroovyInterceptable;
import groovy.lang.MissingMethodException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.codehaus.groovy.runtime.MetaClassHelper;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ClientCall} and the like give. Static code calls the generated methods. Dynamic code is intercepted before
 * Groovy can coerce an argument, which might lose digits, so the encoder alone judges what is sent.
 */
public abstract class Sender extends GeneratedObject implements GroovyInterceptable, Cloneable {
    @SuppressWarnings(
            "NullAway.Init") // Set before a script sees it: generated classes have no constructors to compile.
    private Bridge bridge;

    @SuppressWarnings("NullAway.Init")
    private Route route;

    @SuppressWarnings("NullAway.Init")
    private Caller caller;

    /** One call of a sender, picked by name. */
    public static final class Named {
        private final Sender sender;
        private final Call call;

        private Named(Sender sender, Call call) {
            this.sender = sender;
            this.call = call;
        }

        public @Nullable CompletableFuture<@Nullable Object> call(@Nullable Object @Nullable ... arguments) {
            return sender.$send(call, arguments == null ? new Object[1] : arguments.clone());
        }
    }

    /** Makes this the prototype of its class. */
    final Sender $of(Bridge owner, Route way) {
        bridge = owner;
        route = way;
        return this;
    }

    final Sender $through(Caller target) {
        try {
            Sender copy = (Sender) super.clone();
            copy.caller = target;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Sends the contract's call at an index. The array is used up. */
    @SuppressWarnings("unchecked")
    protected final <T> @Nullable CompletableFuture<T> $send(int index, @Nullable Object[] arguments) {
        return (CompletableFuture<T>) $send(bridge.call(index), arguments);
    }

    private @Nullable CompletableFuture<@Nullable Object> $send(Call call, @Nullable Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            if (!(argument instanceof Number || argument instanceof String)) {
                arguments[i] = ToHost.value(argument);
            }
        }
        CompletableFuture<@Nullable Object> answer = caller.send(call, arguments);
        Type result = call.result();
        return answer == null
                ? null
                : bridge.fibers()
                        .future(
                                answer,
                                value -> result == null
                                        ? null
                                        : bridge.fromHost().owned(result, value));
    }

    /** {@code ClientCall[name](…)}. */
    public Named getAt(String name) {
        Call call = bridge.call(route, name);
        if (call == null) {
            throw bridge.noSuchCall(route, name);
        }
        return new Named(this, call);
    }

    public Named getAt(GString name) {
        return getAt(name.toString());
    }

    @Override
    @SuppressWarnings(
            "FutureReturnValueIgnored") // The script gets the future, and its failure is logged if it looks away.
    public @Nullable Object invokeMethod(String name, @Nullable Object arguments) {
        Object[] given = InvokerHelper.asArray(arguments);
        Object[] values = Arrays.copyOf(given, given.length, Object[].class);
        // Dynamic code wraps an argument that it casts.
        MetaClassHelper.unwrap(values);
        Call call = bridge.call(route, name);
        if (call != null) {
            return $send(call, values);
        }
        try {
            return getMetaClass().invokeMethod(this, name, values);
        } catch (MissingMethodException e) {
            throw e.getMethod().equals(name) ? bridge.noSuchCall(route, name) : e;
        }
    }
}
