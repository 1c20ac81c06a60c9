package dev.stemcall.graaljs.intrinsics;

import com.oracle.truffle.api.TruffleContext;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Calls one context's functions as {@link Value#executeVoid} does, promise jobs and exceptions included. That method is fast
 * only once Graal has compiled it, which takes a timer minutes. This one is plain Java.
 */
public final class FunctionCaller {
    private record Thrown(Throwable error) implements TruffleObject {}

    private final JSRealm realm;
    private final JavaScriptLanguage language;
    private final TruffleLanguage.Env env;
    private final TruffleContext context;
    private final Object onResult;
    private final Value rethrow;

    /** {@code onResult} is called with each result other than undefined, before the promise jobs run. */
    public FunctionCaller(Context owner, Value onResult) {
        owner.enter();
        try {
            this.realm = JSRealm.get(null);
            this.rethrow = owner.asValue(Intrinsics.function("rethrow", "", RethrowNode::new, RethrowNode.class));
        } finally {
            owner.leave();
        }
        this.language = realm.getContext().getLanguage();
        this.env = realm.getEnv();
        this.context = env.getContext();
        this.onResult = unwrap(onResult);
    }

    /** The function as {@link #call} takes it. */
    public Object unwrap(Value function) {
        return env.asGuestValue(function);
    }

    public void call(Object function, @Nullable Object[] arguments) {
        Object outer = context.enter(null);
        try {
            run(function, arguments);
        } catch (Throwable error) {
            // Only an error that leaves through a Value becomes a PolyglotException.
            rethrow.executeVoid(new Thrown(error));
        } finally {
            context.leave(null, outer);
        }
    }

    @SuppressWarnings("ReferenceEquality") // There is one undefined.
    private void run(Object function, @Nullable Object[] arguments) {
        Object[] frame = JSArguments.createInitial(Undefined.instance, function, arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            JSArguments.setUserArgument(frame, i, JSRuntime.importValue(env.asGuestValue(arguments[i])));
        }
        language.interopBoundaryEnter(realm);
        try {
            Object result = function instanceof JSFunctionObject plain
                    ? JSFunction.getCallTarget(plain).call((Node) null, frame)
                    : JSRuntime.call(function, Undefined.instance, JSArguments.extractUserArguments(frame));
            if (result != Undefined.instance) {
                JSRuntime.call(onResult, Undefined.instance, new Object[] {result});
            }
        } finally {
            language.interopBoundaryExit(realm);
        }
    }

    private static final class RethrowNode extends JavaScriptRootNode {
        RethrowNode(JSContext language) {
            super(language.getLanguage(), null, null);
        }

        @Override
        public Object execute(VirtualFrame frame) {
            throw JSRuntime.rethrow(((Thrown) JSArguments.getUserArgument(frame.getArguments(), 0)).error());
        }
    }
}
