package dev.stemcall.integration.web;

import dev.stemcall.integration.kit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The pages and the client that a host serves, in headless Chromium and Firefox. */
class BrowserTest {
    private static final String JWT_SECRET = "a-secret-of-at-least-thirty-two-bytes";

    @AutoClose
    private final Project project = new Project();

    private final Path folder = project.folder();

    /** The long tests run in Firefox only under {@code ./test --all}. */
    static Stream<String> browsersOfLongTests() {
        return System.getenv("STEMCALL_TEST_ALL") == null
                ? Stream.of("chromium")
                : Stream.of("chromium", "firefox-esr");
    }

    private void play(String browser, String tests, String command, Path scripts, String... options) throws Exception {
        Node node = new Node(folder)
                .withBrowser(browser)
                .with("STEMCALL_SCRIPTS", scripts)
                .with("STEMCALL_JWT_SECRET", JWT_SECRET);
        String[] words = Stream.concat(Stream.of(command, scripts.toString(), "--port", "0"), Stream.of(options))
                .toArray(String[]::new);
        node.withHost(project.command(words).port()).test(tests);
    }

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox-esr"})
    void aPlainPageGetsItsClientFromTheHost(String browser) throws Exception {
        play(browser, "page.test.js", "run", copyOfScenario(), "--set", "timeouts.idle_ms=6000");
    }

    @ParameterizedTest
    @MethodSource("browsersOfLongTests")
    void thePlaygroundFollowsTheScripts(String browser) throws Exception {
        play(
                browser,
                "playground.test.js",
                "dev",
                copyOfScenario(),
                "--set",
                "auth.jwt_secret=" + JWT_SECRET,
                "--set",
                "auth.also_guests=true");
    }

    @ParameterizedTest
    @MethodSource("browsersOfLongTests")
    void twoTabsPlayTheSample(String browser) throws Exception {
        Path sample = Node.copy(Project.SAMPLE, folder.resolve("scripts"));
        Files.copy(Project.ROOT.resolve("stemcall.toml"), folder.resolve("stemcall.toml"));
        play(browser, "arena.test.js", "dev", sample, "--lag", "150", "--jitter", "30");
    }

    private Path copyOfScenario() throws Exception {
        return Node.copy(Project.SCENARIO, folder.resolve("scripts"));
    }
}
