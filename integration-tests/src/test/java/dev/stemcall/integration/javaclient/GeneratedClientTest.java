package dev.stemcall.integration.javaclient;

import static dev.stemcall.integration.kit.Commands.stemcall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.integration.kit.Manual;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import dev.stemcall.integration.kit.Texts;
import dev.stemcall.validation.Validator;
import dev.stemcall.wire.Code;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** Builds and runs the output of {@code generate java} with no jars but those that its README states. */
@Timeout(180)
class GeneratedClientTest {
    @AutoClose
    private static final Project PROJECT = new Project();

    private static final Path FOLDER = PROJECT.folder();

    private static TestHost host;
    private static String classPath;

    @BeforeAll
    static void build() throws Exception {
        assertThat(stemcall("generate", "java", Project.SCENARIO, "--out", FOLDER)
                        .status())
                .isZero();
        for (String example : Manual.examples("reference/clients/java.md", "java")) {
            Texts.write(FOLDER.resolve(example.replaceFirst("(?s).*?class (\\w+).*", "$1.java")), example);
        }
        List<String> jars = new ArrayList<>(List.of(FOLDER.toString()));
        for (Class<?> type : List.of(
                Client.class,
                Contract.class,
                Validator.class,
                Code.class,
                JsonParser.class,
                JsonNode.class,
                com.fasterxml.jackson.annotation.JsonValue.class)) {
            jars.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        classPath = String.join(File.pathSeparator, jars);
        try (Stream<Path> own = Files.walk(FOLDER);
                Stream<Path> scenario = Files.list(Project.ROOT.resolve("clients/java/scenario"))) {
            Stream<String> sources =
                    Stream.concat(own, scenario).map(Path::toString).filter(name -> name.endsWith(".java"));
            Stream<String> options = Stream.of(
                    "--release",
                    "17",
                    "-Xlint:all,-classfile",
                    "-Werror",
                    "-Xlint:-missing-explicit-ctor",
                    "-cp",
                    classPath,
                    "-d",
                    FOLDER.toString());
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(
                                    null,
                                    null,
                                    null,
                                    Stream.concat(options, sources).toArray(String[]::new)))
                    .isZero();
        }
        host = PROJECT.serve(Project.SCENARIO);
    }

    @Test
    void itPlaysTheScenario() throws Exception {
        String vectors =
                Project.ROOT.resolve("integration-tests/wire-vectors.json").toString();
        assertThat(java("stemcall.game.Scenario", host.url("ws"), host.url("tcp"), vectors))
                .endsWith("scenario passed");
    }

    @Test
    void theManualsExamplesPrintWhatTheirCommentsSay() throws Exception {
        List<String> examples = Manual.examples("reference/clients/java.md", "java");
        assertThat(examples).hasSize(2);
        for (String example : examples) {
            List<String> promised = Pattern.compile(" // (.*)")
                    .matcher(example)
                    .results()
                    .map(comment -> comment.group(1))
                    .toList();
            assertThat(java(example.replaceFirst("(?s).*?class (\\w+).*", "$1"), host.url("http")))
                    .isEqualTo(promised);
        }
    }

    private static List<String> java(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1", "-cp", classPath));
        command.addAll(List.of(arguments));
        Path output = FOLDER.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(() -> Texts.read(output)).isZero();
            return Files.readAllLines(output);
        } finally {
            process.destroy();
        }
    }
}
