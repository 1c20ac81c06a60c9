package dev.stemcall.host.loading;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.contract.source.ScriptFolder;
import dev.stemcall.contract.tags.TagParser;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.Program;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.ScriptInstance;
import dev.stemcall.host.backend.Sources;
import dev.stemcall.host.execution.ScriptScope;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.execution.Watchdog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scripts folder as read at one moment, compiled but not yet run. Immutable.
 *
 * @param parts one for each backend that has files
 * @param problems what reading, the tags and compiling found; loading goes on regardless, to find the rest
 */
public record CompiledScripts(Contract contract, List<Part> parts, List<Problem> problems) {
    /** One backend's files. The program is null if they didn't compile. */
    public record Part(
            Backend backend,
            List<SourceFile> files,
            @Nullable Program program) {}

    /**
     * Reads and compiles a folder, its backends side by side.
     *
     * @param added backends beside the installed ones, which read no files but their own
     */
    public static CompiledScripts of(ProjectFolders project, boolean inspect, List<Backend> added) {
        return of(project, inspect, false, added);
    }

    /** The same, with the script tests in {@code tests/} too. */
    public static CompiledScripts withTests(ProjectFolders project, List<Backend> added) {
        return of(project, false, true, added);
    }

    private static CompiledScripts of(ProjectFolders project, boolean inspect, boolean withTests, List<Backend> added) {
        Path folder = project.scripts();
        Problems problems = new Problems();
        Predicate<String> isScript = name -> Backends.forFile(name).isPresent();
        List<Backend> backends =
                Stream.concat(Backends.installed().stream(), added.stream()).toList();
        List<SourceFile> files = Stream.concat(
                        backends.stream().flatMap(backend -> backend.ownFiles().stream()),
                        ScriptFolder.read(folder, isScript, problems).stream())
                .toList();

        List<SourceFile> tests = withTests ? ScriptFolder.readTests(folder, isScript, problems) : List.of();
        CompletableFuture<Contract> contract = new CompletableFuture<>();
        List<CompletableFuture<Part>> parts = new ArrayList<>();
        for (Backend backend : backends) {
            Sources sources = new Sources(project, shareOf(backend, files), shareOf(backend, tests), inspect);
            if (!sources.files().isEmpty() || !sources.tests().isEmpty()) {
                parts.add(LoadThreads.start("compiler", () -> {
                    return new Part(backend, sources.files(), backend.compile(sources, contract.join(), problems));
                }));
            }
        }
        var _ = contract.completeAsync(() -> TagParser.parse(files, problems), Runnable::run);
        List<Part> compiled = parts.stream().map(CompletableFuture::join).toList();
        return new CompiledScripts(contract.join(), compiled, problems.all());
    }

    private static List<SourceFile> shareOf(Backend backend, List<SourceFile> files) {
        return files.stream().filter(file -> backend.reads(file.path())).toList();
    }

    /**
     * Runs the scripts' top-level code on this thread, and binds their handlers.
     *
     * @param version new, and made on this thread; it is closed if the load fails
     * @throws LoadFailed with every problem of the folder
     */
    public Bindings load(ScriptVersion version, BaseHost host) {
        Problems found = new Problems();
        problems.forEach(problem -> found.add(problem.origin(), problem.message()));
        try (Watchdog watchdog = version.thread().loadWatchdog()) {
            Binder binder = new Binder(contract, host.side(), found);
            for (Part part : parts) {
                Program program = part.program();
                if (program != null) {
                    ScriptScope scope = version.open(program, host);
                    binder.add(part, scope, runTopLevel(part, scope.instance(), watchdog, found));
                }
            }
            Bindings bindings = binder.bind();
            found.throwIfAny();
            return bindings;
        } catch (RuntimeException | VirtualMachineError e) {
            version.close();
            throw e;
        }
    }

    private static List<Namespace> runTopLevel(
            Part part, ScriptInstance instance, Watchdog watchdog, Problems problems) {
        Problems own = new Problems();
        List<Namespace> namespaces = List.of();
        watchdog.enter(instance);
        try {
            namespaces = instance.load(own);
        } catch (ScriptError error) {
            own.add(error.origin(), String.valueOf(error.getMessage()));
        } finally {
            String stopped = watchdog.leave();
            String suffix =
                    stopped == null ? "" : " (loading was stopped: " + stopped + "; move long work into a handler)";
            if (stopped != null && own.isEmpty()) {
                own.add(Origin.NONE, "the " + part.backend().name() + " scripts didn't finish loading");
            }
            own.all().forEach(problem -> problems.add(problem.origin(), problem.message() + suffix));
        }
        return namespaces;
    }
}
