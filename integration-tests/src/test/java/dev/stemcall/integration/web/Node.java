package dev.stemcall.integration.web;

import static dev.stemcall.integration.kit.Project.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.integration.services.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the client's own tests, which are JavaScript, and the tools that they need. Each belongs to one test's thread. */
final class Node {
    static final Path TESTS = ROOT.resolve("clients/typescript/src/test/js");

    private final Path executable = Programs.find("node", List.of());
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();

    Node(Path workingDirectory) {
        folder = workingDirectory;
    }

    Node with(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    Node withHost(int port) {
        return with("STEMCALL_ADDRESS", "127.0.0.1:" + port);
    }

    Node withBrowser() {
        return withBrowser("chromium");
    }

    Node withBrowser(String program) {
        installed("playwright-core");
        return with("STEMCALL_BROWSER", Programs.find(program, List.of()));
    }

    void test(String file) throws Exception {
        String report = run(
                "--experimental-websocket",
                "--no-warnings",
                "--test-reporter=spec",
                TESTS.resolve(file).toString());
        assertThat(report).containsPattern("pass [1-9]").contains("fail 0");
    }

    /** Checks a file or folder against the client that has been generated in the working directory. */
    void typeCheck(Path source) throws Exception {
        copy(source, folder.resolve(source.getFileName()));
        Files.copy(TESTS.resolve("client-tsconfig.json"), folder.resolve("tsconfig.json"));
        run(installed("typescript").resolve("bin/tsc").toString());
    }

    static Path copy(Path from, Path to) throws Exception {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
        return to;
    }

    void typeCheckProject(Path configuration) throws Exception {
        run(installed("typescript").resolve("bin/tsc").toString(), "--project", configuration.toString());
    }

    private String run(String... arguments) throws Exception {
        Path log = Files.createTempFile(folder, "node", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of(executable.toString()), Stream.of(arguments))
                        .toList());
        builder.environment().putAll(environment);
        Process process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = process.waitFor(4, TimeUnit.MINUTES);
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        String output = Files.readString(log);
        assertThat(ended && process.exitValue() == 0)
                .withFailMessage(() -> output)
                .isTrue();
        return output;
    }

    private static Path installed(String npmPackage) {
        Path path = ROOT.resolve("node_modules").resolve(npmPackage);
        return Files.exists(path) ? path : Programs.missing(npmPackage + " is not installed: run npm ci");
    }
}
