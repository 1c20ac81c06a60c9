package dev.stemcall.bench.benchmarks;

import dev.stemcall.bench.load.Crowd;
import dev.stemcall.bench.rig.JvmMemory;
import dev.stemcall.bench.rig.Rig;
import dev.stemcall.bench.rig.Running;
import dev.stemcall.integration.services.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reloads of the sample, with two probe scripts added that say which save is live. */
final class Reload {
    private static final Duration LIVE_WAIT = Duration.ofMinutes(1);

    /** What a save changes, and the call that shows it. */
    private enum Save {
        JS("A JavaScript handler", "JsProbe.js", "JsVersion", "(VERSION = )\\d+"),
        GROOVY("A Groovy handler", "GroovyProbe.groovy", "GroovyVersion", "(VERSION = )\\d+"),
        TAG("A tag", "JsProbe.js", "JsVersion", "(VERSION = |Spare)\\d+");

        final String title;
        final String file;
        final String call;
        final String numbered;

        Save(String title, String file, String call, String numbered) {
            this.title = title;
            this.file = file;
            this.call = call;
            this.numbered = numbered;
        }

        void write(Running host, int version) throws IOException {
            Path path = host.folder().resolve("scripts").resolve(file);
            Files.writeString(path, Files.readString(path).replaceAll(numbered, "$1" + version));
        }
    }

    private Reload() {}

    static List<Table> run(Rig rig) throws IOException, InterruptedException {
        return List.of(saves(rig), growth(rig));
    }

    private static Path sample(Rig rig) throws IOException {
        return rig.project("scripts", "bench/scripts/reload");
    }

    private static Table saves(Rig rig) throws IOException, InterruptedException {
        Table table = new Table(
                "From save to live for the sample under `dev`, and the longest wait of a client that keeps calling.",
                "",
                "median",
                "slowest",
                "longest pause");
        try (Running host = rig.launch("dev", sample(rig))) {
            Crowd client = host.crowd().growTo(1);
            int version = 0;
            for (Save save : Save.values()) {
                client.ask(save.call, 0);
                List<Double> liveNanos = new ArrayList<>();
                long pauseNanos = 0;
                for (int i = 0; i < rig.count(5, 1); i++) {
                    long start = System.nanoTime();
                    save.write(host, ++version);
                    pauseNanos = Math.max(pauseNanos, callUntilLive(client, save.call, version));
                    liveNanos.add((double) (System.nanoTime() - start));
                    // The editor's types are written next, and nobody saves again at once.
                    Thread.sleep(rig.seconds(0.3));
                }
                table.row(
                        save.title,
                        Figures.seconds(Figures.median(liveNanos)),
                        Figures.seconds(Collections.max(liveNanos)),
                        Figures.millis((double) pauseNanos));
            }
        }
        return table.row("Target", "under 1 s", "", "under 50 ms");
    }

    /** Gives the longest wait for a reply, that of the new scripts' first call included. */
    static long callUntilLive(Crowd client, String call, int version) throws IOException, InterruptedException {
        long longest = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < LIVE_WAIT.toNanos(); Thread.sleep(2)) {
            long asked = System.nanoTime();
            int live = client.ask(call, 0);
            longest = Math.max(longest, System.nanoTime() - asked);
            if (live == version) {
                return longest;
            }
        }
        throw new IllegalStateException("a save did not go live");
    }

    /** It reloads through the admin port, which avoids the file watcher's debounce delay. */
    private static Table growth(Rig rig) throws IOException, InterruptedException {
        Table table = new Table(
                "Memory after a full collection, as saves in both languages are reloaded.",
                "reloads",
                "heap",
                "metaspace",
                "resident");
        int reloads = rig.count(500, 5);
        int adminPort = LocalServer.freePort();
        rig.javaOptions(JvmMemory.TRACKING);
        try (Running host = rig.launch("run", sample(rig), "admin.port=" + adminPort);
                HttpClient http = HttpClient.newBuilder()
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .version(HttpClient.Version.HTTP_1_1)
                        .build()) {
            String token = Files.readString(host.folder().resolve(".stemcall/admin-token"));
            HttpRequest reload = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + adminPort + "/reload"))
                    .header("Authorization", "Bearer " + token.strip())
                    .timeout(LIVE_WAIT)
                    .POST(HttpRequest.BodyPublishers.noBody())
                    .build();
            Crowd client = host.crowd().growTo(1);
            for (int version = 1; version <= reloads; version++) {
                Save save = Save.values()[version % Save.values().length];
                save.write(host, version);
                String answer =
                        http.send(reload, HttpResponse.BodyHandlers.ofString()).body();
                if (client.ask(save.call, 0) != version) {
                    throw new IllegalStateException("a reload failed: " + answer);
                }
                if (version == 1 || version % (reloads / 5) == 0) {
                    JvmMemory memory = JvmMemory.of(host);
                    table.row(
                            "" + version,
                            Figures.megabytes(memory.heap()),
                            Figures.megabytes(memory.metaspace()),
                            Figures.megabytes(memory.resident()));
                }
            }
        }
        return table.row("Target", "no growth", "no growth");
    }
}
