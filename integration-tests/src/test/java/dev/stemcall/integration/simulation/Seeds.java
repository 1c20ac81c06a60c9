package dev.stemcall.integration.simulation;

import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scenario over many seeds. {@code -Dseeds=N} runs N of them, and {@code -Dseed=S} starts at S. A seed that fails is run
 * again with a trace, which goes to {@code target/simulation}.
 */
final class Seeds {
    private static final int MAX_FAILURES = Integer.getInteger("failures", 3);

    private Seeds() {}

    static void run(String name, int usualCount, Consumer<Simulation> scenario) throws IOException {
        long first = Long.getLong("seed", 1);
        int count = Integer.getInteger("seeds", System.getProperty("seed") == null ? usualCount : 1);
        List<String> failures = new ArrayList<>();
        for (long seed = first; seed < first + count && failures.size() < MAX_FAILURES; seed++) {
            try {
                once(seed, null, scenario);
            } catch (AssertionError | RuntimeException failure) {
                failures.add("-Dseed=%d: %s%n  see %s"
                        .formatted(
                                seed, failure, writeTrace(name, seed, scenario).toAbsolutePath()));
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
    }

    /** Gives the run's fingerprint. */
    static long once(long seed, @Nullable List<String> trace, Consumer<Simulation> scenario) {
        Simulation simulation = new Simulation(seed, trace);
        try (var _ = new LogWatch(simulation)) {
            scenario.accept(simulation);
            simulation.run(0);
        }
        return simulation.fingerprint();
    }

    private static Path writeTrace(String name, long seed, Consumer<Simulation> scenario) throws IOException {
        List<String> trace = new ArrayList<>();
        try {
            once(seed, trace, scenario);
            trace.add("The seed passed this time, so something in the run doesn't follow from the seed.");
        } catch (AssertionError | RuntimeException failure) {
            trace.add(ThrowableProxyUtil.asString(new ThrowableProxy(failure)));
        }
        Path folder = Files.createDirectories(Path.of("target", "simulation"));
        return Files.write(folder.resolve(name + "-" + seed + ".log"), trace);
    }
}
