package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.graaljs.modules.ModuleGraph;
import dev.stemcall.host.backend.Export;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Runs each file, and gathers the namespaces and tests that it declares. */
final class ScriptLoader {
    private static final List<String> SECTIONS = Arrays.stream(Section.values())
            .filter(section -> section != Section.TESTS)
            .map(Section::toString)
            .toList();

    private final ModuleGraph files;
    private final ScriptRealm realm;
    private final ScriptErrors errors;
    private final HandlerBinder binder;
    private final List<Namespace> namespaces = new ArrayList<>();
    private final Map<String, Namespace> testsByFile = new LinkedHashMap<>();

    /** Null unless files are loading. */
    private @Nullable Problems problems;

    ScriptLoader(ModuleGraph files, ScriptRealm realm, ScriptErrors errors, HandlerBinder binder) {
        this.files = files;
        this.realm = realm;
        this.errors = errors;
        this.binder = binder;
    }

    List<Namespace> load(Problems found) {
        problems = found;
        for (SourceFile file : files.scripts()) {
            ScriptError error = load(file);
            if (error != null) {
                Problem problem = files.explain(error, file);
                found.add(problem.origin(), problem.message());
            }
        }
        problems = null;
        namespaces.addAll(testsByFile.values());
        return List.copyOf(namespaces);
    }

    private @Nullable ScriptError load(SourceFile file) {
        try {
            Value state = realm.call("load", ModuleGraph.SCRIPTS + file.path());
            if (!state.getMember("done").asBoolean()) {
                String message =
                        "a top-level await can't finish, because nothing else runs while scripts load: move it into on.start";
                return new ScriptError(file.line(0), message, List.of());
            }
            return state.hasMember("error") ? errors.of(state.getMember("error"), Origin.NONE) : null;
        } catch (PolyglotException e) {
            return errors.of(e, Origin.NONE);
        }
    }

    void addTo(Operations operations) {
        operations.add("namespace.begin", (name, place) -> {
            loading("namespace()");
            Namespace namespace = new Namespace((String) name, outermost(place), new ArrayList<>());
            namespaces.add(namespace);
            return namespace;
        });
        operations.add("namespace.section", (namespace, section) -> {
            boolean known = SECTIONS.contains((String) section);
            if (!known) {
                complain(
                        (Namespace) namespace,
                        section + " is not a section: use one of " + String.join(", ", SECTIONS));
            }
            return known;
        });
        operations.addAction("namespace.problem", (namespace, text) -> complain((Namespace) namespace, (String) text));
        operations.addAction(
                "namespace.add",
                (namespace, section, name, handler) ->
                        addHandler((Namespace) namespace, section(section), (String) name, OpaqueValue.value(handler)));
        operations.addAction(
                "namespace.test",
                (title, body, place) -> addTest(
                        ArgumentChecks.text("a test's title", title), OpaqueValue.value(body), outermost(place)));
    }

    private void addHandler(Namespace namespace, Section section, String name, Value function) {
        Origin origin = ScriptErrors.originOf(function, namespace.origin());
        ParameterList parameters =
                ParameterList.of(realm.call("sourceOf", function).asString());
        if (parameters.rest()) {
            loading(name)
                    .add(
                            origin,
                            section + "." + name
                                    + " has a rest parameter, so its parameters can't be counted: name each one");
        } else {
            // A bound function shows no parameters, but has a length.
            int count =
                    Math.max(parameters.count(), function.getMember("length").asInt());
            namespace.exports().add(new ScriptFunction(section, name, origin, count, function, binder));
        }
    }

    private void addTest(String title, Value body, Origin origin) {
        loading("test()");
        if (!files.isTest(origin.file())) {
            throw new IllegalStateException("test() belongs in a file of the tests folder");
        }
        testsByFile
                .computeIfAbsent(origin.file(), file -> new Namespace(origin.stem(), origin, new ArrayList<>()))
                .exports()
                .add(new ScriptFunction(Section.TESTS, title, origin, 1, body, binder));
    }

    private void complain(Namespace namespace, String text) {
        loading("namespace()").add(namespace.origin(), text);
    }

    private Problems loading(String what) {
        if (problems == null) {
            throw new IllegalStateException(what + " works only while its file loads: call it at the top level");
        }
        return problems;
    }

    private static Section section(Object key) {
        return Arrays.stream(Section.values())
                .filter(section -> section.toString().equals(key))
                .findFirst()
                .orElseThrow();
    }

    /** The line of top-level code that is running, even if it left the call to a helper in another file. */
    private static Origin outermost(Object error) {
        return ScriptErrors.outermost(OpaqueValue.value(error));
    }

    private record ScriptFunction(
            Section section, String name, Origin origin, int parameterCount, Value function, HandlerBinder binder)
            implements Export {
        @Override
        public Handler bind(Signature signature, Problems problems) {
            return binder.bind(function, signature, origin);
        }
    }
}
