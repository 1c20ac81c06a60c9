package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What TypeScript and two large npm packages add to a start and to a save. */
final class Packages {
    private Packages() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        Path plain = rig.project("bench/scripts/plain");
        Path typed = rig.project("bench/scripts/packages");
        rig.install(typed, "zod", "planck");

        // The two take turns, so that both meet the same machine.
        List<Double> plainNanos = new ArrayList<>();
        List<Double> typedNanos = new ArrayList<>();
        for (int launch = 0; launch <= rig.count(5, 1); launch++) {
            plainNanos.add(Start.nanosToListen(rig, plain));
            typedNanos.add(Start.nanosToListen(rig, typed));
        }
        Table table = new Table(
                        "A TypeScript file that imports zod and planck, beside a plain JavaScript one.",
                        "",
                        "plain",
                        "with packages")
                .row(
                        "First start",
                        Figures.seconds(plainNanos.removeFirst()),
                        Figures.seconds(typedNanos.removeFirst()))
                .row("Later starts, median", median(plainNanos), median(typedNanos));
        List<Double> plainSaves = saves(rig, plain, "Probe.js");
        List<Double> typedSaves = saves(rig, typed, "Probe.ts");
        return List.of(table.row(
                        "First save to live",
                        Figures.seconds(plainSaves.removeFirst()),
                        Figures.seconds(typedSaves.removeFirst()))
                .row("Later saves, median", median(plainSaves), median(typedSaves))
                .row("Target", "", "a start 1 s over plain; a save 1 s"));
    }

    private static List<Double> saves(Rig rig, Path project, String file) throws IOException, InterruptedException {
        List<Double> nanos = new ArrayList<>();
        try (Running host = rig.launch("dev", project)) {
            Crowd client = host.crowd().growTo(1);
            client.ask("Version", 0);
            Path script = project.resolve("scripts").resolve(file);
            for (int version = 1; version <= rig.count(6, 2); version++) {
                // Nobody saves again at once.
                Thread.sleep(rig.seconds(version == 1 ? 5 : 1));
                long start = System.nanoTime();
                Files.writeString(script, Files.readString(script).replaceAll("(VERSION = )\\d+", "$1" + version));
                Reload.callUntilLive(client, "Version", version);
                nanos.add((double) (System.nanoTime() - start));
            }
        }
        return nanos;
    }

    private static String median(List<Double> nanos) {
        return Figures.seconds(Figures.median(nanos));
    }
}
