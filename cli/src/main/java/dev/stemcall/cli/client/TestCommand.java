package dev.stemcall.cli.client;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.ProjectOptions;
import dev.stemcall.cli.serve.EditorTypes;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.scriptclient.testing.ScriptTests;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code stemcall test}. */
@Command(name = "test", description = "Run the tests in SCRIPTS/tests. Each test gets a new host and real clients.")
public final class TestCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    ProjectOptions project = new ProjectOptions();

    @Option(
            names = "--filter",
            paramLabel = "TEXT",
            description = "Run only the tests with this text in their title or file name.")
    String filter = "";

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description = "How many nodes each host runs (default: cluster.test_nodes).")
    @Nullable
    Integer nodes;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        ScriptTests tests = new ScriptTests(project.scripts(), List.of(project.java()), project.settings());
        EditorTypes.of(Path.of("")).update(project::sources);
        List<ScriptTests.Case> all = tests.list();
        List<ScriptTests.Case> chosen = all.stream().filter(this::matches).toList();
        if (chosen.isEmpty()) {
            throw new CommandFailed(
                    all.isEmpty()
                            ? "there are no tests in " + project.scripts().resolve("tests")
                            : "none of the " + all.size() + " tests has \"" + filter + "\" in its title or file name");
        }
        int passed = 0;
        for (ScriptTests.Case test : chosen) {
            passed += run(tests, test, out) ? 1 : 0;
        }
        out.println(passed + " passed, " + (chosen.size() - passed) + " failed");
        return passed == chosen.size() ? 0 : 1;
    }

    private boolean matches(ScriptTests.Case test) {
        return (test.origin().file() + "\n" + test.title())
                .toLowerCase(Locale.ROOT)
                .contains(filter.toLowerCase(Locale.ROOT));
    }

    private boolean run(ScriptTests tests, ScriptTests.Case test, PrintWriter out) throws IOException {
        Path scratch = Files.createTempDirectory("stemcall-test");
        Settings settings = isolated(scratch);
        try (CapturedLog log = new CapturedLog()) {
            List<Problem> problems = tests.run(test, project.host(settings), settings);
            boolean passed = problems.isEmpty() && !log.testErred();
            out.println((passed ? "pass  " : "FAIL  ") + test.title() + " (" + test.origin() + ")");
            Stream.concat(problems.stream().map(Problem::toString), log.lines().stream())
                    .forEach(text -> out.print(text.indent(6)));
            out.flush();
            return passed;
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                for (Path file : files.toList().reversed()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** The project's settings, less whatever would reach its real ports, data or cluster. */
    private Settings isolated(Path scratch) {
        return project.settings(
                "listen.host=127.0.0.1",
                "listen.port=0",
                "listen.tls_certificate_file=",
                "listen.tls_key_file=",
                "listen.proxy_protocol=false",
                "admin.host=127.0.0.1",
                "admin.port=0",
                "admin.token_file=" + scratch.resolve("admin-token"),
                "storage.url=sqlite:" + scratch.resolve("test.db"),
                "cluster.bus=",
                "cluster.nodes="
                        + (nodes != null ? nodes : project.settings().cluster().testNodes()));
    }
}
