package dev.stemcall.integration.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stemcall.cli.Main;
import dev.stemcall.integration.services.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stemcall as a process. Its two streams go to one file, unless it is a {@link Project#command}. */
public record Launched(Process process, Path outputFile, Path errorFile) implements AutoCloseable {
    /** Keeps a process cheap: a quick start, and JavaScript interpreted. */
    public static final String CHEAP = "-Xmx384m -Dtruffle.UseFallbackRuntime=true " + Programs.QUICK_START;

    private static final Path LAUNCHER = Project.ROOT.resolve("cli/target/stemcall/bin/stemcall");
    private static final Pattern LISTENING = Pattern.compile("listening on \\S+:(\\d+)\\R");

    static Launched start(Path folder, String javaOptions, List<String> words) {
        assumeTrue(
                Files.exists(LAUNCHER) || System.getenv("STEMCALL_TEST_ALL") != null,
                "SKIPPED: the launcher is made by `mvn package`, which ./test runs");
        return bash(folder, javaOptions, LAUNCHER, words);
    }

    static Launched bash(Path folder, String javaOptions, Path script, List<String> words) {
        ProcessBuilder builder = builder(words, "bash", script.toString()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("STEMCALL_JAVA_OPTIONS", javaOptions);
        return start(folder, builder);
    }

    static Launched fromClassPath(Path folder, List<String> words) {
        List<String> java = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "@" + Project.ROOT.resolve("cli/src/main/dist/bin/jvm.options")));
        java.addAll(List.of(Programs.QUICK_START.split(" ", -1)));
        java.addAll(List.of("-Xmx256m", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        return start(folder, builder(words, java.toArray(String[]::new)));
    }

    private static ProcessBuilder builder(List<String> words, String... program) {
        return new ProcessBuilder(
                Stream.concat(Stream.of(program), words.stream()).toList());
    }

    /** Settings as variables of the environment. The later wins. */
    static Map<String, String> variables(List<String> settings) {
        return settings.stream()
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> "STEMCALL_" + pair[0].replace('.', '_').toUpperCase(Locale.ROOT),
                        pair -> pair[1],
                        (_, later) -> later));
    }

    private static Launched start(Path folder, ProcessBuilder builder) {
        builder.environment().putAll(variables(Wait.TIMEOUTS));
        builder.environment().put("STEMCALL_TIMEOUTS_SHUTDOWN_MS", "60000");
        try {
            Path output = Files.createTempFile(folder, "output", ".log");
            Path errors = builder.redirectErrorStream() ? output : Files.createTempFile(folder, "errors", ".log");
            builder.directory(folder.toFile()).redirectOutput(output.toFile()).redirectError(errors.toFile());
            return new Launched(builder.start(), output, errors);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String output() {
        return Texts.read(outputFile);
    }

    public String errors() {
        return Texts.read(errorFile);
    }

    public void awaitOutput(String text) {
        Wait.until(() -> output().contains(text) || !process.isAlive(), this::output);
        assertThat(output()).contains(text);
    }

    /** Waits until the host listens. */
    public int port() {
        Wait.until(() -> LISTENING.matcher(output()).find() || !process.isAlive(), this::errors);
        Matcher listening = LISTENING.matcher(output());
        assertThat(listening.find()).as(errors()).isTrue();
        return Integer.parseInt(listening.group(1));
    }

    public TestPlayer connect(String token) {
        return new TestPlayer(TestPlayer.builder(port()).token(token));
    }

    /** A socket that has not said Hello yet. The caller closes it. */
    public RawClient open() {
        return new RawClient(Transport.TCP.open(port()));
    }

    /** Waits for the process to end. */
    public int status() {
        return Wait.of(process.onExit()).exitValue();
    }

    public Launched exitsWith(int expected) {
        assertThat(status()).as(this::errors).isEqualTo(expected);
        return this;
    }

    /** Sends SIGTERM, and gives the exit status. */
    public int terminate() {
        process.destroy();
        return status();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        Wait.of(process.destroyForcibly().onExit());
    }
}
