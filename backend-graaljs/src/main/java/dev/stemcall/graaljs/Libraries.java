package dev.stemcall.graaljs;

import dev.stemcall.contract.generate.Templates;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/**
 * Runs the CommonJS files that Stemcall ships, when one context first needs them: its own in {@code library/}, and those of
 * the npm packages on the class path. They are CommonJS because a global's getter can't wait for an {@code import()}.
 */
final class Libraries {
    private static final String OWN = "/dev/stemcall/graaljs/library/";
    private static final String SUCRASE = "/META-INF/resources/_static/sucrase/3.35.1/dist/";
    private static final String WEBJARS = "/META-INF/resources/webjars/";

    private static final Map<String, String> PACKAGES = Map.of(
            "sucrase", SUCRASE + "index.js",
            "sucrase/parser", SUCRASE + "parser/index.js",
            "whatwg-url", WEBJARS + "whatwg-url/14.2.0/index.js",
            "webidl-conversions", WEBJARS + "webidl-conversions/7.0.0/lib/index.js",
            "tr46", OWN + "tr46.cjs");

    /** Source maps, debugging and the checking of options would bring in five more packages. */
    private static final Set<String> UNUSED =
            Set.of(SUCRASE + "Options.js", SUCRASE + "computeSourceMap.js", SUCRASE + "util/formatTokens.js");

    private static final Source NEW_MODULE = Source.create("js", "({ exports: {} })");

    /** Held, so that the engine keeps them parsed. */
    private static final Map<String, Source> SOURCES = new ConcurrentHashMap<>();

    private final Context context;
    private final Supplier<Object> java;
    private final Map<String, Value> modules = new HashMap<>();

    /** {@code java} makes what {@code require("java")} gives. */
    Libraries(Context context, Supplier<Object> java) {
        this.context = context;
        this.java = java;
    }

    /** The exports of a file in {@code library/}. */
    Value require(String name) {
        return run(OWN + name + ".cjs");
    }

    private Value run(String resource) {
        Value module = modules.get(resource);
        if (module == null) {
            module = context.eval(NEW_MODULE);
            modules.put(resource, module);
            ProxyExecutable require = arguments -> {
                String name = arguments[0].asString();
                return name.equals("java") ? java.get() : run(resolve(name, resource));
            };
            try {
                context.eval(SOURCES.computeIfAbsent(resource, Libraries::read))
                        .executeVoid(module, module.getMember("exports"), require);
            } catch (RuntimeException stopped) {
                modules.remove(resource);
                throw stopped;
            }
        }
        return module.getMember("exports");
    }

    private static String resolve(String name, String from) {
        if (!name.startsWith(".")) {
            return Objects.requireNonNull(PACKAGES.get(name), name);
        }
        String path = URI.create(from).resolve(name).getPath().replaceFirst("/$", "");
        String file = path.endsWith("js")
                ? path
                : Libraries.class.getResource(path + ".js") != null ? path + ".js" : path + "/index.js";
        return UNUSED.contains(file) ? OWN + "unused.cjs" : file;
    }

    private static Source read(String resource) {
        String text = "(function (module, exports, require) {" + Templates.text(Libraries.class, resource) + "\n})";
        return Source.newBuilder("js", text, resource).buildLiteral();
    }
}
