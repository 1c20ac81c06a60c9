package dev.stemcall.graaljs;

import dev.stemcall.contract.generate.Templates;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.io.FileSystem;
import org.graalvm.polyglot.io.IOAccess;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes contexts on the one engine that shares parsed and compiled code between nodes and reloads. Any thread. */
final class Engines {
    private static final Logger LOG = LoggerFactory.getLogger(Engines.class);

    /** Scripts can use nothing of Java but the marked methods of the runtime's host objects, and the arrays and buffers that it hands over. */
    private static final HostAccess ACCESS = HostAccess.newBuilder()
            .allowAccessAnnotatedBy(HostAccess.Export.class)
            .allowArrayAccess(true)
            .allowBufferAccess(true)
            .allowBigIntegerNumberAccess(false)
            .build();

    private static final Map<String, String> OPTIONS = Map.ofEntries(
            Map.entry("js.console", "false"),
            Map.entry("js.print", "false"),
            Map.entry("js.load", "false"),
            Map.entry("js.polyglot-builtin", "false"),
            Map.entry("js.java-package-globals", "false"),
            Map.entry("js.global-arguments", "false"),
            Map.entry("js.text-encoding", "true"),
            Map.entry("js.esm-eval-returns-exports", "true"),
            Map.entry("js.unhandled-rejections", "handler"),
            // Makes await call a promise's then, on which steps.js relies.
            Map.entry("js.await-optimization", "false"),
            Map.entry("js.stack-trace-limit", "24"));

    /**
     * On a stock JDK, Graal is itself cold Java code, and a compilation costs tens of times what it does on GraalVM. So a
     * function is compiled only once it has run, counting calls and loop rounds, often enough to justify that cost.
     */
    private static final Map<String, String> COMPILER_OPTIONS = Map.of(
            "engine.FirstTierCompilationThreshold", "4000",
            "engine.LastTierCompilationThreshold", "500000",
            "engine.OSRCompilationThreshold", "1000000",
            // Otherwise an idle compiler lowers the thresholds to a tenth.
            "engine.DynamicCompilationThresholds", "false",
            "engine.CompilerThreads", "1",
            // The runtime converts values by recursion, and copies of that make compiled code large but no faster.
            "compiler.InliningRecursionDepth", "0");

    private static @Nullable Engine plain;
    private static @Nullable Engine inspected;

    private static @Nullable Boolean compiles;
    private static boolean announced;

    private Engines() {}

    static Context newContext(FileSystem files, boolean inspect) {
        return contextBuilder(inspect)
                .allowIO(IOAccess.newBuilder().fileSystem(files).build())
                .build();
    }

    /** One that can import nothing, and that no debugger sees. */
    static Context newPlainContext() {
        return contextBuilder(false).build();
    }

    private static Context.Builder contextBuilder(boolean inspect) {
        return Context.newBuilder("js")
                .engine(engine(inspect))
                .allowExperimentalOptions(true)
                .options(OPTIONS)
                .allowHostAccess(ACCESS);
    }

    /** Starts the language, which takes far longer the first time than any scripts take to load. */
    static synchronized void warmUp() {
        if (plain == null) {
            try (Context context = newPlainContext()) {
                context.initialize("js");
            }
        }
    }

    private static synchronized Engine engine(boolean inspect) {
        if (inspect) {
            if (inspected == null) {
                inspected = Inspector.attach(builder()).build();
            }
            return inspected;
        } else if (plain == null) {
            plain = builder().build();
        }
        return plain;
    }

    private static Engine.Builder builder() {
        Engine.Builder builder =
                Engine.newBuilder("js").allowExperimentalOptions(true).option("engine.WarnInterpreterOnly", "false");
        if (hasCompiler()) {
            COMPILER_OPTIONS.forEach(
                    (name, value) -> builder.option(name, System.getProperty("polyglot." + name, value)));
        }
        return builder;
    }

    /** Only a runtime that has found its compiler knows the compiler's options. */
    private static synchronized boolean hasCompiler() {
        if (compiles == null) {
            try (Engine probe = Engine.newBuilder("js")
                    .option("engine.WarnInterpreterOnly", "false")
                    .build()) {
                compiles = probe.getOptions().get("engine.Compilation") != null;
            }
        }
        return compiles;
    }

    /** Says, once, whether JavaScript is compiled. Not part of warming up, which may come before the log is set up. */
    static synchronized void announce() {
        if (!announced) {
            announced = true;
            announceMode();
        }
    }

    private static void announceMode() {
        String version = Templates.text(Engine.class, "/META-INF/graalvm/org.graalvm.polyglot/version")
                .strip();

        if (!version.startsWith("25.0.")) {
            throw new IllegalStateException(
                    "Stemcall needs GraalJS 25.0.x (a standard JDK can only interpret newer versions), but found "
                            + version);
        } else if (hasCompiler()) {
            LOG.info("JavaScript is compiled (GraalJS {})", version);
        } else {
            LOG.warn("JavaScript is interpreted, which is about 50 times slower. Use the JVM options of bin/stemcall.");
        }
    }
}
