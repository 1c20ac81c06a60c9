package dev.stemcall.integration.services;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds and runs the outside programs that tests need. */
public final class Programs {
    /** Options for a short-lived JVM. Verifying classes is a third of its start, and the tests' own JVMs verify them. */
    public static final String QUICK_START =
            "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    private Programs() {}

    /** Looks in the given folders, then on the PATH. Without the program the test is skipped, or fails if all must run. */
    public static Path find(String name, List<Path> folders) {
        return Stream.concat(
                        folders.stream(),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                                .map(Path::of))
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> missing(name + " is not installed"));
    }

    public static Path missing(String why) {
        if ("1".equals(System.getenv("STEMCALL_TEST_ALL"))) {
            throw new AssertionError(why);
        }
        System.err.println("skipped: " + why);
        return abort(why);
    }

    /** The command that starts this JVM's java, tuned for a short life. */
    public static List<String> java(String classPath) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(QUICK_START.split(" ", -1)));
        command.addAll(List.of("-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED", "-cp", classPath));
        return command;
    }

    /** Runs a command to its end, and gives its output. */
    public static String run(Path directory, List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed:\n" + output);
        }
        return output;
    }
}
