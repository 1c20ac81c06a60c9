package dev.stemcall.graaljs;

import dev.stemcall.graaljs.intrinsics.FunctionCaller;
import dev.stemcall.graaljs.modules.ModuleGraph;
import dev.stemcall.graaljs.web.WebPlatform;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** One GraalJS context, with the runtime in it. */
final class ScriptRealm implements AutoCloseable {
    /** Held, so that the engine keeps it parsed. */
    private static final Source MAIN = Source.newBuilder(
                    "js", "export * from '" + ModuleGraph.RUNTIME + "main.js';", "stemcall.mjs")
            .buildLiteral();

    private static final Duration INTERRUPT_WAIT = Duration.ofMillis(20);

    /** Made at the first use of a web global. */
    private static final class Web {
        static final WebPlatform PLATFORM = new WebPlatform(new SecureRandom());
    }

    private final ModuleFileSystem files;
    private final Context context;
    private @Nullable Value runtime;
    private @Nullable FunctionCaller caller;

    ScriptRealm(ModuleGraph scripts) {
        files = new ModuleFileSystem(scripts);
        context = Engines.newContext(files, scripts.inspect());
    }

    void start(Bridge bridge) {
        context.getBindings("js").putMember("stemcallBridge", bridge);
        Libraries libraries = new Libraries(context, () -> Web.PLATFORM);
        ProxyExecutable library = arguments -> libraries.require(arguments[0].asString());
        context.getBindings("js").putMember("stemcallLibrary", library);
        runtime = context.eval(MAIN);
        caller = new FunctionCaller(context, runtime.getMember("finishVoid"));
        files.hideRuntime();
    }

    FunctionCaller caller() {
        return Objects.requireNonNull(caller);
    }

    /** Calls a function that main.js exports. */
    Value call(String function, @Nullable Object... arguments) {
        return Objects.requireNonNull(runtime).invokeMember(function, arguments);
    }

    /** Any thread. */
    void interrupt() {
        try {
            context.interrupt(INTERRUPT_WAIT);
        } catch (TimeoutException stillRunning) {
            // The host asks again.
        }
    }

    @Override
    public void close() {
        context.close(true);
    }
}
