package dev.stemcall.scriptclient.testing;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.ServerBuilder;
import dev.stemcall.host.TestDoubles;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.host.storage.ScriptStorage;
import dev.stemcall.host.storage.Store;
import dev.stemcall.host.storage.Stores;
import dev.stemcall.scriptclient.ClientHost;
import dev.stemcall.scriptclient.ClientWorld;
import dev.stemcall.scriptclient.ScriptLoop;
import dev.stemcall.scriptclient.TrafficListener;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tests of one scripts folder. Each gets a fresh copy of the scripts, and a thread whose log has seen no errors. */
public final class ScriptTests {
    /** The name of the thread that runs the tests' own code, as against the host's. */
    public static final String THREAD = "test";

    /** A test, and its place among all of them. */
    public record Case(int index, String title, Origin origin) {}

    private final CompiledScripts scripts;
    private final Settings settings;

    public ScriptTests(Path folder, List<Backend> added, Settings settings) {
        this.scripts = CompiledScripts.withTests(ProjectFolders.of(folder, settings.directory()), added);
        this.settings = settings;
    }

    /** By file and line. Throws {@link LoadFailed}. */
    public List<Case> list() {
        List<Binding> tests;
        try (ScriptLoop loop = new ScriptLoop(THREAD, settings, true)) {
            ScriptVersion version = new ScriptVersion(loop.thread(), _ -> {});
            tests = load(version, loop);
            version.close();
        }
        return IntStream.range(0, tests.size())
                .mapToObj(i -> new Case(
                        i, tests.get(i).signature().name(), tests.get(i).origin()))
                .toList();
    }

    /** Runs a test against a new host, and gives the reasons why it failed. The host's start and stop count too. */
    public List<Problem> run(Case test, ServerBuilder builder, Settings hostSettings) {
        ServerErrors errors = new ServerErrors();
        TestDoubles doubles = new TestDoubles();
        Optional<Problem> own;
        builder.settings(hostSettings)
                .development(true)
                .manualClock()
                .testDoubles(doubles)
                .onScriptError(errors::add);
        try (RestartableHost host = new RestartableHost(builder);
                Store store = Stores.open(hostSettings);
                ScriptLoop loop = new ScriptLoop(THREAD, settings, true);
                Game game = new Game(host, new ScriptStorage(store, loop.thread()), loop, errors, doubles)) {
            own = run(test, game, loop);
        }
        // A test that failed early may not have reached the errors that it expects.
        return Stream.concat(
                        own.map(List::of).orElseGet(() -> errors.missing(test.origin())).stream(),
                        errors.surprises(test.origin()).stream())
                .toList();
    }

    private Optional<Problem> run(Case test, Game game, ScriptLoop loop) {
        ScriptVersion version = new ScriptVersion(loop.thread(), _ -> {});

        TestOutcome verdict = new TestOutcome(load(version, loop).get(test.index()));
        loop.run(() -> {
            version.activate();
            // Timers that top-level code began are the game's, and run on the host. Retiring ends them here.
            version.retire();
            loop.thread().startTrimmed(verdict.watched(), new Object[] {game}, verdict);
        });
        Optional<Problem> problem = verdict.await();
        // An answer that the test didn't await may yet fail it.
        game.settle().join();
        loop.run(version::close);
        return problem;
    }

    private List<Binding> load(ScriptVersion version, ScriptLoop loop) {
        BaseHost host = new ClientHost(new ClientWorld(loop.thread(), new TrafficListener() {}), loop.settings());
        return scripts.load(version, host).in(Section.TESTS).stream()
                .sorted(Comparator.comparing(Binding::origin))
                .toList();
    }
}
