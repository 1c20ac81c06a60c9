package dev.stemcall.bench.rig;

import dev.stemcall.bench.load.Dialect;
import dev.stemcall.bench.load.StemcallDialect;
import dev.stemcall.integration.services.LocalServer;
import dev.stemcall.integration.services.NpmPackages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one benchmark runs on. Closing it ends the servers that it started and deletes their folders. It belongs to the
 * benchmark's thread.
 */
public final class Rig implements AutoCloseable {
    public static final Path ROOT = Path.of(System.getProperty("stemcall.root"));
    public static final Path LAUNCHER = ROOT.resolve("cli/target/stemcall/bin/stemcall");

    private final Machine machine;
    private final boolean quick;
    private final List<Contender> chosen;
    private final Path scratch = Files.createTempDirectory("stemcall-bench");
    private final List<Running> started = new ArrayList<>();
    private String javaOptions = "";

    public Rig(Machine machine, boolean quick, List<Contender> chosen) throws IOException {
        this.machine = machine;
        this.quick = quick;
        this.chosen = chosen;
    }

    /** Those of these that the user hasn't left out. */
    public List<Contender> contenders(Contender... wanted) {
        return Stream.of(wanted).filter(chosen::contains).toList();
    }

    public List<Contender> backends() {
        return contenders(Contender.JS, Contender.GROOVY);
    }

    /** How long a phase lasts, which in a quick run is a moment. */
    public Duration seconds(double seconds) {
        return Duration.ofMillis(quick ? 200 : (long) (seconds * 1000));
    }

    public int count(int full, int whenQuick) {
        return quick ? whenQuick : full;
    }

    /** Adds JVM options for the hosts that start from now on. */
    public void javaOptions(String options) {
        javaOptions = options;
    }

    /** A new working directory, whose scripts are the contents of these folders of the checkout. */
    public Path project(String... sources) throws IOException {
        Path project = Files.createTempDirectory(scratch, "project");
        for (String source : sources) {
            Path from = ROOT.resolve(source);
            try (Stream<Path> files = Files.walk(from)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Path copy = project.resolve("scripts").resolve(from.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            }
        }
        return project;
    }

    public void install(Path project, String... npmPackages) throws IOException {
        NpmPackages.install(ROOT, project, npmPackages);
    }

    /** A new working directory with a backend's benchmark scripts. */
    public Path project(Contender backend) throws IOException {
        return project("bench/scripts/" + backend);
    }

    /** Starts a server with the common handlers. The settings are for Stemcall, as {@code key=value}. */
    public Running start(Contender contender, String... settings) throws IOException, InterruptedException {
        System.err.println("Starting " + contender.title());
        return contender.isStemcall()
                ? launch(contender.dialect(), "run", project(contender), settings)
                : startPeer(
                        contender,
                        (contender == Contender.COLYSEUS_BUN ? Contender.COLYSEUS : contender).toString(),
                        List.of());
    }

    /** Runs a script of {@code bench/peers}, which gets its port and then these arguments. */
    public Running startPeer(Contender peer, String script, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(Peers.command(peer, script, LocalServer.freePort()));
        words.addAll(arguments);
        return keep(peer.dialect(), project(), words);
    }

    /** Runs a serving command of the packaged launcher, with the rate limit lifted. */
    public Running launch(String command, Path project, String... settings) throws IOException, InterruptedException {
        return launch(new StemcallDialect(false), command, project, settings);
    }

    private Running launch(Dialect dialect, String command, Path project, String... settings)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("bash", LAUNCHER.toString(), command, "--port=0"));
        Stream.concat(Stream.of("limits.calls_per_second=0"), Stream.of(settings))
                .forEach(setting -> words.addAll(List.of("--set", setting)));
        return keep(dialect, project, words);
    }

    private Running keep(Dialect dialect, Path folder, List<String> command) throws IOException, InterruptedException {
        machine.releaseGenerator();
        started.add(new Running(machine, dialect, folder, command, javaOptions));
        return started.getLast();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        for (Running server : started) {
            server.close();
        }
        machine.releaseGenerator();
        LocalServer.delete(scratch);
    }
}
