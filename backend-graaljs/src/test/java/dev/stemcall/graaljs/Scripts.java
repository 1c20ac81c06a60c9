package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.Host;
import dev.stemcall.host.backend.Export;
import dev.stemcall.host.backend.Handler;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.Outcome;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.ScriptInstance;
import dev.stemcall.host.backend.ScriptTimer;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.backend.Sources;
import dev.stemcall.host.backend.Step;
import dev.stemcall.wire.Scalar;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;

/** Loads scripts into the backend alone, with a context that has no world. */
final class Scripts implements ScriptContext, AutoCloseable {
    final List<ScriptError> reported = new ArrayList<>();
    final List<Namespace> namespaces;
    final ScriptInstance instance;

    private final Problems problems = new Problems();
    private final Queue<SubstituteLoggingEvent> logged = new ArrayDeque<>();

    /** Takes paths and texts in turn. */
    Scripts(Path folder, boolean inspect, String... pathsAndTexts) {
        List<SourceFile> files = new ArrayList<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            files.add(new SourceFile(pathsAndTexts[i], pathsAndTexts[i + 1]));
        }
        instance = new JavaScriptBackend()
                .compile(
                        new Sources(
                                ProjectFolders.of(folder, folder.getParent()).withoutCache(),
                                files,
                                List.of(),
                                inspect),
                        TagParser.parse(files, problems),
                        problems)
                .instantiate(this);
        namespaces = instance.load(problems);
    }

    static Scripts of(String... pathsAndTexts) {
        return new Scripts(Path.of("target/absent"), false, pathsAndTexts);
    }

    /** Has one handler, whose body starts on line 2 of Main.js. */
    static Scripts withBody(String body) {
        return of("Main.js", """
                import { namespace, Host, Refusal } from "stemcall"; namespace("Main", { admin: { async Run() {
                %s
                } } });""".formatted(body));
    }

    /** What an async function with this body gives, as a string. */
    static String evaluate(String body) {
        try (Scripts scripts = withBody(body)) {
            return String.valueOf(scripts.run("Run").join());
        }
    }

    CompletableFuture<Object> run(String name) {
        problems.throwIfAny();
        Export export = namespaces.stream()
                .flatMap(namespace -> namespace.exports().stream())
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        CompletableFuture<Object> ended = new CompletableFuture<>();
        export.bind(new Signature(Section.ADMIN, name, List.of(), Scalar.ANY), problems)
                .run(new Object[0], new Outcome() {
                    @Override
                    public void succeed(Object value) {
                        ended.complete(value);
                    }

                    @Override
                    public void fail(Throwable error) {
                        ended.completeExceptionally(error);
                    }
                });
        return ended.isDone() ? ended : CompletableFuture.failedFuture(new AssertionError(name + " did not end"));
    }

    List<String> problems() {
        return problems.all().stream().map(Problem::toString).toList();
    }

    List<String> logged() {
        return logged.stream()
                .map(event -> event.getLevel() + " " + event.getArgumentArray()[0])
                .toList();
    }

    @Override
    public BaseHost host() {
        return (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(), new Class<?>[] {Host.class}, (_, method, _) -> {
                    if (method.getName().equals("clientCall")) {
                        return (Caller) (_, _) -> null;
                    }
                    throw new IllegalStateException("there is no world");
                });
    }

    @Override
    public Step currentStep() {
        return null;
    }

    @Override
    public ScriptTimer after(long millis, Handler handler) {
        throw new IllegalStateException("there is no clock");
    }

    @Override
    public ScriptTimer every(long millis, Handler handler) {
        return after(millis, handler);
    }

    @Override
    public <T> void whenDone(CompletionStage<T> future, BiConsumer<T, Throwable> resume) {
        throw new IllegalStateException("there is no clock");
    }

    @Override
    public <T> void await(CompletionStage<T> future, BiConsumer<T, Throwable> resume) {
        whenDone(future, resume);
    }

    @Override
    public void cancelTimer(long id) {}

    @Override
    public boolean hasManualDate() {
        return false;
    }

    @Override
    public long dateOffsetMillis() {
        return 0;
    }

    @Override
    public boolean isEcho(Throwable error) {
        return false;
    }

    @Override
    public void report(ScriptError error) {
        reported.add(error);
    }

    @Override
    public Logger log() {
        return new EventRecordingLogger(new SubstituteLogger("scripts", logged, false), logged);
    }

    @Override
    public void close() {
        instance.close();
    }
}
