package dev.stemcall.bench.rig;

import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.load.Dialect;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server's process, with its clients. It belongs to the benchmark's thread. */
public final class Running implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening on \\S+:(\\d+)\\R");
    private static final Duration START_WAIT = Duration.ofMinutes(2);

    private final Machine machine;
    private final Path folder;
    private final Process process;
    private final Duration startTime;
    private final Crowd crowd;
    private final Dialect dialect;
    private final int port;

    /** It starts on every core, because a JVM that sees one sizes itself unlike any real host. */
    Running(Machine machine, Dialect dialect, Path folder, List<String> command, String javaOptions)
            throws IOException, InterruptedException {
        this.machine = machine;
        this.folder = folder;
        // The kernel ends the server with this process, however that ends. Every step execs, so the id is the server's.
        ProcessBuilder builder = new ProcessBuilder(
                        "setpriv", "--pdeathsig", "KILL", "taskset", "--cpu-list", machine.allCores())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.log").toFile());
        builder.command().addAll(command);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().merge("STEMCALL_JAVA_OPTIONS", javaOptions, (given, own) -> given + " " + own);
        long start = System.nanoTime();
        process = builder.start();
        this.dialect = dialect;
        port = awaitPort(start);
        startTime = Duration.ofNanos(System.nanoTime() - start);
        crowd = new Crowd(port, dialect);
    }

    private int awaitPort(long startNanos) throws IOException, InterruptedException {
        while (process.isAlive() && System.nanoTime() - startNanos < START_WAIT.toNanos()) {
            Matcher listening = LISTENING.matcher(output());
            if (listening.find()) {
                return Integer.parseInt(listening.group(1));
            }
            Thread.sleep(10);
        }
        process.destroyForcibly();
        throw new IOException("the server did not start:\n" + output());
    }

    public int port() {
        return port;
    }

    public Crowd crowd() {
        return crowd;
    }

    /** More clients, which the caller closes. */
    public Crowd newCrowd() throws IOException {
        return newCrowd(dialect);
    }

    public Crowd newCrowd(Dialect other) throws IOException {
        return new Crowd(port, other);
    }

    /** From launch until it listened. */
    public Duration startTime() {
        return startTime;
    }

    /** Its working directory. */
    public Path folder() {
        return folder;
    }

    public long pid() {
        return process.pid();
    }

    /** Confines all of its threads to one core, and the generator to another. */
    public void pin() throws IOException, InterruptedException {
        machine.pinServer(process.toHandle());
        machine.pinGenerator();
    }

    /** User and system time of all its threads so far. */
    public long cpuNanos() {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** How long the thread of this name has run. */
    public long threadCpuNanos(String name) throws IOException {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                if (Files.readString(thread.resolve("comm")).strip().equals(name)) {
                    return Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ", -1)[0]);
                }
            }
        }
        throw new IOException("the server has no thread named " + name);
    }

    public long residentBytes() throws IOException {
        return Machine.procBytes(Path.of("/proc/" + pid() + "/status"), "VmRSS");
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output.log"), StandardCharsets.ISO_8859_1);
    }

    /** Passes on what the server complained of, which explains a failed run and puts a finished one in doubt. */
    @Override
    public void close() throws IOException {
        if (process.isAlive()) {
            output().lines()
                    .filter(line -> line.contains("WARN") || line.contains("ERROR"))
                    .limit(5)
                    .forEach(System.err::println);
            process.destroyForcibly().onExit().join();
        }
        crowd.close();
    }
}
