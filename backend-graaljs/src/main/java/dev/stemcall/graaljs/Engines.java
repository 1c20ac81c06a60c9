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

    private static @Nullable Engine plain;
    private static @Nullable Engine inspected;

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
        return Engine.newBuilder("js").option("engine.WarnInterpreterOnly", "false");
    }

    /** Says, once, whether JavaScript is compiled. Not part of warming up, which may come before the log is set up. */
    static synchronized void announce() {
        if (!announced) {
            announced = true;
            announce(engine(false));
        }
    }

    private static void announce(Engine engine) {
        String version = Templates.text(Engine.class, "/META-INF/graalvm/org.graalvm.polyglot/version")
                .strip();
        // Only the runtime that has found its compiler knows this option.
        boolean compiled = engine.getOptions().get("engine.Compilation") != null;
        if (!version.startsWith("25.0.")) {
            throw new IllegalStateException(
                    "Stemcall needs GraalJS 25.0.x, the last that a stock JDK can compile, but found " + version);
        } else if (compiled) {
            LOG.info("JavaScript is compiled (GraalJS {})", version);
        } else {
            LOG.warn("JavaScript is interpreted, which is some fifty times slower. Start Java as bin/stemcall does.");
        }
    }
}
